//! A round of problems: how far it has got, and the question.

use egui::{RichText, Stroke, Ui, pos2};
use sheshbesh_play::backgammon::game::{Phase, Situation};
use sheshbesh_play::internal::desk::Quiz;

use super::super::glance::Glance;
use super::super::labels;
use super::super::layout::NEAR;
use crate::controls::sheet::{ACCENT, BAD, BODY, FAINT, GOOD, HEADING, INK, Ink, Line};
use crate::words::{say, t};

/// The problems that have a dot each.
const DOTS: usize = 10;

pub fn show(ui: &mut Ui, quiz: &Quiz, glance: &Glance) {
    let line = Line::add(ui, 24.0);
    let title = match quiz.problem() {
        Some(_) => say!("problem-of", number = quiz.index() + 1, count = quiz.length()),
        None => t("the-round-is-over").into(),
    };
    line.left([0.0, -130.0], &title, Ink(15.0, ACCENT));
    show_marks(line, quiz);
    line.underline();
    match quiz.problem() {
        Some(_) if quiz.is_answered() => {}
        Some(problem) => show_question(ui, &problem, glance),
        None => {
            let right = quiz.marks().filter(|&is_right| is_right).count();
            Line::add(ui, 56.0).centre(
                &say!("so-many-right", right = right, count = quiz.length()),
                Ink(30.0, INK),
            );
            ui.label(t("how-problems-return"));
        }
    }
}

fn show_marks(line: Line, quiz: &Quiz) {
    let marks: Vec<bool> = quiz.marks().collect();
    let first = quiz.index().min(quiz.length() - 1) / DOTS * DOTS;
    for (place, index) in (first..quiz.length().min(first + DOTS)).rev().enumerate() {
        let centre = pos2(line.x(-6.0 - 12.5 * place as f32), line.rect.center().y);
        match marks.get(index) {
            Some(&is_right) => {
                line.ui.painter().circle_filled(centre, 4.5, if is_right { GOOD } else { BAD })
            }
            None => line.ui.painter().circle_stroke(centre, 4.0, Stroke::new(1.0, FAINT)),
        };
    }
}

fn show_question(ui: &mut Ui, problem: &Situation, glance: &Glance) {
    let (question, how) = match problem.phase() {
        Phase::ToMove(dice) => {
            (say!("how-do-you-play", dice = dice), t("move-the-checkers-and-then"))
        }
        Phase::Doubled => (t("take-or-pass").into(), t("you-have-been-doubled")),
        _ => (t("do-you-double").into(), t("how-to-double")),
    };
    ui.add_space(6.0);
    ui.label(RichText::new(question).size(22.0).color(INK));
    ui.weak(how);
    ui.add_space(8.0);
    let heading = Line::add(ui, 17.0);
    heading.left([0.0, -110.0], &labels::terms(problem), HEADING);
    heading.right(-64.0, t("score"), HEADING);
    heading.right(-4.0, t("pips"), HEADING);
    heading.underline();
    for seat in [NEAR, NEAR.other()] {
        let line = Line::add(ui, 22.0);
        line.chip(6.0, glance.colour(seat));
        line.left([17.0, -110.0], glance.name(seat), BODY);
        line.right(-64.0, &problem.score()[seat.index()].to_string(), Ink(18.0, INK));
        line.right(-4.0, &problem.side(seat).pips().to_string(), Ink(18.0, INK));
    }
}
