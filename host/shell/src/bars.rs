//! The bars above and below every game's table, and its dialogs' frame.

use egui::{Align, Button, Color32, Context, Label, Layout, Modal, Panel, RichText, Ui};

pub const TOP_BAR: f32 = 36.0;
pub const BOTTOM_BAR: f32 = 46.0;

/// Each game, and the command of this program that opens its table.
const GAMES: [(&str, &str); 5] = [
    ("Backgammon", "play"),
    ("Draughts", "draughts"),
    ("Gomoku", "gomoku"),
    ("Connect6", "connect6"),
    ("Pikk Pakk", "pikkpakk"),
];

/// Something on offer: its words, its key, and what it does.
pub type Offer<Command> = (&'static str, &'static str, Command);

/// Shows the menus, and what `words` gives for the width that is left. It returns what was chosen.
pub fn top<Command>(
    ui: &mut Ui,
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
                        ui.menu_button("Another table", other_games);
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
fn other_games(ui: &mut Ui) {
    for (_, command) in GAMES.into_iter().filter(|(name, _)| ui.button(*name).clicked()) {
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

/// A button that shows its key.
pub fn button<'a>(words: &'a str, key: &str) -> Button<'a> {
    Button::new(words)
        .shortcut_text(RichText::new(key).small().color(Color32::from_white_alpha(150)))
}

/// Shows a dialog, whose `contents` say whether they are done. It returns whether it has closed.
pub fn dialog(context: &Context, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let modal = Modal::new(egui::Id::unique("dialog"))
        .frame(egui::Frame::window(&context.global_style()).inner_margin(18));
    let shown = modal.show(context, |ui| {
        ui.set_max_width(520.0);
        contents(ui)
    });
    let closed = shown.inner || shown.should_close();
    if closed {
        context.memory_mut(|memory| {
            memory.focused().into_iter().for_each(|widget| memory.surrender_focus(widget))
        });
        context.request_repaint();
    }
    closed
}
