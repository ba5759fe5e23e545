//! Questions that have to be answered before play goes on.

mod games;
mod new_game;
mod progress;
mod rules;

use std::path::PathBuf;

use egui::{TextEdit, Ui};
use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::{Action, DiceSource, FairDice};
use sheshbesh_play::backgammon::study::{Decision, Grade};
use sheshbesh_play::internal::backgammon::{Controller, MATCH_EXTENSIONS};

use super::command::{Command, FileFor, GameCommand, Question, Use};
use super::errands::{Candidate, Errand};
use super::glance::Glance;
use super::labels;
use crate::controls::dialog::{self, one_of, row};
use crate::controls::{FilePicker, keys, pages};
use crate::settings::{Colours, Settings};
pub use games::GameList;
use new_game::NewGame;

use crate::words::{say, t};
pub use progress::ProgressPage;

/// Of the progress page and of the list of games.
const WIDE: f32 = 740.0;
const MIDDLING: f32 = 600.0;

pub enum Dialog {
    NewGame(NewGame),
    Double,
    Resign,
    /// A mistake, and the equity that it loses.
    Tutor(Decision, f64),
    Position(String),
    /// With whether the seed has been asked for.
    Dice(bool),
    Settings,
    File(FileFor, FilePicker),
    Help,
    Rules,
    About,
    Trouble(String),
    /// A heading, and lines under it.
    Report(String, Vec<String>),
    Games(GameList),
    Progress(ProgressPage),
    /// Files for the history, and the names in them.
    Players(Vec<PathBuf>, Vec<Candidate>),
}

impl Dialog {
    pub fn of(question: Question, controller: &Controller, settings: &Settings) -> Self {
        match question {
            Question::NewGame => Self::NewGame(NewGame::like(controller, settings)),
            Question::Double => Self::Double,
            Question::Resign => Self::Resign,
            Question::Position(text) => Self::Position(text),
            Question::Dice => Self::Dice(false),
            Question::Settings => Self::Settings,
            Question::File(purpose) => Self::File(purpose, picker(purpose)),
            Question::Help => Self::Help,
            Question::Rules => Self::Rules,
            Question::About => Self::About,
        }
    }

    pub fn width(&self) -> f32 {
        match self {
            Self::Progress(_) => WIDE,
            Self::Games(_) => MIDDLING,
            _ => dialog::USUAL_WIDTH,
        }
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, glance: &Glance, commands: &mut Vec<Command>) -> bool {
        let choices: Vec<(&str, Option<Command>)> = match self {
            Self::NewGame(form) => return form.show(ui, commands),
            Self::Double => {
                ui.heading(say!(
                    "double-to",
                    cube = 2 * glance.shown().map_or(1, |now| now.cube())
                ));
                vec![(t("double"), Some(Command::act(Action::Double))), (t("cancel"), None)]
            }
            Self::Resign => {
                ui.heading(t("give-up-the-game"));
                let resign = |win| Some(Command::Game(GameCommand::Resign(win)));
                let rules = glance.controller.now().rules();
                let wins = [
                    (t("a-single-game"), Win::Single),
                    (t("a-gammon"), Win::Gammon),
                    (t("a-backgammon"), Win::Backgammon),
                ];
                let wins = wins.into_iter().filter(|&(_, win)| rules.counted(win) == win);
                [(t("play-on"), None)]
                    .into_iter()
                    .chain(wins.map(|(words, win)| (words, resign(win))))
                    .collect()
            }
            Self::Tutor(decision, loss) => {
                ui.heading(say!("the-tutor-says", grade = labels::grade(*loss)));
                ui.label(say!(
                    "choosing-loses-of-equity",
                    choice = labels::decision(*decision),
                    loss = format!("{loss:.3}")
                ));
                vec![
                    (t("think-again"), None),
                    (t("hint"), Some(Command::Use(Use::Hint))),
                    (t("go-ahead"), Some(Command::Game(GameCommand::Insist(*decision)))),
                ]
            }
            Self::Position(text) => {
                ui.heading(t("position-from-id"));
                let field = TextEdit::singleline(text).hint_text(t("an-xgid-or-a-gnubg"));
                if keys::field(ui, field.desired_width(f32::INFINITY)) {
                    commands.push(Command::SetUp(text.clone(), Use::Hint));
                    return true;
                }
                vec![
                    (t("study-it"), Some(Command::SetUp(text.clone(), Use::Hint))),
                    (t("change-it"), Some(Command::SetUp(text.clone(), Use::Edit))),
                    (t("start-a-new-game-there"), Some(Command::SetUp(text.clone(), Use::Play))),
                    (t("cancel"), None),
                ]
            }
            Self::Dice(revealed) => {
                show_dice(ui, glance.controller, revealed);
                vec![(t("close"), None)]
            }
            Self::Settings => {
                let changed = pages::settings(ui, glance.preferences, own_settings);
                commands.extend(changed.map(Command::Change));
                vec![(t("close"), None)]
            }
            Self::File(purpose, picker) => {
                ui.heading(match purpose {
                    FileFor::Opening => t("study-a-match-or-go"),
                    FileFor::History => t("add-a-match-or-a"),
                    FileFor::Picture => t("save-the-position-as-a"),
                    FileFor::Saving => t("save-as-mat-to-share"),
                    FileFor::Report => t("save-the-analysis-as-a"),
                    FileFor::Weights => t("play-against-your-own-network"),
                });
                return picker.show(ui, commands, |file| Command::File(*purpose, file));
            }
            Self::Help => {
                show_help(ui);
                vec![(t("close"), None)]
            }
            Self::Rules => {
                rules::show(ui, glance.controller.now().rules().variant);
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
            Self::Report(heading, lines) => {
                ui.heading(&*heading);
                dialog::form(ui, |ui| _ = ui.label(lines.join("\n")));
                vec![(t("go-on"), None)]
            }
            Self::Games(list) => return list.show(ui, commands),
            Self::Progress(page) => return page.show(ui, commands),
            Self::Players(files, players) => {
                vec![
                    (t("add-the-matches"), Some(choose_names(ui, files, players))),
                    (t("cancel"), None),
                ]
            }
        };
        dialog::answers(ui, choices, commands)
    }
}

fn show_help(ui: &mut Ui) {
    let own = [
        (t("move"), t("click-a-checker-to-play")),
        (t("make-a-point-bear-off"), t("click-the-point-or-the")),
        (t("roll-end-the-turn"), t("click-the-dice-or-the")),
        (t("double"), t("click-the-cube-or-d")),
        (t("move-by-keys"), t("arrows-choose-and-space-lifts")),
        (t("in-a-list-of-plays"), t("z-shows-the-next-and")),
        (t("in-a-review"), t("left-and-right-step-up")),
    ];
    pages::help(ui, &own);
}

fn choose_names(ui: &mut Ui, files: &[PathBuf], players: &mut [Candidate]) -> Command {
    ui.heading(t("which-of-these-are-you"));
    for Candidate { name, matches, is_own } in &mut *players {
        ui.checkbox(is_own, say!("name-in-matches", name = name, matches = matches));
    }
    let own = players.iter().filter(|player| player.is_own);
    Command::Errand(Errand::Import(files.to_vec(), own.map(|player| player.name.clone()).collect()))
}

fn picker(purpose: FileFor) -> FilePicker {
    match purpose {
        FileFor::Opening => FilePicker::opening(MATCH_EXTENSIONS, None),
        FileFor::History => FilePicker::gathering(MATCH_EXTENSIONS),
        FileFor::Picture => FilePicker::saving("position.png", &["png"]),
        FileFor::Saving => FilePicker::saving("match.mat", &["mat", "json"]),
        FileFor::Report => FilePicker::saving("match.html", &["html"]),
        FileFor::Weights => FilePicker::weights(),
    }
}

fn own_settings(ui: &mut Ui, settings: &mut Settings) {
    let boards =
        [(Colours::Green, t("green")), (Colours::Blue, t("blue")), (Colours::Maple, t("maple"))];
    one_of(
        ui,
        t("home-board"),
        &mut settings.mirrored,
        &[(false, t("on-the-right")), (true, t("on-the-left"))],
    );
    one_of(ui, t("board"), &mut settings.colours, &boards);
    one_of(
        ui,
        t("your-checkers"),
        &mut settings.dark_checkers,
        &[(false, t("light")), (true, t("dark"))],
    );
    row(ui, t("tutor"), |ui| ui.checkbox(&mut settings.tutor, t("warn-before-a-mistake")));
    row(ui, t("that-loses-at-least"), |ui| {
        let [doubtful, error, blunder] = Grade::ALL.map(Grade::least_loss);
        for loss in [doubtful / 2.0, doubtful, error, blunder, 2.0 * blunder] {
            if ui.selectable_label(settings.tutor_threshold() == loss, loss.to_string()).clicked() {
                settings.tutor_threshold = Some(loss);
            }
        }
    });
    row(ui, t("opponents-network"), |ui| {
        let own = settings.weights.as_ref().and_then(|file| file.file_name());
        ui.label(own.map_or(t("built-in").into(), |name| name.display().to_string()));
        if settings.weights.is_some() && ui.button(t("use-the-built-in-one")).clicked() {
            settings.weights = None;
        }
    });
}

fn show_dice(ui: &mut Ui, controller: &Controller, revealed: &mut bool) {
    ui.heading(t("the-dice"));
    let DiceSource::Seed(seed) = controller.session().dice() else {
        ui.label(t("this-game-is-played-with"));
        return;
    };
    ui.label(t("dice-commitment"));
    ui.add(
        TextEdit::singleline(&mut FairDice(seed).commitment().as_str())
            .font(egui::TextStyle::Small)
            .desired_width(f32::INFINITY),
    );
    if *revealed || controller.now().match_winner().is_some() {
        ui.label(t("this-command-lists-the-rolls"));
        ui.add(
            TextEdit::singleline(&mut format!("sheshbesh dice {seed}").as_str())
                .desired_width(f32::INFINITY),
        );
    } else {
        *revealed = ui.button(t("show-the-seed-now-and")).clicked();
    }
}
