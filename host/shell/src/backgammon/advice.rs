//! The side panel: a hint or a rollout.

use egui::{Color32, Grid, RichText, Ui};
use sheshbesh_engine::backgammon::{Candidate, Chances, CubeVerdict, JudgedPlay, Play};
use sheshbesh_play::backgammon::game::{Action, Situation};
use sheshbesh_play::backgammon::study::{Alternative, Rollout};
use sheshbesh_play::internal::backgammon::depth_label;

use super::command::Command;

const GOOD: Color32 = Color32::from_rgb(110, 225, 150);
pub const BAD: Color32 = Color32::from_rgb(255, 125, 110);

pub enum Advice {
    Plays(Vec<JudgedPlay>),
    Cube(CubeVerdict),
    Rollouts(Vec<(Alternative, Rollout)>),
}

impl Advice {
    pub fn best_play(&self) -> Option<Play> {
        if let Self::Plays(plays) = self {
            plays.first().map(|best| *best.candidate.play())
        } else {
            None
        }
    }

    pub fn show(&self, ui: &mut Ui, situation: &Situation, commands: &mut Vec<Command>) {
        ui.heading(if let Self::Rollouts(_) = self { "Rollout" } else { "Hint" });
        match self {
            Self::Plays(plays) => {
                commands.extend(show_plays(ui, plays, None).map(Command::act));
                ui.weak("Click a play to make it.");
            }
            Self::Cube(verdict) => show_cube(ui, verdict, situation),
            Self::Rollouts(lines) => {
                Grid::new("rollouts").show(ui, |ui| {
                    for (line, Rollout { equity, .. }) in lines {
                        ui.label(line.to_string());
                        ui.label(format!("{:+.3} ± {:.3}", equity.mean, equity.standard_error));
                        ui.end_row();
                    }
                });
                ui.weak("Equity and its standard error.");
            }
        }
        if ui.button("Close").clicked() {
            commands.push(Command::Cancel);
        }
    }
}

fn show_chances(ui: &mut Ui, chances: Chances) {
    for (verb, side) in [("Wins", chances), ("Loses", chances.turned())] {
        let [win, gammon, backgammon, ..] =
            side.to_array().map(|chance| 100.0 * chance.to_num::<f32>());
        ui.small(format!("{verb} {win:.1}%, gammon {gammon:.1}%, backgammon {backgammon:.1}%"));
    }
}

/// Returns the play that was clicked.
pub fn show_plays(ui: &mut Ui, plays: &[JudgedPlay], made: Option<&Candidate>) -> Option<Action> {
    let mut clicked = None;
    Grid::new("plays").show(ui, |ui| {
        for (rank, play) in plays.iter().enumerate() {
            let is_made = made.is_some_and(|made| made.result() == play.candidate.result());
            let colour = match (rank, is_made) {
                (_, true) if play.equity < plays[0].equity => BAD,
                (0, _) | (_, true) => GOOD,
                _ => ui.visuals().text_color(),
            };
            let text = RichText::new(play.candidate.play().to_string()).color(colour);
            if ui.selectable_label(false, text).clicked() {
                clicked = Some(Action::Play(play.candidate));
            }
            ui.label(format!("{:+.3}", play.equity));
            ui.weak(depth_label(play.ply, play.basis));
            ui.end_row();
        }
    });
    plays.iter().take(1).for_each(|best| show_chances(ui, best.chances));
    clicked
}

pub fn show_cube(ui: &mut Ui, verdict: &CubeVerdict, situation: &Situation) {
    let possible = situation.stakes().may_double();
    ui.colored_label(
        GOOD,
        if possible { verdict.action().to_string() } else { "No double is possible".into() },
    );
    Grid::new("cube").show(ui, |ui| {
        let rows = [
            ("No double", verdict.no_double),
            ("Double, take", verdict.double_take),
            ("Double, pass", verdict.double_pass),
        ];
        for (action, equity) in &rows[..if possible { 3 } else { 1 }] {
            ui.label(*action);
            ui.label(format!("{equity:+.3}"));
            ui.end_row();
        }
    });
    ui.weak("For the player on roll:");
    show_chances(ui, verdict.chances);
}
