//! The side panel: one move of a match that is being studied.

use egui::Ui;
use sheshbesh_play::backgammon::game::{Action, Record};
use sheshbesh_play::backgammon::study::{Analysis, Choice, Moment};

use super::advice::{BAD, show_cube, show_plays};
use super::command::{Browse, Command, FileFor, Question};
use super::view::Marks;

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
    !moment.action.is_roll() || is_mistake(moment)
}

impl Study {
    pub fn new(record: Record, analysis: Analysis) -> Option<Self> {
        let index = analysis.moments.iter().position(is_shown)?;
        Some(Self { record, analysis, index })
    }

    pub fn moment(&self) -> &Moment {
        &self.analysis.moments[self.index]
    }

    pub fn browse(&mut self, step: Browse) {
        let earlier = &self.analysis.moments[..self.index];
        let later = &self.analysis.moments[self.index + 1..];
        let ahead = |moves: usize| self.index + 1 + moves;
        let found = match step {
            Browse::Next => later.iter().position(is_shown).map(ahead),
            Browse::NextMistake => later.iter().position(is_mistake).map(ahead),
            Browse::Back => earlier.iter().rposition(is_shown),
            Browse::LastMistake => earlier.iter().rposition(is_mistake),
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
        let moment = self.moment();
        let names = self.record.names();
        ui.heading(format!("Game {}, move {}", moment.game, moment.move_number));
        let name = &names[moment.seat.index()];
        match (&moment.review, moment.action) {
            (Some(review), _) => {
                ui.label(format!("{name}: {}", review.decision));
                if let Some(grade) = review.grade() {
                    ui.colored_label(BAD, format!("Loses {:.3}: {grade}", review.loss));
                }
                match &review.choice {
                    Choice::Checker(_, plays) => _ = show_plays(ui, plays, review.decision.play()),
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
            commands.push(Command::Ask(Question::File(FileFor::Report)));
        }
    }
}
