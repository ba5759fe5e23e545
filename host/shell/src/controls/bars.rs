//! The bars above, below and beside the table.

use egui::{
    Align, Button, Color32, Frame, Key, Label, Layout, Margin, Panel, RichText, Ui, UiBuilder, vec2,
};

use super::keys::{Offer, offer};
use super::sheet::{ACCENT, Ink, Line};
use crate::scene::Camera;
use crate::window::Request;
use crate::words::{is_right_to_left, t};

pub const TOP_BAR: f32 = 36.0;
pub const BOTTOM_BAR: f32 = 46.0;

/// Each game as the command line calls it.
pub const GAMES: [&str; 5] = ["backgammon", "draughts", "gomoku", "connect6", "pikkpakk"];

/// What a player calls one of them.
pub fn game_name(game: &str) -> &'static str {
    match game {
        "draughts" => t("draughts"),
        "gomoku" => t("gomoku"),
        "connect6" => t("connect6"),
        "pikkpakk" => t("pikk-pakk"),
        _ => t("backgammon"),
    }
}

/// Lines start at the side at which the language starts.
pub fn column() -> Layout {
    Layout::top_down(if is_right_to_left() { Align::Max } else { Align::Min })
}

/// A row in the direction of reading, or else against it.
pub fn along(is_forwards: bool) -> Layout {
    if is_forwards == is_right_to_left() {
        Layout::right_to_left(Align::Center)
    } else {
        Layout::left_to_right(Align::Center)
    }
}

/// The items of the three menus.
pub struct Menus<Command> {
    pub game: Vec<Offer<Command>>,
    pub study: Vec<Offer<Command>>,
    /// Those that follow the views, which every table has.
    pub table: Vec<Offer<Command>>,
    /// Makes a command that is for the window.
    pub window: fn(Request) -> Command,
}

impl<Command> Menus<Command> {
    pub fn into_offers(self) -> impl Iterator<Item = Offer<Command>> {
        [self.game, self.study, with_views(self.table, self.window)].into_iter().flatten()
    }
}

fn with_views<Command>(
    table: Vec<Offer<Command>>,
    window: fn(Request) -> Command,
) -> Vec<Offer<Command>> {
    let views = [
        offer(t("home-view"), Key::Home, window(Request::Look(Camera::HOME))),
        offer(t("view-from-above"), Key::V, window(Request::Look(Camera::ABOVE))),
    ];
    views.into_iter().chain(table).collect()
}

/// Shows the menus of a game, or of the workshop, and gives the rest of the bar to `players`. It
/// returns what was chosen.
pub fn top<Command>(
    ui: &mut Ui,
    game: Option<&'static str>,
    menus: Menus<Command>,
    players: impl FnOnce(Line),
) -> Vec<Command> {
    let mut commands = Vec::new();
    Panel::top("top").exact_size(TOP_BAR).show_separator_line(false).show(ui, |ui| {
        ui.with_layout(along(true), |ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.menu_button(t("game"), |ui| {
                commands.extend(items(ui, menus.game));
                ui.menu_button(t("another-table"), |ui| {
                    let others = GAMES.into_iter().filter(|other| Some(*other) != game);
                    commands.extend(
                        others
                            .filter(|other| ui.button(game_name(other)).clicked())
                            .map(|other| (menus.window)(Request::Switch(other))),
                    );
                });
                let chosen = game.filter(|_| ui.button(t("train-an-opponent")).clicked());
                commands.extend(chosen.map(|game| (menus.window)(Request::Workshop(game))));
            });
            ui.menu_button(t("study"), |ui| commands.extend(items(ui, menus.study)));
            let table = with_views(menus.table, menus.window);
            ui.menu_button(t("table"), |ui| commands.extend(items(ui, table)));
            players(Line { rect: ui.available_rect_before_wrap(), ui });
        });
    });
    commands
}

/// Shows a menu's items, and returns what the chosen ones do.
fn items<Command>(ui: &mut Ui, offers: Vec<Offer<Command>>) -> Vec<Command> {
    ui.spacing_mut().item_spacing.y = 2.0;
    let is_chosen = |offer: &Offer<Command>| {
        let key = RichText::new(offer.shortcut.to_string()).weak();
        let item = match is_right_to_left() {
            true => Button::new(key).right_text(offer.words),
            false => Button::new(offer.words).right_text(key),
        };
        ui.add_enabled(offer.is_enabled, item).clicked()
    };
    offers.into_iter().filter(is_chosen).map(|offer| offer.command).collect()
}

/// Shows `controls` from the end of the line, and the status at its start.
pub fn bottom(ui: &mut Ui, status: String, controls: impl FnOnce(&mut Ui)) {
    Panel::bottom("bottom").exact_size(BOTTOM_BAR).show_separator_line(false).show(ui, |ui| {
        ui.with_layout(along(false), |ui| {
            controls(ui);
            ui.with_layout(along(true), |ui| ui.add(Label::new(status).truncate()));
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
    let panel = panel.frame(frame).exact_size(size).resizable(false).show_separator_line(false);
    panel.show(ui, |ui| contents(&mut ui.new_child(UiBuilder::new().layout(column()))));
}

/// Large words over the far edge of the board, in the room that the panels have left.
pub fn banner(ui: &Ui, words: &str) {
    let free = ui.available_rect_before_wrap();
    let size = vec2((free.width() - 24.0).min(420.0), 48.0);
    let rect =
        egui::Rect::from_center_size(free.center_top() + vec2(0.0, 12.0 + size.y / 2.0), size);
    ui.painter().rect(
        rect,
        10.0,
        Color32::from_black_alpha(200),
        (1.5, ACCENT),
        egui::StrokeKind::Inside,
    );
    Line { ui, rect: rect.shrink(8.0) }.centre(words, Ink((size.x / 14.0).min(26.0), ACCENT));
}

/// Shows buttons for these offers, and returns what the pressed ones do.
pub fn buttons<Command>(
    ui: &mut Ui,
    offers: impl IntoIterator<Item = Offer<Command>>,
) -> Vec<Command> {
    let pressed = offers
        .into_iter()
        .filter(|offer| ui.add_enabled(offer.is_enabled, button(offer)).clicked());
    pressed.map(|offer| offer.command).collect()
}

/// A button that shows its key.
pub fn button<Command>(offer: &Offer<Command>) -> Button<'static> {
    let key = RichText::new(offer.shortcut.to_string()).small();
    Button::new(offer.words).shortcut_text(key.color(Color32::from_white_alpha(150)))
}
