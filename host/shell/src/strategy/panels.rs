//! Everything around the table: the menus, the status, the list of moves, the keys, and any dialog.

use egui::{Color32, Grid, Key, RichText, ScrollArea, TextEdit, Ui};
use sheshbesh_engine::strategy::Colour;
use sheshbesh_play::internal::Task;
use sheshbesh_play::strategy::Record;

use super::command::{Command, GameCommand, Question};
use super::dialogs::Dialog;
use super::equipment::Equipment;
use super::glance::Glance;
use crate::controls::bars::{self, Menus};
use crate::controls::dialog;
use crate::controls::keys::{self, Offer, Shortcut, ctrl_offer, offer};
use crate::jobs;
use crate::scene::Camera;

/// A window that is narrower has no room for the list of moves.
const WIDE: f32 = 760.0;
const SIDE_WIDTH: f32 = 210.0;

pub struct Panels<G: Equipment> {
    pub dialog: Option<Dialog<G>>,
    /// A move being typed. The field stays until Esc, so that a whole game can be typed.
    pub typing: Option<String>,
    /// Each move's text, and who made it.
    moves: Vec<(Colour, String)>,
}

impl<G: Equipment> Panels<G> {
    pub fn new(dialog: Option<Dialog<G>>) -> Self {
        Self { dialog, typing: None, moves: Vec::new() }
    }

    /// Writes out the moves of a game once, and not for every frame.
    pub fn list(&mut self, record: &Record<G>) {
        let written = |(board, made): (G, G::Move)| (board.to_move(), board.write_move(made));
        self.moves = record.history().map(written).collect();
    }

    /// Lays them out, and returns what the person has asked for.
    pub fn show(&mut self, ui: &mut Ui, glance: &Glance<G>) -> Vec<Command<G>> {
        let mut commands = self.read_keys(ui, glance);
        commands.extend(bars::top(ui, G::NAME, menus(), |_| players(glance)));
        bars::bottom(ui, status(glance), |ui| {
            for offer in buttons(glance) {
                commands.extend(ui.add(bars::button(&offer)).clicked().then_some(offer.command));
            }
            commands.extend(self.entry(ui));
        });
        if ui.available_width() > WIDE {
            let list = ScrollArea::both().auto_shrink(false).stick_to_bottom(true);
            bars::side(ui, SIDE_WIDTH, |ui| {
                list.show(ui, |ui| self.show_moves(ui, glance.browsed));
            });
        }
        self.dialog
            .take_if(|open| dialog::show(ui.ctx(), |ui| open.show(ui, glance, &mut commands)));
        commands
    }

    fn read_keys(&self, ui: &Ui, glance: &Glance<G>) -> Vec<Command<G>> {
        let is_typing = ui.ctx().egui_wants_keyboard_input();
        if self.dialog.is_some() || is_typing || egui::Popup::is_any_open(ui.ctx()) {
            return Vec::new();
        }
        let offers = || buttons(glance).into_iter().chain(menus().into_offers());
        let events = ui.input(|input| input.events.clone());
        events.iter().filter_map(|event| Shortcut::of(event)?.find(offers())).collect()
    }

    fn entry(&mut self, ui: &mut Ui) -> Option<Command<G>> {
        let text = self.typing.as_mut().filter(|_| self.dialog.is_none())?;
        if keys::field(ui, TextEdit::singleline(text).hint_text("a move").desired_width(130.0)) {
            return Some(Command::Typed(std::mem::take(text)));
        }
        ui.input(|input| input.key_pressed(Key::Escape)).then_some(Command::Cancel)
    }

    fn show_moves(&self, ui: &mut Ui, browsed: Option<usize>) {
        Grid::new("moves").spacing([14.0, 0.0]).min_col_width(16.0).show(ui, |ui| {
            let mut before = 0;
            for (turn, moves) in self.moves.chunk_by(|one, next| one.0 == next.0).enumerate() {
                if turn % 2 == 0 {
                    ui.weak(format!("{}.", turn / 2 + 1));
                }
                let words: Vec<&str> = moves.iter().map(|(_, text)| text.as_str()).collect();
                let text = RichText::new(words.join(" "));
                let is_ahead = browsed.is_some_and(|shown| shown <= before);
                ui.label(if is_ahead { text.color(Color32::from_gray(110)) } else { text });
                before += moves.len();
                if turn % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    }
}

fn menus<G: Equipment>() -> Menus<Command<G>> {
    Menus {
        game: vec![
            ctrl_offer("New game…", Key::N, Command::Ask(Question::NewGame)),
            ctrl_offer("Open…", Key::O, Command::Ask(Question::Open)),
            ctrl_offer("Save as…", Key::S, Command::Ask(Question::Save)),
            offer("Undo", Key::U, Command::Game(GameCommand::Undo)),
            offer("Type a move", Key::M, Command::StartTyping),
            offer("Resign…", Key::R, Command::Ask(Question::Resign)),
        ],
        study: vec![
            offer("Hint", Key::H, Command::Game(GameCommand::Hint)),
            offer("A move back", Key::ArrowLeft, Command::Browse(-1)),
            offer("A move on", Key::ArrowRight, Command::Browse(1)),
            offer("Back to the game", Key::Escape, Command::Cancel),
        ],
        table: vec![
            offer("Home view", Key::Home, Command::Look(Camera::HOME)),
            offer("View from above", Key::V, Command::Look(Camera::ABOVE)),
            offer("Settings…", Key::S, Command::Ask(Question::Settings)),
            offer("Load weights…", Key::W, Command::Ask(Question::Weights)),
            offer("Pointer and keys", Key::F1, Command::Ask(Question::Help)),
        ],
    }
}

/// From right to left.
fn buttons<G: Equipment>(glance: &Glance<G>) -> [Offer<Command<G>>; 2] {
    let next = match glance.controller.record().outcome() {
        Some(_) => offer("New game…", Key::Enter, Command::Ask(Question::NewGame)),
        None => offer("Hint", Key::H, Command::Game(GameCommand::Hint)),
    };
    [next, offer("Undo", Key::U, Command::Game(GameCommand::Undo))]
}

fn players<G: Equipment>(glance: &Glance<G>) -> String {
    let names = &glance.controller.record().names;
    let player =
        |colour: Colour| format!("{}: {}", G::COLOURS[colour.index()], names[colour.index()]);
    Colour::BOTH.map(player).join("   ·   ")
}

fn status<G: Equipment>(glance: &Glance<G>) -> String {
    let record = glance.controller.record();
    match (glance.browsed, glance.controller.task()) {
        (Some(shown), _) => {
            format!("After {shown} of {} moves. Esc goes back to the game.", record.moves().len())
        }
        (_, None | Some(Task::Learning)) => format!("{}  {}", record.status(), glance.notice),
        (_, Some(task)) => jobs::describe(task).into(),
    }
}
