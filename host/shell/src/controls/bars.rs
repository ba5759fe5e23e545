//! The bars above, below and beside the table.

use egui::{Align, Button, Color32, Frame, Label, Layout, Margin, Panel, RichText, Ui};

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

/// The items of the three menus.
pub struct Menus<Command> {
    pub game: Vec<Offer<Command>>,
    pub study: Vec<Offer<Command>>,
    pub table: Vec<Offer<Command>>,
}

impl<Command> Menus<Command> {
    pub fn into_offers(self) -> impl Iterator<Item = Offer<Command>> {
        [self.game, self.study, self.table].into_iter().flatten()
    }
}

/// Shows the menus, and what `words` gives for the width that is left. It returns what was chosen.
pub fn top<Command>(
    ui: &mut Ui,
    game: &str,
    menus: Menus<Command>,
    words: impl FnOnce(f32) -> String,
) -> Vec<Command> {
    let mut commands = Vec::new();
    Panel::top("top").exact_size(TOP_BAR).show_separator_line(false).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
            ui.menu_button("Game", |ui| {
                commands.extend(items(ui, menus.game));
                ui.menu_button("Another table", |ui| other_games(ui, game));
            });
            ui.menu_button("Study", |ui| commands.extend(items(ui, menus.study)));
            ui.menu_button("Table", |ui| commands.extend(items(ui, menus.table)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(words(ui.available_width())).truncate())
            });
        });
    });
    commands
}

/// Shows a menu's items, and returns what the chosen ones do.
fn items<Command>(ui: &mut Ui, offers: Vec<Offer<Command>>) -> Vec<Command> {
    let is_chosen = |offer: &Offer<Command>| {
        ui.add(Button::new(offer.words).shortcut_text(offer.shortcut.to_string())).clicked()
    };
    offers.into_iter().filter(is_chosen).map(|offer| offer.command).collect()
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
    fixed(ui, Panel::right("side"), width, 12, contents);
}

/// Shows any panel at this size, with this margin.
pub fn fixed(
    ui: &mut Ui,
    panel: Panel,
    size: f32,
    margin: impl Into<Margin>,
    contents: impl FnOnce(&mut Ui),
) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(margin);
    panel
        .frame(frame)
        .exact_size(size)
        .resizable(false)
        .show_separator_line(false)
        .show(ui, contents);
}

/// Shows buttons for these offers, and returns what the pressed ones do.
pub fn buttons<Command>(
    ui: &mut Ui,
    offers: impl IntoIterator<Item = Offer<Command>>,
) -> Vec<Command> {
    let pressed = offers.into_iter().filter(|offer| ui.add(button(offer)).clicked());
    pressed.map(|offer| offer.command).collect()
}

/// A button that shows its key.
pub fn button<Command>(offer: &Offer<Command>) -> Button<'static> {
    let key = RichText::new(offer.shortcut.to_string()).small();
    Button::new(offer.words).shortcut_text(key.color(Color32::from_white_alpha(150)))
}
