//! Questions that have to be answered before play goes on.

use egui::{Button, Grid, ScrollArea, Ui};
use sheshbesh_play::internal::strategy::{Controller, PlayerSpec, Sitting};
use sheshbesh_play::strategy::{GameFile, NotationError, Record};

use super::command::{Command, GameCommand, Question};
use super::equipment::Equipment;
use super::glance::Glance;
use crate::controls::FilePicker;
use crate::controls::dialog::{self, one_of};
use crate::settings::Preferences;

const HELP: [(&str, &str); 3] = [
    (
        "Move",
        "Click a piece and then where it goes, or drag it; or just click where, if that is clear",
    ),
    ("Move by keys", "M, and then type each move"),
    ("Go through the game", "Left and Right, and Esc to come back"),
];
/// Of a file's games; the window waits while they are replayed.
const MOST_LISTED: usize = 5000;

pub enum Dialog<G: Equipment> {
    NewGame {
        start: G,
        goes_first: bool,
        opponent: Option<PlayerSpec>,
    },
    Open(FilePicker),
    /// With a line for each game: its players and result, or what is wrong with it.
    Games(GameFile<G>, Vec<Result<String, NotationError>>),
    Save(FilePicker),
    Weights(FilePicker),
    Resign,
    Settings,
    Help,
    Trouble(String),
}

impl<G: Equipment> Dialog<G> {
    pub fn of(question: Question, controller: &Controller<G>, preferences: &Preferences) -> Self {
        match question {
            Question::NewGame => Self::new_game(controller),
            Question::Open => {
                let shelf = Sitting::<G>::shelf(&preferences.folder);
                Self::Open(FilePicker::opening(&[G::EXTENSION], Some(&shelf.0)))
            }
            Question::Save => {
                Self::Save(FilePicker::saving(&format!("game.{}", G::EXTENSION), &[G::EXTENSION]))
            }
            Question::Weights => Self::Weights(FilePicker::weights()),
            Question::Resign => Self::Resign,
            Question::Settings => Self::Settings,
            Question::Help => Self::Help,
        }
    }

    /// Offers the terms of the present game again.
    fn new_game(controller: &Controller<G>) -> Self {
        let mut starts = G::variants().into_iter().map(|(_, start)| start);
        let start = starts.find(|start| start == controller.record().start()).unwrap_or_default();
        let opponent = controller.opponent().cloned();
        let goes_first = opponent.is_none() || controller.sitting().person() == start.to_move();
        Self::NewGame { start, goes_first, opponent }
    }

    /// Asks which game of a file to go on with.
    pub fn games(file: GameFile<G>) -> Self {
        let words = |game: Record<G>| format!("{}. {}", game.names.join(" – "), game.status());
        let lines = file.games().take(MOST_LISTED).map(|game| game.map(words)).collect();
        Self::Games(file, lines)
    }

    /// Returns whether it is done.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        glance: &Glance<G>,
        commands: &mut Vec<Command<G>>,
    ) -> bool {
        let answers = match self {
            Self::NewGame { start, goes_first, opponent } => {
                ui.heading("New game");
                Grid::new("new game").num_columns(2).show(ui, |ui| {
                    dialog::opponent(
                        ui,
                        opponent,
                        glance.opponents.to_vec(),
                        PlayerSpec::to_string,
                    );
                    one_of(ui, "You move", goes_first, &[(true, "First"), (false, "Second")]);
                    if !G::variants().is_empty() {
                        ui.weak("Rules");
                        ui.horizontal_wrapped(|ui| {
                            for (name, variant) in G::variants() {
                                ui.selectable_value(start, variant, name);
                            }
                        });
                    }
                });
                let person = if *goes_first { start.to_move() } else { start.to_move().other() };
                let command = Command::Start(Record::new(start.clone()), person, opponent.clone());
                vec![("Start", Some(command)), ("Cancel", None)]
            }
            Self::Open(picker) => {
                ui.heading("Open a game");
                return picker.show(ui, commands, Command::Open);
            }
            Self::Games(file, lines) => {
                ui.heading("Choose a game");
                if let Some(game) =
                    choose(ui, lines).and_then(|number| file.games().nth(number)?.ok())
                {
                    commands.push(resumption(game, glance.controller, glance.opponents));
                    return true;
                }
                vec![("Cancel", None)]
            }
            Self::Save(picker) => {
                ui.heading("Save the game");
                return picker.show(ui, commands, Command::SaveAs);
            }
            Self::Weights(picker) => {
                ui.heading("Play against your own network");
                return picker.show(ui, commands, Command::LoadWeights);
            }
            Self::Resign => {
                ui.heading("Give up the game?");
                vec![("Play on", None), ("Resign", Some(Command::Game(GameCommand::Resign)))]
            }
            Self::Settings => {
                let changed = dialog::settings(ui, glance.preferences, |_, _| ());
                commands.extend(changed.map(Command::Change));
                vec![("Close", None)]
            }
            Self::Help => {
                dialog::help(ui, &HELP);
                vec![("Close", None)]
            }
            Self::Trouble(words) => {
                dialog::trouble(ui, words);
                vec![("Go on", None)]
            }
        };
        dialog::answers(ui, answers, commands)
    }
}

/// Lists games, and gives the place of one that has been clicked.
fn choose(ui: &mut Ui, lines: &[Result<String, NotationError>]) -> Option<usize> {
    if lines.len() == MOST_LISTED {
        ui.weak(format!("Only the first {MOST_LISTED} are listed."));
    }
    let list = ScrollArea::both().max_height(280.0).auto_shrink(false);
    let shown = list.show_rows(ui, ui.spacing().interact_size.y, lines.len(), |ui, rows| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let is_clicked = |&place: &usize| {
            let numbered = |words: &String| format!("{}. {words}", place + 1);
            let words = lines[place].as_ref().map_or_else(ToString::to_string, numbered);
            ui.add_enabled(lines[place].is_ok(), Button::selectable(false, words)).clicked()
        };
        rows.filter(is_clicked).last()
    });
    shown.inner
}

/// Goes on with a game against its own opponent if that is on offer, and else against the present one.
pub fn resumption<G: Equipment>(
    game: Record<G>,
    controller: &Controller<G>,
    offered: &[PlayerSpec],
) -> Command<G> {
    let Some((colour, _)) = Sitting::opponent_in(&game) else {
        let first = game.start().to_move();
        return Command::Start(game, first, None);
    };
    let present = controller.opponent().or(offered.first()).cloned();
    let opponent = Sitting::opponent_among(&game, offered).or(present);
    Command::Start(game, colour.other(), opponent)
}
