//! The colours and the figures that the rooms share.

use egui::Color32;
use sheshbesh_engine::backgammon::Chances;
use sheshbesh_play::backgammon::study::{Grade, Performance};

use crate::controls::sheet::{BAD, INK, signed};

/// A loss below this shows as 0.000.
pub const LEAST_SHOWN: f64 = 0.0005;

pub fn grade_colour(grade: Grade) -> Color32 {
    match grade {
        Grade::Doubtful => Color32::from_rgb(222, 210, 120),
        Grade::Error => Color32::from_rgb(248, 165, 75),
        Grade::Blunder => BAD,
    }
}

pub fn loss_colour(loss: f64) -> Color32 {
    Grade::of(loss).map_or(INK, grade_colour)
}

/// `−0.112`.
pub fn loss_text(loss: f64) -> String {
    if loss.abs() < LEAST_SHOWN { "0.000".into() } else { signed(-loss, 3) }
}

/// Of wins, gammons and backgammons.
pub fn percentages(chances: Chances) -> [String; 3] {
    [chances.win, chances.win_gammon, chances.win_backgammon]
        .map(|chance| format!("{:.1}", 100.0 * chance.to_num::<f64>()))
}

/// A dash for a player who has had no cube decision.
pub fn cube_rating(player: &Performance) -> String {
    if player.cube_decisions == 0 { "–".into() } else { format!("{:.1}", player.cube_rating) }
}
