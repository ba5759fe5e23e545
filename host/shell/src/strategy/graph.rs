//! Under the board: how a game swung, with its mistakes marked.

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, Ui, lerp, pos2, vec2};
use sheshbesh_engine::strategy::Colour;
use sheshbesh_play::internal::strategy::{Mistake, Review};

use super::equipment::Equipment;
use crate::controls::sheet::{ACCENT, BAD, FAINT, HEADING, LINE, RULE};
use crate::words::say;

/// The pointer prefers a mistake that is this near to any other move.
const SNAP: f32 = 6.0;

pub fn colour_of<Move>(mistake: &Mistake<Move>) -> Color32 {
    if mistake.is_blunder() { BAD } else { ACCENT }
}

/// For `viewer`, with the board after `shown` moves marked. It returns any that has been clicked.
pub fn show<G: Equipment>(
    ui: &mut Ui,
    review: &Review<G>,
    viewer: Colour,
    shown: usize,
) -> Option<usize> {
    let (whole, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let plot = Rect::from_min_max(whole.min + vec2(36.0, 18.0), whole.max - vec2(6.0, 5.0));
    let x = |moves: usize| lerp(plot.x_range(), moves as f32 / review.moves().max(1) as f32);
    let y = |share: f64| lerp(plot.bottom()..=plot.top(), share as f32);
    let at = |moves: usize| {
        let white = review.appraisal(moves)?.white;
        Some(pos2(x(moves), y(if viewer == Colour::White { white } else { 1.0 - white })))
    };
    let painter = ui.painter();
    let label = |at: Pos2, align, text: String| {
        painter.text(at, align, text, FontId::proportional(HEADING.0), FAINT)
    };
    label(
        pos2(plot.left(), whole.top()),
        Align2::LEFT_TOP,
        say!("points-expected-by", colour = G::colour_name(viewer)),
    );
    for percent in [0, 50, 100] {
        let height = y(f64::from(percent) / 100.0);
        painter.hline(plot.x_range(), height, Stroke::new(1.0, RULE));
        label(pos2(plot.left() - 6.0, height), Align2::RIGHT_CENTER, format!("{percent}%"));
    }
    painter.vline(x(shown), plot.y_range(), Stroke::new(1.5, ACCENT));
    painter.line((0..=review.moves()).filter_map(at).collect(), Stroke::new(1.4, LINE));
    for (mistake, spot) in
        review.mistakes().filter_map(|mistake| Some((mistake, at(mistake.number)?)))
    {
        painter.circle_filled(
            spot,
            if mistake.is_blunder() { 4.5 } else { 3.2 },
            colour_of(&mistake),
        );
    }
    let pointer = response.interact_pointer_pos()?;
    let distance = |moves: &usize| {
        (x(*moves) - pointer.x).abs() - review.mistake(*moves).map_or(0.0, |_| SNAP)
    };
    (0..=review.moves())
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .filter(|&moves| moves != shown)
}
