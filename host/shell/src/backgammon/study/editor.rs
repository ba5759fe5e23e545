//! The form for all of a position but its checkers.

use egui::{DragValue, RichText, ScrollArea, Ui};
use sheshbesh_engine::backgammon::game::Setup;
use sheshbesh_engine::backgammon::{Dice, LONGEST_MATCH};
use sheshbesh_play::backgammon::game::{Phase, Seat};
use sheshbesh_play::internal::backgammon::USUAL_LENGTH;
use sheshbesh_play::internal::desk::{Edit, Editor};

use super::super::command::{Command, Placement, Use};
use super::super::glance::Glance;
use super::super::layout::NEAR;
use super::offers;
use crate::controls::bars;
use crate::controls::dialog::{one_of, row};
use crate::controls::sheet::{BAD, INK};
use crate::words::{say, t};

const CUBES: [(u32, &str); 7] =
    [(1, "1"), (2, "2"), (4, "4"), (8, "8"), (16, "16"), (32, "32"), (64, "64")];

fn seats() -> [(Seat, &'static str); 2] {
    [(NEAR, t("bottom")), (NEAR.other(), t("top"))]
}

pub fn show(ui: &mut Ui, editor: &Editor, glance: &Glance, commands: &mut Vec<Command>) {
    let mut terms = editor.terms();
    let mut placing = glance.placing;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label(RichText::new(t("set-up-a-position")).size(17.0).color(INK));
        ui.label(RichText::new(t("editor-help")).size(12.0).weak());
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            one_of(ui, t("add-for"), &mut placing, &seats());
            row(ui, t("board"), |ui| commands.extend(bars::buttons(ui, offers::editor())));
            one_of(ui, t("on-roll"), &mut terms.on_roll, &seats());
            show_dice(ui, &mut terms.phase);
            show_cube(ui, &mut terms);
            show_score(ui, &mut terms);
            row(ui, t("copy"), |ui| {
                for (words, what) in [
                    ("XGID", Use::CopyXgid),
                    ("GNUbg ID", Use::CopyGnubgId),
                    (t("picture"), Use::CopyPicture),
                ] {
                    commands.extend(ui.button(words).clicked().then_some(Command::Use(what)));
                }
            });
        });
        if let Err(fault) = editor.situation() {
            ui.colored_label(BAD, say!("not-yet-possible", fault = fault));
        }
    });
    if placing != glance.placing {
        commands.push(Command::Place(Placement::OtherSeat));
    }
    if terms != editor.terms() {
        commands.push(Command::edit(Edit::Terms(terms)));
    }
}

fn show_dice(ui: &mut Ui, phase: &mut Phase) {
    let rolled = if let Phase::ToMove(_) = phase { *phase } else { Phase::ToMove(Dice::ALL[1]) };
    one_of(
        ui,
        t("stage"),
        phase,
        &[(Phase::ToRoll, t("to-roll")), (rolled, t("to-play")), (Phase::Doubled, t("doubled"))],
    );
    // The engine sorts a roll, so the form remembers which die is which.
    let id = ui.scope_id().with("dice");
    let present = if let Phase::ToMove(dice) = *phase { Some(dice) } else { None };
    let stored = ui.data(|data| data.get_temp::<[u8; 2]>(id));
    let stored = stored.filter(|&[first, second]| Dice::new(first, second).ok() == present);
    let mut dice = stored.or(present.map(|dice| [dice.high(), dice.low()])).unwrap_or_default();
    for (title, die) in [(t("dice"), 0), ("", 1)] {
        row(ui, title, |ui| {
            for number in 1..=6 {
                if ui.selectable_label(dice[die] == number, format!(" {number} ")).clicked() {
                    dice = dice.map(|shown| shown.max(1));
                    dice[die] = number;
                }
            }
        });
    }
    ui.data_mut(|data| data.insert_temp(id, dice));
    *phase = Dice::new(dice[0], dice[1]).map_or(*phase, Phase::ToMove);
}

/// A cube that is turned gets an owner, and one that has an owner is turned.
fn show_cube(ui: &mut Ui, terms: &mut Setup) {
    let before = *terms;
    one_of(ui, t("cube"), &mut terms.cube, &CUBES);
    one_of(
        ui,
        "",
        &mut terms.owner,
        &[(None, t("centre")), (Some(NEAR), t("bottom")), (Some(NEAR.other()), t("top"))],
    );
    if terms.cube != before.cube {
        terms.owner = terms.owner.or(Some(NEAR)).filter(|_| terms.cube > 1);
    } else if terms.owner != before.owner {
        terms.cube = if terms.owner.is_some() { terms.cube.max(2) } else { 1 };
    }
}

fn show_score(ui: &mut Ui, terms: &mut Setup) {
    let mut is_match = terms.rules.is_match();
    one_of(ui, t("form-of-play"), &mut is_match, &[(false, t("for-money")), (true, t("a-match"))]);
    if is_match != terms.rules.is_match() {
        terms.rules.length = if is_match { USUAL_LENGTH } else { 0 };
        terms.score = [0, 0];
        terms.crawford_game = false;
    }
    if !is_match {
        return row(ui, t("rules"), |ui| {
            ui.checkbox(&mut terms.rules.jacoby, t("jacoby"));
            ui.checkbox(&mut terms.rules.beavers, t("beavers"));
        });
    }
    row(ui, t("points"), |ui| {
        ui.add(DragValue::new(&mut terms.rules.length).range(1..=LONGEST_MATCH).speed(0.05));
        let is_at_match_point = terms.score.contains(&(terms.rules.length - 1));
        terms.crawford_game &= is_at_match_point;
        ui.add_enabled(
            is_at_match_point,
            egui::Checkbox::new(&mut terms.crawford_game, t("crawford-game")),
        );
    });
    row(ui, t("score"), |ui| {
        for (seat, name) in seats() {
            ui.label(name);
            ui.add(
                DragValue::new(&mut terms.score[seat.index()])
                    .range(0..=terms.rules.length - 1)
                    .speed(0.05),
            );
        }
    });
}
