//! A cube decision, from the side of whoever has to make it.

use egui::{RichText, ScrollArea, Ui};
use sheshbesh_engine::backgammon::{Chances, CubeAction, CubeVerdict};
use sheshbesh_play::backgammon::game::{Phase, Situation};
use sheshbesh_play::internal::desk::{CubeFindings, Subject};

use super::super::glance::Glance;
use super::super::labels;
use super::style::{loss_colour, loss_text, percentages};
use crate::controls::sheet::{BODY, DETAIL, GOOD, HEADING, INK, Ink, Line, signed};
use crate::words::{say, t};

const ROW: f32 = 20.0;
/// Where the three columns of figures end.
const COLUMNS: [f32; 3] = [-128.0, -66.0, -4.0];

/// One alternative, with its equity for whoever decides.
struct Choice {
    words: &'static str,
    equity: f64,
    /// The rollout's standard error.
    error: Option<f64>,
    /// What choosing it gives up, or `None` if it is the best.
    loss: Option<f64>,
}

pub fn show(ui: &mut Ui, findings: &CubeFindings, subject: Subject, glance: &Glance) {
    let situation = &subject.situation;
    let verdict = &findings.verdict;
    ScrollArea::vertical().id_salt("cube").auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            ui.label(RichText::new(advice(verdict, situation, glance)).size(16.0).color(GOOD));
            ui.spacing_mut().item_spacing.y = 0.0;
            let method = labels::depth(verdict.ply, verdict.basis);
            headings(ui, &say!("action", method = method), ["", t("equity"), t("difference")]);
            choices(findings, situation)
                .iter()
                .for_each(|choice| show_choice(Line::add(ui, ROW), choice));
            headings(ui, t("chances-in"), [t("win"), t("gammon"), t("backg")]);
            for seat in [situation.to_act(), situation.to_act().other()] {
                let chances = if seat == situation.on_roll() {
                    verdict.chances
                } else {
                    verdict.chances.turned()
                };
                let line = Line::add(ui, ROW);
                line.left([0.0, COLUMNS[0] - 44.0], glance.name(seat), BODY);
                for ((end, chance), size) in
                    COLUMNS.into_iter().zip(percentages(chances)).zip([16.0, 14.0, 14.0])
                {
                    line.right(end, &chance, Ink(size, INK));
                }
            }
            if situation.stakes().may_double() {
                show_take_points(ui, verdict, situation, glance.name(situation.on_roll().other()));
            }
        },
    );
}

/// The right action, as a sentence.
fn advice(verdict: &CubeVerdict, situation: &Situation, glance: &Glance) -> String {
    let doubler = glance.name(situation.on_roll());
    let taker = glance.name(situation.on_roll().other());
    let answer = match (verdict.beavers(), verdict.takes()) {
        (true, _) => t("answer-beaver"),
        (_, true) => t("answer-take"),
        _ => t("answer-pass"),
    };
    let cube = if situation.cube_owner().is_some() { "owned" } else { "centred" };
    match verdict.action() {
        _ if situation.phase() == Phase::Doubled => {
            say!("advice-answer", taker = taker, answer = answer)
        }
        _ if !situation.stakes().may_double() => say!("advice-no-cube", doubler = doubler),
        CubeAction::TooGoodTake | CubeAction::TooGoodPass => {
            say!("advice-too-good", doubler = doubler)
        }
        _ if verdict.doubles() => {
            say!("advice-double", doubler = doubler, cube = cube, taker = taker, answer = answer)
        }
        _ => {
            say!("advice-no-double", doubler = doubler, cube = cube, taker = taker, answer = answer)
        }
    }
}

fn choices(findings: &CubeFindings, situation: &Situation) -> Vec<Choice> {
    let verdict = &findings.verdict;
    let [rolling, taken, doubled] = [verdict.no_double, verdict.double_take, verdict.doubled()]
        .map(|equity| equity.to_num::<f64>());
    let error =
        |line: usize| findings.rollouts.get(line).map(|rollout| rollout.equity.standard_error);
    let choice = |words, equity, error| Choice { words, equity, error, loss: None };
    if situation.phase() == Phase::Doubled {
        let mut choices = vec![choice(t("take"), -taken, error(1)), choice(t("pass"), -1.0, None)];
        choices.extend(situation.may_beaver().then(|| choice(t("beaver"), -2.0 * taken, None)));
        let best = choices.iter().map(|choice| choice.equity).fold(f64::MIN, f64::max);
        choices
            .iter_mut()
            .for_each(|choice| choice.loss = Some(best - choice.equity).filter(|&loss| loss > 0.0));
        return choices;
    } else if !situation.stakes().may_double() {
        return vec![choice(t("roll"), rolling, error(0))];
    }
    let doubling = if verdict.takes() { t("double-take") } else { t("double-pass") };
    let doubling = if verdict.beavers() { t("double-beaver") } else { doubling };
    let loss = |is_right: bool| (!is_right).then(|| (rolling - doubled).abs());
    let other = if verdict.takes() {
        choice(t("double-pass"), 1.0, None)
    } else {
        choice(t("double-take"), taken, error(1))
    };
    vec![
        Choice { loss: loss(!verdict.doubles()), ..choice(t("no-double"), rolling, error(0)) },
        Choice {
            loss: loss(verdict.doubles()),
            ..choice(doubling, doubled, error(1).filter(|_| verdict.takes()))
        },
        Choice { loss: Some(rolling.max(doubled) - other.equity), ..other },
    ]
}

fn show_choice(line: Line, choice: &Choice) {
    let [error, equity, difference] = COLUMNS;
    line.left(
        [0.0, error],
        choice.words,
        Ink(14.5, if choice.loss.is_none() { GOOD } else { INK }),
    );
    if let Some(spread) = choice.error {
        line.right(error + 8.0, &format!("±{spread:.3}"), DETAIL);
    }
    line.right(equity, &signed(choice.equity, 3), BODY);
    match choice.loss {
        None => line.right(difference, t("best-row"), Ink(15.0, GOOD)),
        // It gains only by the opponent's wrong answer.
        Some(loss) if loss < 0.0 => line.right(difference, &loss_text(loss), DETAIL),
        Some(loss) => line.right(difference, &loss_text(loss), Ink(16.0, loss_colour(loss))),
    }
}

fn show_take_points(ui: &mut Ui, verdict: &CubeVerdict, situation: &Situation, taker: &str) {
    headings(ui, &say!("take-point-for", taker = taker), ["", t("dead-cube"), t("live-cube")]);
    let gammonless = Chances { win: verdict.chances.win, ..Chances::default() };
    for (words, chances) in
        [(t("with-these-gammons"), verdict.chances), (t("without-gammons"), gammonless)]
    {
        let line = Line::add(ui, ROW);
        line.left([0.0, COLUMNS[0] + 20.0], words, BODY);
        for (end, point) in COLUMNS[1..].iter().zip(situation.stakes().take_points(chances)) {
            line.right(*end, &format!("{:.1}", 100.0 * point.to_num::<f64>()), BODY);
        }
    }
}

fn headings(ui: &mut Ui, first: &str, titles: [&str; 3]) {
    ui.add_space(5.0);
    let line = Line::add(ui, 17.0);
    line.left([0.0, COLUMNS[0]], first, HEADING);
    COLUMNS.into_iter().zip(titles).for_each(|(end, title)| line.right(end, title, HEADING));
    line.underline();
}
