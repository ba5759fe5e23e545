//! The bars above, below and beside the table.

use egui::{Align, Button, Color32, Frame, Label, Layout, Panel, RichText, Ui};

use super::keys::Offer;

pub const TOP_BAR: f32 = 36.0;
pub const BOTTOM_BAR: f32 = 46.0;

/// Each game, and the command of this program that opens its table.
const GAMES: [(&str, &str); 5] = [
    ("Backgammon", "backgammon"),
    ("Draughts", "draughts"),
    ("Gomoku", "gomoku"),
    ("Connect6", "connect6"),
    ("Pikk Pakk", "pikkpakk"),
];

/// Shows the menus, and what `words` gives for the width that is left. It returns what was chosen.
pub fn top<Command>(
    ui: &mut Ui,
    game: &str,
    menus: impl IntoIterator<Item = (&'static str, Vec<Offer<Command>>)>,
    words: impl FnOnce(f32) -> String,
) -> Vec<Command> {
    let mut commands = Vec::new();
    Panel::top("top").exact_size(TOP_BAR).show_separator_line(false).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
            for (title, offers) in menus {
                ui.menu_button(title, |ui| {
                    let chosen = offers.into_iter().filter(|(words, key, _)| {
                        ui.add(Button::new(*words).shortcut_text(*key)).clicked()
                    });
                    commands.extend(chosen.map(|(.., command)| command));
                    if title == "Game" {
                        ui.menu_button("Another table", |ui| other_games(ui, game));
                    }
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(words(ui.available_width())).truncate())
            });
        });
    });
    commands
}

/// Each opens in a window of its own, for those who never see a command line.
fn other_games(ui: &mut Ui, own: &str) {
    let others = GAMES.into_iter().filter(|(_, command)| *command != own);
    for (_, command) in others.filter(|(name, _)| ui.button(*name).clicked()) {
        std::thread::spawn(move || {
            std::process::Command::new(std::env::current_exe()?).arg(command).status()
        });
    }
}

/// Shows `controls` from the right, and the status on the left.
pub fn bottom(ui: &mut Ui, status: String, controls: impl FnOnce(&mut Ui)) {
    Panel::bottom("bottom").exact_size(BOTTOM_BAR).show_separator_line(false).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(status).truncate())
            });
        });
    });
}

/// Shows a panel on the right.
pub fn side(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(12);
    let panel = Panel::right("side").frame(frame).exact_size(width).resizable(false);
    panel.show_separator_line(false).show(ui, contents);
}

/// A button that shows its key.
pub fn button<'a>(words: &'a str, key: &str) -> Button<'a> {
    Button::new(words)
        .shortcut_text(RichText::new(key).small().color(Color32::from_white_alpha(150)))
}
