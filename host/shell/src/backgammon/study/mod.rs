//! The panels of the desk's rooms.
//!
//! `position` shows what is known of one position, with `plays`, `cube` and `surveys` as its parts.
//! `moves`, `course` and `summary` show a match, `practice` a problem, and `editor` a set-up.

mod course;
mod cube;
mod editor;
mod moves;
pub mod offers;
mod plays;
mod pointing;
mod position;
mod practice;
mod style;
mod summary;
mod surveys;

use egui::{Margin, Panel, Ui};
use sheshbesh_play::internal::desk::Room;

use super::command::Command;
use super::glance::Glance;
use crate::controls::{bars, sheet};
pub use pointing::{Pointed, Pointing};

/// From this width of the window on, a list stands beside the position's panel and not under it.
const WIDE: f32 = 1240.0;
const LIST_WIDTH: f32 = 290.0;
/// The share of the panel's height that a list under it takes.
const LIST_SHARE: f32 = 0.37;
/// With less height than this there is no graph under the board.
const TALL: f32 = 440.0;
const MARGIN: Margin = Margin::symmetric(10, 6);

/// Of a position's panel, in a window of this width.
pub fn panel_width(window: f32) -> f32 {
    (0.3 * window).clamp(304.0, 330.0)
}

/// Shows the panels of the room that is open.
pub fn show(
    ui: &mut Ui,
    room: &Room,
    glance: &Glance,
    pointing: &mut Pointing,
    commands: &mut Vec<Command>,
) {
    let size = ui.available_size();
    let has_list = matches!(room, Room::Review(_) | Room::Mistakes(_));
    let is_wide = size.x >= WIDE;
    let list = |ui: &mut Ui, commands: &mut Vec<Command>| {
        sheet::compact(ui);
        match room {
            Room::Review(review) => moves::show_match(ui, review, glance, commands),
            Room::Mistakes(mistakes) => moves::show_mistakes(ui, mistakes, commands),
            _ => {}
        }
    };
    if has_list && is_wide {
        bars::fixed(ui, Panel::right("list"), LIST_WIDTH, MARGIN, |ui| list(ui, commands));
    }
    bars::fixed(ui, Panel::right("room"), panel_width(size.x), MARGIN, |ui| {
        if has_list && !is_wide {
            bars::fixed(
                ui,
                Panel::bottom("list below"),
                LIST_SHARE * size.y,
                Margin { top: 8, ..Margin::ZERO },
                |ui| list(ui, commands),
            );
        }
        sheet::compact(ui);
        match room {
            Room::Summary(summary) => summary::show(ui, summary, glance, commands),
            Room::Editor(setup) => editor::show(ui, setup, glance, commands),
            Room::Practice(quiz) => practice::show(ui, quiz, glance),
            _ => {}
        }
        if let Some(inquiry) = glance.desk.inquiry() {
            position::show(ui, inquiry, glance, pointing, commands);
        } else if let Room::Review(review) = room {
            position::show_without_decision(ui, review.moment(), glance);
        }
    });
    if let (Room::Review(review), true) = (room, size.y >= TALL) {
        bars::fixed(
            ui,
            Panel::bottom("course"),
            (0.26 * size.y).clamp(138.0, 180.0),
            MARGIN,
            |ui| course::show(ui, review, glance, commands),
        );
    }
}
