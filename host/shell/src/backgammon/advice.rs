//! The side panel: a hint, a rollout, or one move of a match being studied.

use egui::{Color32, Grid, RichText, Ui};
use sheshbesh_engine::backgammon::{Chances, CubeVerdict, JudgedPlay, Play};
use sheshbesh_play::backgammon::game::{Action, Record, Situation};
use sheshbesh_play::backgammon::study::{Analysis, Choice, Moment, Rollout};

use super::dialogs::Dialog;
use super::table::Command;
use super::view::Marks;

const GOOD: Color32 = Color32::from_rgb(110, 225, 150);
const BAD: Color32 = Color32::from_rgb(255, 125, 110);

pub enum Advice {
    Plays(Vec<JudgedPlay>),
    Cube(CubeVerdict),
    Rollouts(Vec<(String, Rollout)>),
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
                commands.extend(show_plays(ui, plays, None).map(Command::Attempt));
                ui.weak("Click a play to make it.");
            }
            Self::Cube(verdict) => show_cube(ui, verdict, situation),
            Self::Rollouts(lines) => {
                Grid::new("rollouts").show(ui, |ui| {
                    for (line, Rollout { equity, .. }) in lines {
                        ui.label(line);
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
fn show_plays(ui: &mut Ui, plays: &[JudgedPlay], made: Option<&str>) -> Option<Action> {
    let mut clicked = None;
    Grid::new("plays").show(ui, |ui| {
        for (rank, play) in plays.iter().enumerate() {
            let notation = play.candidate.play().to_string();
            let colour = [
                (rank == 0, GOOD),
                (made == Some(&notation), if plays[0].equity > play.equity { BAD } else { GOOD }),
            ]
            .into_iter()
            .find(|(applies, _)| *applies);
            let text = RichText::new(notation)
                .color(colour.map_or(ui.visuals().text_color(), |(_, colour)| colour));
            if ui.selectable_label(false, text).clicked() {
                clicked = Some(Action::Play(play.candidate));
            }
            ui.label(format!("{:+.3}", play.equity));
            ui.weak(sheshbesh_play::backgammon::study::depth_label(play.ply, play.basis));
            ui.end_row();
        }
    });
    plays.iter().take(1).for_each(|best| show_chances(ui, best.chances));
    clicked
}

fn show_cube(ui: &mut Ui, verdict: &CubeVerdict, situation: &Situation) {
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

/// An analysed match, open at one move.
pub struct Study {
    pub record: Record,
    pub analysis: Analysis,
    index: usize,
}

fn is_mistake(moment: &Moment) -> bool {
    moment.review.as_ref().is_some_and(|review| review.grade().is_some())
}

/// A roll is shown with its play, unless not doubling was a mistake.
fn is_shown(moment: &Moment) -> bool {
    !matches!(moment.action, Action::Open(..) | Action::Roll(_)) || is_mistake(moment)
}

impl Study {
    pub fn new(record: Record, analysis: Analysis) -> Option<Self> {
        let index = analysis.moments.iter().position(is_shown)?;
        Some(Self { record, analysis, index })
    }

    pub fn moment(&self) -> &Moment {
        &self.analysis.moments[self.index]
    }

    pub fn browse(&mut self, by: i32, mistakes: bool) {
        let (moments, wanted) =
            (&self.analysis.moments, if mistakes { is_mistake } else { is_shown });
        let found = match by {
            ..0 => moments[..self.index].iter().rposition(wanted),
            _ => moments[self.index + 1..]
                .iter()
                .position(wanted)
                .map(|ahead| self.index + 1 + ahead),
        };
        self.index = found.unwrap_or(self.index);
    }

    pub fn marks(&self) -> Marks {
        let moment = self.moment();
        let made = if let Action::Play(candidate) = moment.action {
            Some(*candidate.play())
        } else {
            None
        };
        let (best, mistake) = match moment.review.as_ref().map(|review| &review.choice) {
            Some(Choice::Checker(_, plays)) if is_mistake(moment) => {
                (Some(*plays[0].candidate.play()), made)
            }
            _ => (made, None),
        };
        Marks { seat: Some(moment.situation.on_roll()), best, mistake, ..Marks::default() }
    }

    pub fn show(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let (moment, names) = (self.moment(), self.record.names());
        ui.heading(format!("Game {}, move {}", moment.game, moment.move_number));
        let name = &names[moment.seat.index()];
        match (&moment.review, moment.action) {
            (Some(review), _) => {
                ui.label(format!("{name}: {}", review.made));
                if let Some(grade) = review.grade() {
                    ui.colored_label(BAD, format!("Loses {:.3}: {grade}", review.loss));
                }
                match &review.choice {
                    Choice::Checker(_, plays) => _ = show_plays(ui, plays, Some(&review.made)),
                    Choice::Cube(verdict) => show_cube(ui, verdict, &moment.situation),
                }
            }
            (None, Action::Resign(..)) => _ = ui.label(format!("{name} resigns.")),
            (None, Action::Double) => _ = ui.label(format!("{name} doubles a dead cube.")),
            (None, _) => _ = ui.label(format!("{name} has no choice.")),
        }
        ui.separator();
        for (name, player) in names.iter().zip(&self.analysis.players) {
            ui.label(format!("{name}: PR {:.1}, {}", player.rating, player.class()));
            ui.small(format!(
                "Doubtful {}, errors {}, blunders {}, luck {:+.2}",
                player.doubtful, player.errors, player.blunders, player.luck
            ));
        }
        if ui.button("Save as a web page…").clicked() {
            commands.push(Command::Show(Dialog::report()));
        }
    }
}
