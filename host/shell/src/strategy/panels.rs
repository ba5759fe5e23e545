//! The menus, the status, the list of moves, and the keys.

use egui::{Color32, Event, Grid, Key, RichText, ScrollArea, TextEdit, Ui};
use sheshbesh_engine::strategy::Colour;

use super::dialogs::Dialog;
use super::furniture::Furniture;
use super::table::{Command, Table};
use crate::controls::keys::{self, Offer};
use crate::controls::{bars, dialog};
use crate::scene::Camera;

/// A window that is narrower has no room for the list of moves.
const WIDE: f32 = 760.0;

/// Lays out everything but the table, and returns what the person has asked for.
pub fn show<G: Furniture>(table: &mut Table<G>, ui: &mut Ui) -> Vec<Command<G>> {
    let mut commands = Vec::new();
    if table.dialog.is_none()
        && !ui.ctx().egui_wants_keyboard_input()
        && !egui::Popup::is_any_open(ui.ctx())
    {
        commands.extend(
            ui.input(|input| input.events.clone()).iter().filter_map(|event| key(table, event)),
        );
    }
    let player = |colour: Colour| {
        format!("{}: {}", G::COLOURS[colour.index()], table.sitting.record.names[colour.index()])
    };
    commands
        .extend(bars::top(ui, G::NAME, menus(table), |_| Colour::BOTH.map(player).join("   ·   ")));
    bars::bottom(ui, status(table), |ui| {
        for (words, key, command) in buttons(table) {
            commands.extend(ui.add(bars::button(words, key)).clicked().then_some(command));
        }
        commands.extend(entry(table, ui));
    });
    if ui.available_width() > WIDE {
        bars::side(ui, 210.0, |ui| {
            ScrollArea::both()
                .auto_shrink(false)
                .stick_to_bottom(true)
                .show(ui, |ui| list_moves(table, ui));
        });
    }
    if let Some(mut dialog) = table.dialog.take() {
        let closed = dialog::show(ui.ctx(), |ui| dialog.show(table, ui, &mut commands));
        table.dialog = (!closed).then_some(dialog);
    }
    commands
}

fn menus<G: Furniture>(table: &Table<G>) -> [(&'static str, Vec<Offer<Command<G>>>); 3] {
    let game = vec![
        ("New game…", "Ctrl+N", Command::Show(Dialog::new_game(table))),
        ("Open…", "Ctrl+O", Command::Show(Dialog::opening(table))),
        ("Save as…", "Ctrl+S", Command::Show(Dialog::saving())),
        ("Undo", "U", Command::Undo),
        ("Type a move", "M", Command::StartTyping),
        ("Resign…", "R", Command::Show(Dialog::Resign)),
    ];
    let study = vec![
        ("Hint", "H", Command::Hint),
        ("A move back", "Left", Command::Browse(-1)),
        ("A move on", "Right", Command::Browse(1)),
        ("Back to the game", "Esc", Command::Cancel),
    ];
    let view = vec![
        ("Home view", "Home", Command::Look(Camera::HOME)),
        ("View from above", "V", Command::Look(Camera::ABOVE)),
        ("Settings…", "S", Command::Show(Dialog::Settings)),
        ("Load weights…", "W", Command::Show(Dialog::weights())),
        ("Pointer and keys", "F1", Command::Show(Dialog::Help)),
    ];
    [("Game", game), ("Study", study), ("Table", view)]
}

/// From right to left.
fn buttons<G: Furniture>(table: &Table<G>) -> [Offer<Command<G>>; 2] {
    let new_game = |_| ("New game…", "Enter", Command::Show(Dialog::new_game(table)));
    let next = table.sitting.record.outcome().map_or(("Hint", "H", Command::Hint), new_game);
    [next, ("Undo", "U", Command::Undo)]
}

fn key<G: Furniture>(table: &Table<G>, event: &Event) -> Option<Command<G>> {
    let key = keys::name(event)?;
    let in_menus = menus(table).into_iter().flat_map(|(_, offers)| offers);
    keys::find(&key, buttons(table).into_iter().chain(in_menus))
}

/// The field for typed moves. It stays until Esc, so that a whole game can be typed.
fn entry<G: Furniture>(table: &mut Table<G>, ui: &mut Ui) -> Option<Command<G>> {
    let text = table.typing.as_mut().filter(|_| table.dialog.is_none())?;
    if keys::field(ui, TextEdit::singleline(text).hint_text("a move").desired_width(130.0)) {
        return Some(Command::Typed(std::mem::take(text)));
    }
    ui.input(|input| input.key_pressed(Key::Escape)).then_some(Command::Cancel)
}

fn status<G: Furniture>(table: &Table<G>) -> String {
    match (table.browsed, table.doing()) {
        (Some(shown), _) => {
            format!("After {shown} of {} moves. Esc goes back to the game.", table.moves.len())
        }
        (_, Some(doing)) => doing.into(),
        _ => format!("{}  {}", table.sitting.record.status(), table.notice),
    }
}

fn list_moves<G: Furniture>(table: &Table<G>, ui: &mut Ui) {
    Grid::new("moves").spacing([14.0, 0.0]).min_col_width(16.0).show(ui, |ui| {
        let mut before = 0;
        for (turn, moves) in table.moves.chunk_by(|one, next| one.0 == next.0).enumerate() {
            if turn % 2 == 0 {
                ui.weak(format!("{}.", turn / 2 + 1));
            }
            let text = RichText::new(
                moves.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" "),
            );
            ui.label(if table.browsed.is_some_and(|shown| shown <= before) {
                text.color(Color32::from_gray(110))
            } else {
                text
            });
            before += moves.len();
            if turn % 2 == 1 {
                ui.end_row();
            }
        }
    });
}
