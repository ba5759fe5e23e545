//! One position: what is to be decided, how that went, and the tabs of all that is known.

use egui::{Margin, Panel, ProgressBar, Ui};
use sheshbesh_play::backgammon::game::Phase;
use sheshbesh_play::backgammon::study::Moment;
use sheshbesh_play::internal::Task;
use sheshbesh_play::internal::desk::{Ask, Aspect, Findings, Inquiry, Room};

use super::super::command::Command;
use super::super::glance::Glance;
use super::super::labels;
use super::pointing::Pointing;
use super::style::{LEAST_SHOWN, loss_colour, loss_text};
use super::{cube, offers, plays, surveys};
use crate::controls::bars;
use crate::controls::keys::offer;
use crate::controls::sheet::{BODY, DETAIL, GOOD, INK, Ink, Line};
use crate::words::{say, t};

const TITLE: Ink = Ink(17.0, INK);
const BUTTONS: f32 = 27.0;

pub fn show(
    ui: &mut Ui,
    inquiry: &Inquiry,
    glance: &Glance,
    pointing: &mut Pointing,
    commands: &mut Vec<Command>,
) {
    title(ui, inquiry, glance);
    tabs(ui, inquiry, commands);
    let is_hint = matches!(glance.desk.room(), Some(Room::Hint(_)));
    if inquiry.aspect() == Aspect::Decision {
        let height = if is_hint { 2.0 * BUTTONS } else { BUTTONS };
        bars::fixed(
            ui,
            Panel::bottom("inquiry"),
            height,
            Margin { top: 4, ..Margin::ZERO },
            |ui| {
                ui.horizontal(|ui| buttons(ui, inquiry, commands));
                if is_hint {
                    let play = pointing.hint_offer(inquiry);
                    let close = offer(t("close"), egui::Key::Escape, Command::Cancel);
                    ui.horizontal(|ui| {
                        commands.extend(bars::buttons(ui, play.into_iter().chain([close])))
                    });
                }
            },
        );
    }
    match (inquiry.aspect(), inquiry.findings()) {
        (Aspect::Scores, _) => surveys::show_scores(ui, inquiry, glance, pointing, commands),
        (Aspect::Rolls, _) => surveys::show_rolls(ui, inquiry, glance, pointing),
        (Aspect::Decision, Some(Findings::Plays(_))) => {
            plays::show(ui, inquiry, pointing, commands)
        }
        (Aspect::Decision, Some(Findings::Cube(findings))) => {
            cube::show(ui, findings, inquiry.subject(), glance)
        }
        (Aspect::Decision, None) => {}
    }
}

/// For a resignation before the opening roll.
pub fn show_without_decision(ui: &mut Ui, moment: &Moment, glance: &Glance) {
    let words = say!("resigns", name = glance.name(moment.seat));
    Line::add(ui, 22.0).left([0.0, -1.0], &words, TITLE);
}

fn title(ui: &mut Ui, inquiry: &Inquiry, glance: &Glance) {
    let subject = inquiry.subject();
    let seat = subject.situation.to_act();
    let name = shortened(glance.name(seat));
    let question = match subject.situation.phase() {
        Phase::ToMove(dice) => say!("title-to-play", name = name, dice = dice),
        Phase::Doubled => say!("title-to-answer", name = name),
        _ => say!("title-on-roll", name = name),
    };
    let verdict = subject.made.zip(inquiry.verdict());
    let [upper, lower] =
        Line::add(ui, if subject.made.is_some() { 42.0 } else { 22.0 }).split(22.0);
    let end = if subject.made.is_some() { -84.0 } else { -1.0 };
    upper.chip(6.0, glance.colour(seat));
    upper.left([17.0, end], &question, TITLE);
    let Some(made) = subject.made else { return };
    let words = say!("chose", choice = labels::decision(made));
    lower.left([0.0, end], &words, BODY);
    let Some((_, verdict)) = verdict.filter(|_| subject.situation.forced_play().is_none()) else {
        return;
    };
    if verdict.loss < LEAST_SHOWN {
        upper.right(-1.0, t("best"), Ink(22.0, GOOD));
        return;
    }
    let colour = loss_colour(verdict.loss);
    upper.right(-1.0, &loss_text(verdict.loss), Ink(22.0, colour));
    lower.right(-1.0, labels::grade(verdict.loss), Ink(BODY.0, colour));
}

/// A long name must leave room for the dice.
fn shortened(name: &str) -> String {
    const LONGEST: usize = 10;
    if name.chars().count() > LONGEST {
        name.chars().take(LONGEST - 1).chain(['…']).collect()
    } else {
        name.into()
    }
}

fn tabs(ui: &mut Ui, inquiry: &Inquiry, commands: &mut Vec<Command>) {
    let is_play = matches!(inquiry.subject().situation.phase(), Phase::ToMove(_));
    let first = if is_play { t("plays") } else { t("cube") };
    ui.horizontal(|ui| {
        for (aspect, words) in [
            (Aspect::Decision, first),
            (Aspect::Scores, t("every-score")),
            (Aspect::Rolls, t("every-roll")),
        ] {
            if ui.selectable_label(inquiry.aspect() == aspect, words).clicked() {
                commands.push(Command::inquire(Ask::Turn(aspect)));
            }
        }
        Line::add(ui, 22.0).right(-1.0, "Y", DETAIL);
    });
}

fn buttons(ui: &mut Ui, inquiry: &Inquiry, commands: &mut Vec<Command>) {
    let Some(findings) = inquiry.findings() else { return };
    commands.extend(bars::buttons(ui, offers::inquiry(inquiry)));
    if let Some((task, share)) = inquiry.work() {
        let words = match task {
            Task::Rollout => say!("rolling-out-games", games = findings.trials()),
            _ => t("looking-ahead").into(),
        };
        ui.add(ProgressBar::new(share).text(words).corner_radius(3));
    }
}
