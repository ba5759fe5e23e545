//! The menus, the status, the list of moves, and the keys.

use egui::{Color32, Event, Frame, Grid, Key, Panel, RichText, ScrollArea, TextEdit, Ui};
use sheshbesh_engine::strategy::Colour;

use super::dialogs::Dialog;
use super::furniture::Furniture;
use super::table::{Command, Table};
use crate::bars::{self, Offer};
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
    commands.extend(bars::top(ui, menus(table), |_| Colour::BOTH.map(player).join("   ·   ")));
    bars::bottom(ui, status(table), |ui| {
        let new_game = table
            .sitting
            .record
            .outcome()
            .map(|_| ("New game…", "Ctrl+N", Command::Show(Dialog::new_game(table))));
        for (words, key, command) in
            [new_game.unwrap_or(("Hint", "H", Command::Hint)), ("Undo", "U", Command::Undo)]
        {
            commands.extend(ui.add(bars::button(words, key)).clicked().then_some(command));
        }
        commands.extend(entry(table, ui));
    });
    if ui.available_width() > WIDE {
        let frame = Frame::side_top_panel(ui.style()).inner_margin(12);
        let panel = Panel::right("moves")
            .frame(frame)
            .exact_size(210.0)
            .resizable(false)
            .show_separator_line(false);
        panel.show(ui, |ui| {
            ScrollArea::both()
                .auto_shrink(false)
                .stick_to_bottom(true)
                .show(ui, |ui| list_moves(table, ui))
        });
    }
    if let Some(mut dialog) = table.dialog.take() {
        let closed = bars::dialog(ui.ctx(), |ui| dialog.show(table, ui, &mut commands));
        table.dialog = (!closed).then_some(dialog);
    }
    commands
}

fn menus<G: Furniture>(table: &Table<G>) -> [(&'static str, Vec<Offer<Command<G>>>); 3] {
    let game = vec![
        ("New game…", "Ctrl+N", Command::Show(Dialog::new_game(table))),
        ("Open…", "Ctrl+O", Command::Show(Dialog::Open(None))),
        ("Save as…", "Ctrl+S", Command::Show(Dialog::Save(None))),
        ("Undo", "U", Command::Undo),
        ("Type a move", "M", Command::StartTyping),
        ("Resign…", "R", Command::Show(Dialog::Resign)),
    ];
    let study = vec![
        ("Hint", "H", Command::Hint),
        ("A move back", "Left", Command::Browse(-1)),
        ("A move on", "Right", Command::Browse(1)),
        ("Back to the game", "Escape", Command::Cancel),
    ];
    let view = vec![
        ("Home view", "Home", Command::Look(Camera::HOME)),
        ("View from above", "V", Command::Look(Camera::ABOVE)),
        ("Settings…", "S", Command::Show(Dialog::Settings)),
        ("Pointer and keys", "F1", Command::Show(Dialog::Help)),
    ];
    [("Game", game), ("Study", study), ("Table", view)]
}

/// Every menu item answers to the key that it shows.
fn key<G: Furniture>(table: &Table<G>, event: &Event) -> Option<Command<G>> {
    let Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    let name = format!("{}{}", if modifiers.command { "Ctrl+" } else { "" }, key.name());
    let mut offers = menus(table).into_iter().flat_map(|(_, offers)| offers);
    offers.find(|offer| offer.1 == name && !modifiers.shift).map(|(.., command)| command)
}

/// The field for typed moves. It stays until Esc, so that a whole game can be typed.
fn entry<G: Furniture>(table: &mut Table<G>, ui: &mut Ui) -> Option<Command<G>> {
    let text = table.typing.as_mut().filter(|_| table.dialog.is_none())?;
    let field = ui.add(TextEdit::singleline(text).hint_text("a move").desired_width(130.0));
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        return Some(Command::Cancel);
    }
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx()) {
        field.request_focus();
    }
    entered.then(|| Command::Typed(std::mem::take(text)))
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
