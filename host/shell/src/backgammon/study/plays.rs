//! The candidates of a roll, side by side.

use egui::scroll_area::ScrollBarVisibility::AlwaysVisible;
use egui::{Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use sheshbesh_play::backgammon::study::Decision;
use sheshbesh_play::internal::desk::{Ask, Inquiry, Row};

use super::super::command::Command;
use super::super::labels;
use super::pointing::{Pointed, Pointing};
use super::style::{LEAST_SHOWN, loss_colour, loss_text, percentages};
use crate::controls::sheet::{self, ACCENT, FAINT, GOOD, HEADING, INK, Ink, Line, signed};
use crate::words::t;

const ROW: f32 = 35.0;
const UPPER: f32 = 20.0;
/// Where the play starts, and where the equity and the difference end.
const PLAY: f32 = 24.0;
const EQUITY: f32 = -64.0;
const DIFFERENCE: f32 = -4.0;
/// Where the chances end: of wins, gammons and backgammons, and then of losses.
const CHANCES: [f32; 6] = [46.0, 73.0, 99.0, 135.0, 162.0, 188.0];

pub fn show(ui: &mut Ui, inquiry: &Inquiry, pointing: &mut Pointing, commands: &mut Vec<Command>) {
    let rows = inquiry.rows();
    let made = inquiry.subject().made;
    let made = made.as_ref().and_then(Decision::play);
    ui.spacing_mut().item_spacing.y = 0.0;
    let heading = Line::above_list(ui, 30.0);
    show_headings(heading);
    ScrollArea::vertical()
        .id_salt("plays")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .scroll_bar_visibility(AlwaysVisible)
        .show(ui, |ui| {
            for (index, row) in rows.iter().enumerate() {
                if index > 0 && row.rollout.is_none() && rows[index - 1].rollout.is_some() {
                    ui.add_space(4.0);
                    ui.label(RichText::new(t("not-rolled-out")).size(12.0).color(FAINT));
                }
                let play = Pointed { play: *row.candidate(), dice: None };
                let is_chosen = pointing.chosen == Some(play);
                let (line, response) = sheet::row(ui, ROW, is_chosen);
                show_row(line, row, (index > 0).then(|| row.behind(&rows[0])), row.is(made));
                if show_tick(line, index, row.is_ticked) {
                    commands.push(Command::inquire(Ask::Tick(index)));
                }
                pointing.follow(play, &response);
                if is_chosen && std::mem::take(&mut pointing.is_fresh) {
                    response.scroll_to_me(None);
                }
            }
        });
}

fn show_headings(line: Line) {
    let [upper, lower] = line.split(15.0);
    upper.left([PLAY, EQUITY], t("move"), HEADING);
    upper.right(EQUITY, t("equity"), HEADING);
    upper.right(DIFFERENCE, t("difference"), HEADING);
    for (end, title) in
        CHANCES.into_iter().zip([t("win"), t("gam"), t("bg"), t("lose"), t("gam"), t("bg")])
    {
        lower.right(end, title, HEADING);
    }
    lower.right(DIFFERENCE, t("depth"), HEADING);
    line.underline();
}

/// The best play is `behind` none.
fn show_row(line: Line, row: &Row, behind: Option<f64>, is_made: bool) {
    let [upper, lower] = line.split(UPPER);
    let notation = labels::play(row.candidate().play());
    let size = if notation.len() > 17 { 12.0 } else { 14.5 };
    let end = upper.left(
        [PLAY, EQUITY - 46.0],
        &notation,
        Ink(size, if behind.is_none() { GOOD } else { INK }),
    );
    if is_made {
        let mark = line.span([0.0, 2.5]).shrink2(vec2(0.0, 3.0));
        line.ui.painter().rect_filled(mark, 1.0, ACCENT);
        if end + 44.0 < line.along(EQUITY - 46.0) {
            upper.left([end + 7.0, EQUITY], t("played"), Ink(11.5, ACCENT));
        }
    }
    upper.right(EQUITY, &signed(row.equity(), 3), Ink(14.0, INK));
    match behind {
        None => upper.right(DIFFERENCE, t("best-row"), Ink(15.0, GOOD)),
        Some(loss) if loss < -LEAST_SHOWN => {
            upper.right(DIFFERENCE, &loss_text(loss), Ink(14.0, FAINT))
        }
        Some(loss) => upper.right(DIFFERENCE, &loss_text(loss), Ink(16.0, loss_colour(loss))),
    }
    let chances = [row.chances(), row.chances().turned()].map(percentages);
    for (end, chance) in CHANCES.into_iter().zip(chances.as_flattened()) {
        lower.right(end, chance, Ink(11.5, FAINT));
    }
    let depth = match row.rollout.map(|rollout| rollout.equity) {
        Some(equity) => format!("{} ±{:.3}", equity.samples, equity.standard_error),
        None => labels::depth(row.searched.ply, row.searched.basis),
    };
    lower.right(DIFFERENCE, &depth, Ink(11.5, FAINT));
}

/// The box that puts a play into the rollout. It returns whether it has been clicked.
fn show_tick(line: Line, index: usize, is_ticked: bool) -> bool {
    let square =
        Rect::from_center_size(pos2(line.x(12.5), line.rect.top() + UPPER / 2.0), vec2(12.0, 12.0));
    let painter = line.ui.painter();
    painter.rect_stroke(square, 2.0, Stroke::new(1.0, FAINT), StrokeKind::Inside);
    if is_ticked {
        let corners = [vec2(-3.0, 0.0), vec2(-0.8, 2.6), vec2(3.4, -3.0)]
            .map(|offset| square.center() + offset);
        painter.line(corners.into(), Stroke::new(1.6, INK));
    }
    let target = line.span([0.0, PLAY]);
    let response =
        line.ui.interact(target, line.ui.scope_id().with(("tick", index)), Sense::click());
    response.on_hover_text(t("ticked-plays-are-rolled-out")).clicked()
}
