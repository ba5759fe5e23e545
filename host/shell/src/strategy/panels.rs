//! Everything around the table: the menus, the status, the list of moves, the keys, and any dialog.

use egui::style::ScrollAnimation;
use egui::{Color32, Grid, Key, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
use sheshbesh_engine::strategy::{Colour, Outcome};
use sheshbesh_play::internal::Task;
use sheshbesh_play::strategy::Record;

use super::command::{Command, GameCommand, Question};
use super::dialogs::Dialog;
use super::equipment::Equipment;
use super::glance::Glance;
use super::{graph, labels};
use crate::controls::bars::{self, Menus};
use crate::controls::dialog;
use crate::controls::keys::{self, Offer, Shortcut, ctrl_offer, offer};
use crate::controls::plate::{self, Plate};
use crate::controls::sheet::{Line, rgb};
use crate::jobs;
use crate::words::{isolated, say, t};

/// A window that is narrower has no room for the list of moves.
const WIDE: f32 = 760.0;
const SIDE_WIDTH: f32 = 210.0;
const GRAPH_HEIGHT: f32 = 110.0;

pub struct Panels<G: Equipment> {
    pub dialog: Option<Dialog<G>>,
    /// A move being typed. The field stays until Esc, so that a whole game can be typed.
    pub typing: Option<String>,
    /// Each move's text, and who made it.
    moves: Vec<(Colour, String)>,
    /// How many of them had been made on the board that the list last scrolled to.
    scrolled_to: usize,
}

impl<G: Equipment> Panels<G> {
    pub fn new(dialog: Option<Dialog<G>>) -> Self {
        Self { dialog, typing: None, moves: Vec::new(), scrolled_to: 0 }
    }

    /// Writes out the moves of a game once, and not for every frame.
    pub fn list(&mut self, record: &Record<G>) {
        let written = |(board, made): (G, G::Move)| (board.to_move(), board.write_move(made));
        self.moves = record.history().map(written).collect();
    }

    /// Lays them out, and returns what the person has asked for.
    pub fn show(&mut self, ui: &mut Ui, glance: &Glance<G>) -> Vec<Command<G>> {
        let mut commands = self.read_keys(ui, glance);
        commands
            .extend(bars::top(ui, Some(G::NAME), menus(glance), |line| show_players(line, glance)));
        bars::bottom(ui, status(glance), |ui| {
            commands.extend(bars::buttons(ui, buttons(glance)));
            commands.extend(self.entry(ui));
        });
        if ui.available_width() > WIDE {
            let list = ScrollArea::both().auto_shrink(false);
            bars::side(ui, SIDE_WIDTH, |ui| {
                // The goal, until there are moves to list.
                if self.moves.is_empty() {
                    ui.label(G::goal());
                    commands.extend(
                        ui.link(t("how-is-it-played"))
                            .clicked()
                            .then_some(Command::Ask(Question::Rules)),
                    );
                }
                ui.vertical(|ui| list.show(ui, |ui| self.show_moves(ui, glance)));
            });
        }
        if let Some(review) = glance.controller.review() {
            bars::fixed(ui, Panel::bottom("graph"), GRAPH_HEIGHT, 8, |ui| {
                let viewer = glance.controller.sitting().person();
                commands
                    .extend(graph::show(ui, review, viewer, glance.shown()).map(Command::Browse));
            });
        }
        if let Some(headline) = headline(glance) {
            bars::banner(ui, &headline);
        }
        self.dialog.take_if(|open| {
            dialog::show(ui.ctx(), dialog::USUAL_WIDTH, |ui| open.show(ui, glance, &mut commands))
        });
        commands
    }

    fn read_keys(&self, ui: &Ui, glance: &Glance<G>) -> Vec<Command<G>> {
        let is_typing = ui.ctx().egui_wants_keyboard_input();
        if self.dialog.is_some() || is_typing || egui::Popup::is_any_open(ui.ctx()) {
            return Vec::new();
        }
        let offers = || buttons(glance).into_iter().chain(menus(glance).into_offers());
        let events = ui.input(|input| input.events.clone());
        events.iter().filter_map(|event| Shortcut::of(event)?.find(offers())).collect()
    }

    fn entry(&mut self, ui: &mut Ui) -> Option<Command<G>> {
        let text = self.typing.as_mut().filter(|_| self.dialog.is_none())?;
        if keys::field(ui, TextEdit::singleline(text).hint_text(t("a-move")).desired_width(130.0)) {
            return Some(Command::Typed(std::mem::take(text)));
        }
        ui.input(|input| input.key_pressed(Key::Escape)).then_some(Command::Cancel)
    }

    fn show_moves(&mut self, ui: &mut Ui, glance: &Glance<G>) {
        let has_moved = std::mem::replace(&mut self.scrolled_to, glance.shown()) != glance.shown();
        let next = glance.shown().min(self.moves.len().saturating_sub(1));
        Grid::new("moves").spacing([14.0, 0.0]).min_col_width(16.0).show(ui, |ui| {
            let mut before = 0;
            for (turn, moves) in self.moves.chunk_by(|one, next| one.0 == next.0).enumerate() {
                if turn % 2 == 0 {
                    ui.weak(format!("{}.", turn / 2 + 1));
                }
                let words: Vec<&str> = moves.iter().map(|(_, text)| text.as_str()).collect();
                let words = words.join(" ");
                let mistake = |number| glance.controller.review()?.mistake(number);
                let mistakes = (before..before + moves.len()).filter_map(mistake);
                let label = ui.label(match mistakes.max_by(|a, b| a.loss.total_cmp(&b.loss)) {
                    Some(worst) => {
                        let sign = if worst.is_blunder() { "??" } else { "?" };
                        RichText::new(isolated(words + sign)).color(graph::colour_of(&worst))
                    }
                    None if glance.shown() <= before => {
                        RichText::new(words).color(Color32::from_gray(110))
                    }
                    None => RichText::new(words),
                });
                if has_moved && (before..before + moves.len()).contains(&next) {
                    let neighbours = label.rect.expand2(vec2(0.0, 3.0 * label.rect.height()));
                    ui.scroll_to_rect_animation(neighbours, None, ScrollAnimation::none());
                }
                before += moves.len();
                if turn % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    }
}

fn menus<G: Equipment>(glance: &Glance<G>) -> Menus<Command<G>> {
    let record = glance.controller.record();
    let is_on = record.outcome().is_none();
    let [hint, undo] = advice(glance);
    Menus {
        game: vec![
            ctrl_offer(t("ask-new-game"), Key::N, Command::Ask(Question::NewGame)),
            ctrl_offer(t("ask-open"), Key::O, Command::Ask(Question::Open)),
            ctrl_offer(t("save-as"), Key::S, Command::Ask(Question::Save)),
            undo,
            offer(t("type-a-move"), Key::M, Command::StartTyping).when(is_on),
            offer(t("ask-resign"), Key::R, Command::Ask(Question::Resign)).when(is_on),
            offer(t("the-rules"), Key::F2, Command::Ask(Question::Rules)),
        ],
        study: vec![
            hint,
            review(glance),
            offer(
                t("a-move-back"),
                Key::ArrowLeft,
                Command::Browse(glance.shown().saturating_sub(1)),
            )
            .when(glance.shown() > 0),
            offer(t("a-move-on"), Key::ArrowRight, Command::Browse(glance.shown() + 1))
                .when(glance.browsed.is_some()),
            offer(t("back-to-the-game"), Key::Escape, Command::Cancel),
        ],
        table: vec![
            offer(t("ask-settings"), Key::S, Command::Ask(Question::Settings)),
            offer(t("load-weights"), Key::W, Command::Ask(Question::Weights)),
            offer(t("pointer-and-keys"), Key::F1, Command::Ask(Question::Help)),
            offer(t("about"), Key::F3, Command::Ask(Question::About)),
        ],
        window: Command::Window,
    }
}

/// Hint and Undo.
fn advice<G: Equipment>(glance: &Glance<G>) -> [Offer<Command<G>>; 2] {
    let record = glance.controller.record();
    [
        offer(t("hint"), Key::H, Command::Game(GameCommand::Hint)).when(glance.may_move),
        offer(t("undo"), Key::U, Command::Game(GameCommand::Undo))
            .when(!record.moves().is_empty() || record.outcome().is_some()),
    ]
}

/// From the end of the bar.
fn buttons<G: Equipment>(glance: &Glance<G>) -> Vec<Offer<Command<G>>> {
    let [hint, undo] = advice(glance);
    let new_game = offer(t("ask-new-game"), Key::Enter, Command::Ask(Question::NewGame));
    match glance.controller.record().outcome() {
        Some(_) => vec![new_game, review(glance), undo],
        None => vec![hint, undo],
    }
}

/// Starts a review, and then goes round its mistakes.
fn review<G: Equipment>(glance: &Glance<G>) -> Offer<Command<G>> {
    let Some(review) = glance.controller.review() else {
        let has_moves = !glance.controller.record().moves().is_empty();
        return offer(t("review"), Key::A, Command::Game(GameCommand::Review)).when(has_moves);
    };
    let later = review.mistakes().find(|mistake| mistake.number > glance.shown());
    let next = later.or(review.mistakes().next()).map(|mistake| mistake.number);
    offer(t("next-mistake"), Key::A, Command::Browse(next.unwrap_or(0))).when(next.is_some())
}

fn show_players<G: Equipment>(line: Line, glance: &Glance<G>) {
    let record = glance.controller.record();
    let person = glance.controller.sitting().person();
    let opponent = glance.controller.opponent().map(labels::opponent);
    let plate = |colour: Colour| {
        let own = opponent.as_ref().filter(|_| colour != person);
        Plate {
            colour: rgb(G::SHADES[colour.index()]),
            name: own.map_or(&record.names[colour.index()], |[name, _]| name),
            detail: G::colour_name(colour).into(),
            score: None,
            home: None,
            is_to_act: record.outcome().is_none() && record.now().to_move() == colour,
        }
    };
    plate::show(line, bars::game_name(G::NAME), &[person, person.other()].map(plate));
}

fn status<G: Equipment>(glance: &Glance<G>) -> String {
    let record = glance.controller.record();
    match (glance.browsed, glance.controller.task()) {
        _ if glance.controller.review().is_some_and(|review| !review.is_complete()) => {
            t("analysing").into()
        }
        (Some(_), _) if !glance.notice.is_empty() => glance.notice.into(),
        (Some(shown), _) => {
            say!("browsing", shown = shown, moves = record.moves().len())
        }
        (_, None | Some(Task::Learning)) => {
            let reminder = record.now().reminder().filter(|_| glance.controller.is_persons_move());
            [&labels::status(record), reminder.unwrap_or_default(), glance.notice].join("  ")
        }
        (_, Some(task)) => jobs::describe(task).into(),
    }
}

/// The large words at the end of a game.
fn headline<G: Equipment>(glance: &Glance<G>) -> Option<String> {
    let controller = glance.controller;
    let outcome =
        controller.record().outcome().filter(|_| glance.is_idle && glance.browsed.is_none())?;
    let is_own =
        controller.opponent().is_some() && outcome == Outcome::Won(controller.sitting().person());
    Some(if is_own { t("you-win").into() } else { labels::status(controller.record()) })
}
