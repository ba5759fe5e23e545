//! Questions that have to be answered before play goes on.

use egui::{Button, ScrollArea, Ui};
use sheshbesh_play::internal::strategy::{Controller, PlayerSpec, Sitting};
use sheshbesh_play::strategy::{GameFile, NotationError, Record};

use super::command::{Command, GameCommand, Question};
use super::equipment::Equipment;
use super::glance::Glance;
use super::labels;
use crate::controls::dialog::{self, one_of};
use crate::controls::{FilePicker, bars, pages, sheet};
use crate::settings::Preferences;
use crate::words::{say, t};

/// Of a file's games; the window waits while they are replayed.
const MOST_LISTED: usize = 5000;

pub enum Dialog<G: Equipment> {
    NewGame {
        start: G,
        goes_first: bool,
        opponent: Option<PlayerSpec>,
        is_showing_rules: bool,
    },
    Open(FilePicker),
    /// With a line for each game: its players and result, or what is wrong with it.
    Games(GameFile<G>, Vec<Result<String, NotationError>>),
    Save(FilePicker),
    Weights(FilePicker),
    Resign,
    Settings,
    Help,
    Rules,
    About,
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
            Question::Rules => Self::Rules,
            Question::About => Self::About,
        }
    }

    /// Offers the terms of the present game again.
    fn new_game(controller: &Controller<G>) -> Self {
        let mut starts = G::variants().into_iter().map(|(_, start)| start);
        let start = starts.find(|start| start == controller.record().start()).unwrap_or_default();
        let opponent = controller.opponent().cloned();
        let goes_first = opponent.is_none() || controller.sitting().person() == start.to_move();
        Self::NewGame { start, goes_first, opponent, is_showing_rules: false }
    }

    /// Asks which game of a file to go on with.
    pub fn games(file: GameFile<G>) -> Self {
        let words =
            |game: Record<G>| format!("{}. {}", game.names.join(" – "), labels::status(&game));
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
            Self::NewGame { is_showing_rules: is_showing @ true, .. } => {
                pages::rules(ui, bars::game_name(G::NAME), G::rules());
                *is_showing = !dialog::answers(ui, vec![(t("back"), None)], commands);
                return false;
            }
            Self::NewGame { start, goes_first, opponent, is_showing_rules } => {
                ui.horizontal(|ui| {
                    ui.heading(t("new-game"));
                    *is_showing_rules = ui.link(t("how-is-it-played")).clicked();
                });
                dialog::form(ui, |ui| {
                    sheet::compact(ui);
                    ui.label(G::goal());
                    dialog::opponent(ui, opponent, glance.opponents.to_vec(), labels::opponent);
                    one_of(
                        ui,
                        t("you-move"),
                        goes_first,
                        &[(true, t("first")), (false, t("second"))],
                    );
                    let variants: Vec<_> =
                        G::variants().into_iter().map(|(name, start)| (start, name)).collect();
                    if !variants.is_empty() {
                        one_of(ui, t("rules"), start, &variants);
                    }
                });
                let person = if *goes_first { start.to_move() } else { start.to_move().other() };
                let command = Command::Start(Record::new(start.clone()), person, opponent.clone());
                vec![(t("start"), Some(command)), (t("cancel"), None)]
            }
            Self::Open(picker) => {
                ui.heading(t("open-a-game"));
                return picker.show(ui, commands, Command::Open);
            }
            Self::Games(file, lines) => {
                ui.heading(t("choose-a-game"));
                if let Some(game) =
                    choose(ui, lines).and_then(|number| file.games().nth(number)?.ok())
                {
                    commands.push(resumption(game, glance.controller, glance.opponents));
                    return true;
                }
                vec![(t("cancel"), None)]
            }
            Self::Save(picker) => {
                ui.heading(t("save-the-game"));
                return picker.show(ui, commands, Command::SaveAs);
            }
            Self::Weights(picker) => {
                ui.heading(t("play-against-your-own-network"));
                return picker.show(ui, commands, Command::LoadWeights);
            }
            Self::Resign => {
                ui.heading(t("give-up-the-game"));
                vec![(t("play-on"), None), (t("resign"), Some(Command::Game(GameCommand::Resign)))]
            }
            Self::Settings => {
                let changed = pages::settings(ui, glance.preferences, |_, _| ());
                commands.extend(changed.map(Command::Change));
                vec![(t("close"), None)]
            }
            Self::Help => {
                let own = [
                    (t("move"), t("click-a-piece-and-then")),
                    (t("move-by-keys"), t("m-and-then-type-each")),
                    (t("go-through-the-game"), t("left-and-right-and-esc")),
                ];
                pages::help(ui, &own);
                vec![(t("close"), None)]
            }
            Self::Rules => {
                pages::rules(ui, bars::game_name(G::NAME), G::rules());
                vec![(t("close"), None)]
            }
            Self::About => {
                pages::about(ui);
                vec![(t("close"), None)]
            }
            Self::Trouble(words) => {
                dialog::trouble(ui, words);
                vec![(t("go-on"), None)]
            }
        };
        dialog::answers(ui, answers, commands)
    }
}

/// Lists games, and gives the place of one that has been clicked.
fn choose(ui: &mut Ui, lines: &[Result<String, NotationError>]) -> Option<usize> {
    if lines.len() == MOST_LISTED {
        ui.weak(say!("only-the-first-are-listed", most_listed = MOST_LISTED));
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
