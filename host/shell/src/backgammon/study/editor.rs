//! The form for all of a position but its checkers.

use egui::{DragValue, Grid, RichText, ScrollArea, Ui};
use sheshbesh_engine::backgammon::game::Setup;
use sheshbesh_engine::backgammon::{Dice, LONGEST_MATCH};
use sheshbesh_play::backgammon::game::{Phase, Seat};
use sheshbesh_play::internal::desk::{Edit, Editor};

use super::super::command::{Command, Placement, Use};
use super::super::dialogs::USUAL_LENGTH;
use super::super::glance::Glance;
use super::super::layout::NEAR;
use super::offers;
use crate::controls::bars;
use crate::controls::dialog::{one_of, row};
use crate::controls::sheet::{BAD, INK};

const SEATS: [(Seat, &str); 2] = [(NEAR, "Bottom"), (Seat::First, "Top")];
const CUBES: [(u32, &str); 7] =
    [(1, "1"), (2, "2"), (4, "4"), (8, "8"), (16, "16"), (32, "32"), (64, "64")];
const HELP: &str = "Click a point as high as its stack should be, or drag checkers, also to and from the tray. \
By keys: the arrows choose a point, 0 to 9, Space and Backspace fill it, and X changes the colour.";

pub fn show(ui: &mut Ui, editor: &Editor, glance: &Glance, commands: &mut Vec<Command>) {
    let mut terms = editor.terms();
    let mut placing = glance.placing;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label(RichText::new("Set up a position").size(17.0).color(INK));
        ui.label(RichText::new(HELP).size(12.0).weak());
        Grid::new("editor").spacing([8.0, 5.0]).show(ui, |ui| {
            one_of(ui, "Add for", &mut placing, &SEATS);
            row(ui, "Board", |ui| commands.extend(bars::buttons(ui, offers::editor())));
            one_of(ui, "On roll", &mut terms.on_roll, &SEATS);
            show_dice(ui, &mut terms.phase);
            show_cube(ui, &mut terms);
            show_score(ui, &mut terms);
            row(ui, "Copy", |ui| {
                for (words, what) in [
                    ("XGID", Use::CopyXgid),
                    ("GNUbg ID", Use::CopyGnubgId),
                    ("Picture", Use::CopyPicture),
                ] {
                    commands.extend(ui.button(words).clicked().then_some(Command::Use(what)));
                }
            });
        });
        if let Err(fault) = editor.situation() {
            ui.colored_label(BAD, format!("Not yet possible: {fault}."));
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
        "Stage",
        phase,
        &[(Phase::ToRoll, "To roll"), (rolled, "To play"), (Phase::Doubled, "Doubled")],
    );
    // The engine sorts a roll, so the form remembers which die is which.
    let id = ui.scope_id().with("dice");
    let present = if let Phase::ToMove(dice) = *phase { Some(dice) } else { None };
    let stored = ui.data(|data| data.get_temp::<[u8; 2]>(id));
    let stored = stored.filter(|&[first, second]| Dice::new(first, second).ok() == present);
    let mut dice = stored.or(present.map(|dice| [dice.high(), dice.low()])).unwrap_or_default();
    for (title, die) in [("Dice", 0), ("", 1)] {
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
    one_of(ui, "Cube", &mut terms.cube, &CUBES);
    one_of(
        ui,
        "",
        &mut terms.owner,
        &[(None, "Centre"), (Some(NEAR), "Bottom"), (Some(NEAR.other()), "Top")],
    );
    if terms.cube != before.cube {
        terms.owner = terms.owner.or(Some(NEAR)).filter(|_| terms.cube > 1);
    } else if terms.owner != before.owner {
        terms.cube = if terms.owner.is_some() { terms.cube.max(2) } else { 1 };
    }
}

fn show_score(ui: &mut Ui, terms: &mut Setup) {
    let mut is_match = terms.rules.is_match();
    one_of(ui, "Play", &mut is_match, &[(false, "For money"), (true, "A match")]);
    if is_match != terms.rules.is_match() {
        terms.rules.length = if is_match { USUAL_LENGTH } else { 0 };
        terms.score = [0, 0];
        terms.crawford_game = false;
    }
    if !is_match {
        return row(ui, "Rules", |ui| {
            ui.checkbox(&mut terms.rules.jacoby, "Jacoby");
            ui.checkbox(&mut terms.rules.beavers, "Beavers");
        });
    }
    row(ui, "Points", |ui| {
        ui.add(DragValue::new(&mut terms.rules.length).range(1..=LONGEST_MATCH).speed(0.05));
        let is_at_match_point = terms.score.contains(&(terms.rules.length - 1));
        terms.crawford_game &= is_at_match_point;
        ui.add_enabled(
            is_at_match_point,
            egui::Checkbox::new(&mut terms.crawford_game, "Crawford game"),
        );
    });
    row(ui, "Score", |ui| {
        for (seat, name) in SEATS {
            ui.label(name);
            ui.add(
                DragValue::new(&mut terms.score[seat.index()])
                    .range(0..=terms.rules.length - 1)
                    .speed(0.05),
            );
        }
    });
}
