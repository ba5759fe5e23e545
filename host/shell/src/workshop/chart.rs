//! A learning curve, with the levels marked on it. Better is always higher.

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, Ui, lerp, pos2, vec2};
use sheshbesh_play::internal::workshop::{Curve, Scale};

use super::labels;
use crate::controls::sheet::{ACCENT, FAINT, HEADING, LINE, RULE};
use crate::words::t;

/// A random network's rating is several times this, and would squeeze the rest together.
const WORST_RATING: f64 = 40.0;
const RATINGS: [f64; 7] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 40.0];
const SCORES: [f64; 5] = [0.0, 25.0, 50.0, 75.0, 100.0];
const GROUND: Color32 = Color32::from_rgb(34, 28, 24);

/// From 0 at the bottom to 1 at the top. Ratings are on a scale of ratios.
fn height(curve: &Curve, strength: f64) -> f32 {
    let ratings = curve.points.iter().map(|point| point[1]);
    let best = 0.7
        * ratings
            .chain(curve.levels.iter().map(|level| level.1))
            .fold(WORST_RATING, f64::min)
            .max(0.1);
    let height = match curve.scale {
        Scale::Rating => (WORST_RATING / strength).ln() / (WORST_RATING / best).ln(),
        Scale::Score => strength / 100.0,
    };
    height as f32
}

pub fn show(ui: &mut Ui, curve: &Curve, tall: f32) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), tall), Sense::hover());
    let plot = Rect::from_min_max(whole.min + vec2(28.0, 22.0), whole.max - vec2(6.0, 18.0));
    let painter = ui.painter();
    let label = |at: Pos2, align, text: &str, colour| {
        painter.text(at, align, text, FontId::proportional(HEADING.0), colour)
    };
    let y = |strength| lerp(plot.bottom()..=plot.top(), height(curve, strength));
    let (title, marks) = match curve.scale {
        Scale::Rating => (t("error-rate-lower-is-better"), &RATINGS[..]),
        Scale::Score => (t("points-against-weak-players"), &SCORES[..]),
    };
    label(whole.center_top(), Align2::CENTER_TOP, title, FAINT);
    painter.rect_filled(plot, 0.0, GROUND);
    for &mark in marks.iter().filter(|&&mark| height(curve, mark) <= 1.0) {
        painter.hline(plot.x_range(), y(mark), Stroke::new(1.0, RULE));
        label(pos2(plot.left() - 5.0, y(mark)), Align2::RIGHT_CENTER, &mark.to_string(), FAINT);
    }
    let games = curve.points.last().map_or(1.0, |last| last[0].max(1.0));
    let under = plot.bottom() + 4.0;
    label(pos2(plot.left(), under), Align2::LEFT_TOP, "0", FAINT);
    label(pos2(plot.center().x, under), Align2::CENTER_TOP, t("games-against-itself"), FAINT);
    label(pos2(plot.right(), under), Align2::RIGHT_TOP, &labels::count(games), FAINT);

    let at = |point: &[f64; 2]| pos2(lerp(plot.x_range(), (point[0] / games) as f32), y(point[1]));
    let line = Vec::from_iter(curve.points.iter().map(at));
    if let Some(&now) = line.last() {
        painter.circle_filled(plot.clamp(now), 3.5, LINE);
    }
    painter.with_clip_rect(plot.expand(1.0)).line(line, Stroke::new(1.8, LINE));

    let now = curve.points.last().map(at);
    for (name, strength) in &curve.levels {
        let ends = [plot.left(), plot.right()].map(|x| pos2(x, y(*strength)));
        let stroke = Stroke::new(1.0, ACCENT.gamma_multiply(0.6));
        painter.extend(Shape::dashed_line(&ends, stroke, 4.0, 3.0));
        // A name gets out of the way of the curve's end.
        match now.is_some_and(|now| (ends[1].y - 6.0..ends[1].y + 22.0).contains(&now.y)) {
            true => label(ends[0] + vec2(3.0, 0.0), Align2::LEFT_TOP, labels::level(name), ACCENT),
            false => {
                label(ends[1] - vec2(3.0, 0.0), Align2::RIGHT_TOP, labels::level(name), ACCENT)
            }
        };
    }
}
