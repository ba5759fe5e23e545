//! Under the board: how each player did, and the graph of the match.

use egui::{Align2, FontId, Pos2, Rect, Sense, Stroke, Ui, UiBuilder, lerp, pos2, vec2};
use sheshbesh_play::backgammon::game::Seat;
use sheshbesh_play::internal::desk::{Browse, Reviewer};

use super::super::command::Command;
use super::super::glance::Glance;
use super::offers;
use super::style::{cube_rating, grade_colour};
use crate::controls::bars;
use crate::controls::sheet::{
    self, ACCENT, DETAIL, FAINT, HEADING, INK, Ink, LINE, Line, RULE, signed,
};
use crate::words::{say, t};

const CARD: f32 = 42.0;
const BUTTON: f32 = 60.0;
/// The pointer prefers a mistake that is this near to any other move.
const SNAP: f32 = 5.0;

pub fn show(ui: &mut Ui, review: &Reviewer, glance: &Glance, commands: &mut Vec<Command>) {
    sheet::compact(ui);
    let whole = Line::add(ui, CARD).rect;
    let line = Line { ui, rect: whole };
    let half = (whole.width() - BUTTON) / 2.0;
    let [left, right, button] =
        [[0.0, half], [half, 2.0 * half], [2.0 * half, whole.width()]].map(|ends| line.span(ends));
    for (rect, seat) in [(left, review.bottom()), (right, review.bottom().other())] {
        show_player(Line { ui, rect }, review, seat, glance);
    }
    commands.extend(bars::buttons(
        &mut ui.new_child(UiBuilder::new().max_rect(button)),
        [offers::flip()],
    ));
    commands.extend(graph(ui, review, glance).map(|index| Command::browse(Browse::To(index))));
}

fn show_player(line: Line, review: &Reviewer, seat: Seat, glance: &Glance) {
    let player = &review.judged().analysis.players[seat.index()];
    let [upper, lower] = line.split(25.0);
    upper.chip(6.0, glance.colour(seat));
    let end = upper.left([17.0, -92.0], glance.name(seat), Ink(14.5, INK));
    let end = upper.left([end + 8.0, -1.0], "PR", DETAIL);
    upper.left([end + 4.0, -1.0], &format!("{:.1}", player.rating), Ink(22.0, ACCENT));
    let details = say!(
        "checkers-cube-luck",
        checkers = format!("{:.1}", player.checker_rating),
        cube = cube_rating(player),
        luck = signed(player.luck, 2)
    );
    lower.left([0.0, -6.0], &details, DETAIL);
}

/// For the player at the bottom. It returns the moment that has been clicked, or dragged over.
fn graph(ui: &mut Ui, review: &Reviewer, glance: &Glance) -> Option<usize> {
    let moments = review.moments();
    let course = review.judged().analysis.course();
    let (whole, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let plot = Rect::from_min_max(whole.min + vec2(36.0, 18.0), whole.max - vec2(4.0, 5.0));
    let x = |index: usize| lerp(plot.x_range(), index as f32 / (moments.len() - 1).max(1) as f32);
    let y = |height: f64| lerp(plot.bottom()..=plot.top(), height as f32);
    let at = |&(index, height): &(usize, f64)| {
        pos2(x(index), y(if review.bottom() == Seat::First { height } else { 1.0 - height }))
    };
    let painter = ui.painter();
    let label = |at: Pos2, align, text: &str| {
        painter.text(at, align, text, FontId::proportional(HEADING.0), FAINT)
    };
    let measure = if course.lead.is_none() {
        t("chance-of-winning-the-match")
    } else {
        t("expected-lead-in-points")
    };
    label(
        pos2(plot.left(), whole.top()),
        Align2::LEFT_TOP,
        &format!("{measure}: {}", glance.name(review.bottom())),
    );
    let place =
        say!("game-and-move", game = review.moment().game, number = review.moment().move_number);
    painter.text(
        pos2(plot.right(), whole.top()),
        Align2::RIGHT_TOP,
        place,
        FontId::proportional(HEADING.0),
        ACCENT,
    );
    for height in [0.0, 0.5, 1.0] {
        painter.hline(plot.x_range(), y(height), Stroke::new(1.0, RULE));
        label(pos2(plot.left() - 6.0, y(height)), Align2::RIGHT_CENTER, &course.label(height));
    }
    for index in (1..moments.len()).filter(|&index| moments[index].game != moments[index - 1].game)
    {
        painter.vline(x(index), plot.y_range(), Stroke::new(1.0, RULE));
    }
    painter.vline(x(review.index()), plot.y_range(), Stroke::new(1.5, ACCENT));
    // A long session has many more moves than the graph has pixels.
    let step = course.points.len().div_ceil(2 * plot.width().max(1.0) as usize).max(1);
    painter.line(course.points.iter().step_by(step).map(at).collect(), Stroke::new(1.4, LINE));
    let filter = review.filter();
    let is_listed = |index: usize| {
        moments[index].grade() >= filter.least
            && filter.seat.is_none_or(|seat| seat == moments[index].seat)
    };
    for point in course.points.iter().filter(|(index, _)| is_listed(*index)) {
        if let Some(grade) = moments[point.0].grade() {
            painter.circle_filled(
                at(point),
                2.2 + 0.6 * f32::from(grade as u8),
                grade_colour(grade),
            );
        }
    }
    let pointer = response.interact_pointer_pos()?;
    let distance = |index: usize| {
        (x(index) - pointer.x).abs() - if moments[index].grade().is_some() { SNAP } else { 0.0 }
    };
    let nearest =
        review.listed().iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    nearest.filter(|&index| index != review.index())
}
