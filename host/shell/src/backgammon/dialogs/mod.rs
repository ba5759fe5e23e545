//! Questions that have to be answered before play goes on.

mod games;
mod new_game;
mod progress;

use std::path::PathBuf;

use egui::{ScrollArea, TextEdit, Ui};
use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::{Action, DiceSource, FairDice};
use sheshbesh_play::backgammon::study::{Decision, Grade};
use sheshbesh_play::internal::backgammon::{Controller, MATCH_EXTENSIONS, mistake_label};

use super::command::{Command, FileFor, GameCommand, Question, Use};
use super::errands::{Candidate, Errand};
use super::glance::Glance;
use crate::controls::dialog::{self, one_of, row};
use crate::controls::{FilePicker, keys};
use crate::settings::{Colours, Settings};
pub use games::GameList;
use new_game::NewGame;
pub use new_game::USUAL_LENGTH;
pub use progress::ProgressPage;

const HELP: [(&str, &str); 7] = [
    ("Move", "Drag a checker, or click it and then its target"),
    ("Roll, end the turn", "Click the dice or the middle of the board, or Enter"),
    ("Double", "Click the cube, or D"),
    ("Move by keys", "Arrows choose and Space lifts and sets down; or M to type"),
    ("In a list of plays", "Z shows the next, and 1 to 9 tick for a rollout; Y turns the tabs"),
    ("In a review", "Left and Right step, Up and Down go by mistakes, PgUp and PgDn by games"),
    ("Any other control", "Tab goes round, and Space presses"),
];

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
    Trouble(String),
    /// A heading, and lines under it.
    Report(String, Vec<String>),
    Games(GameList),
    Progress(ProgressPage),
    /// Files for the history, and the names in them.
    Players(Vec<PathBuf>, Vec<Candidate>),
}

impl Dialog {
    pub fn of(question: Question, controller: &Controller) -> Self {
        match question {
            Question::NewGame => Self::NewGame(NewGame::like(controller)),
            Question::Double => Self::Double,
            Question::Resign => Self::Resign,
            Question::Position(text) => Self::Position(text),
            Question::Dice => Self::Dice(false),
            Question::Settings => Self::Settings,
            Question::File(purpose) => Self::File(purpose, picker(purpose)),
            Question::Help => Self::Help,
        }
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, glance: &Glance, commands: &mut Vec<Command>) -> bool {
        let choices: Vec<(&str, Option<Command>)> = match self {
            Self::NewGame(form) => {
                form.show(ui);
                vec![("Start", form.command()), ("Cancel", None)]
            }
            Self::Double => {
                ui.heading(format!(
                    "Double to {}?",
                    2 * glance.shown().map_or(1, |now| now.cube())
                ));
                vec![("Double", Some(Command::act(Action::Double))), ("Cancel", None)]
            }
            Self::Resign => {
                ui.heading("Give up the game?");
                let resign = |win| Some(Command::Game(GameCommand::Resign(win)));
                vec![
                    ("Play on", None),
                    ("A single game", resign(Win::Single)),
                    ("A gammon", resign(Win::Gammon)),
                    ("A backgammon", resign(Win::Backgammon)),
                ]
            }
            Self::Tutor(decision, loss) => {
                ui.heading(format!("That would be {}", mistake_label(*loss)));
                ui.label(format!("Choosing {decision} loses {loss:.3} of equity."));
                vec![
                    ("Think again", None),
                    ("Hint", Some(Command::Use(Use::Hint))),
                    ("Go ahead", Some(Command::Game(GameCommand::Insist(*decision)))),
                ]
            }
            Self::Position(text) => {
                ui.heading("A position from its ID");
                let field = TextEdit::singleline(text).hint_text("An XGID or a GNUbg ID");
                if keys::field(ui, field.desired_width(f32::INFINITY)) {
                    commands.push(Command::SetUp(text.clone(), Use::Hint));
                    return true;
                }
                vec![
                    ("Study it", Some(Command::SetUp(text.clone(), Use::Hint))),
                    ("Change it", Some(Command::SetUp(text.clone(), Use::Edit))),
                    ("Start a new game there", Some(Command::SetUp(text.clone(), Use::Play))),
                    ("Cancel", None),
                ]
            }
            Self::Dice(revealed) => {
                show_dice(ui, glance.controller, revealed);
                vec![("Close", None)]
            }
            Self::Settings => {
                let changed = dialog::settings(ui, glance.preferences, own_settings);
                commands.extend(changed.map(Command::Change));
                vec![("Close", None)]
            }
            Self::File(purpose, picker) => {
                ui.heading(match purpose {
                    FileFor::Opening => "Study a match, or go on with a saved game",
                    FileFor::History => "Add a match, or a folder of them, to your history",
                    FileFor::Picture => "Save the position as a picture",
                    FileFor::Saving => "Save as .mat to share, or as .json to go on later",
                    FileFor::Report => "Save the analysis as a web page",
                    FileFor::Weights => "Play against your own network",
                });
                return picker.show(ui, commands, |file| Command::File(*purpose, file));
            }
            Self::Help => {
                dialog::help(ui, &HELP);
                vec![("Close", None)]
            }
            Self::Trouble(words) => {
                dialog::trouble(ui, words);
                vec![("Go on", None)]
            }
            Self::Report(heading, lines) => {
                ui.heading(&*heading);
                ScrollArea::vertical().max_height(280.0).show(ui, |ui| ui.label(lines.join("\n")));
                vec![("Go on", None)]
            }
            Self::Games(list) => return list.show(ui, commands),
            Self::Progress(page) => return page.show(ui, commands),
            Self::Players(files, players) => {
                vec![("Add the matches", Some(choose_names(ui, files, players))), ("Cancel", None)]
            }
        };
        dialog::answers(ui, choices, commands)
    }
}

fn choose_names(ui: &mut Ui, files: &[PathBuf], players: &mut [Candidate]) -> Command {
    ui.heading("Which of these are you?");
    for Candidate { name, matches, is_own } in &mut *players {
        ui.checkbox(is_own, format!("{name}, in {matches}"));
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
    let boards = [(Colours::Green, "Green"), (Colours::Blue, "Blue"), (Colours::Maple, "Maple")];
    one_of(
        ui,
        "Home board",
        &mut settings.mirrored,
        &[(false, "On the right"), (true, "On the left")],
    );
    one_of(ui, "Board", &mut settings.colours, &boards);
    one_of(ui, "Your checkers", &mut settings.dark_checkers, &[(false, "Light"), (true, "Dark")]);
    row(ui, "Tutor", |ui| ui.checkbox(&mut settings.tutor, "Warn before a mistake"));
    row(ui, "That loses at least", |ui| {
        let [doubtful, error, blunder] = Grade::ALL.map(Grade::least_loss);
        for loss in [doubtful / 2.0, doubtful, error, blunder, 2.0 * blunder] {
            if ui.selectable_label(settings.tutor_threshold() == loss, loss.to_string()).clicked() {
                settings.tutor_threshold = Some(loss);
            }
        }
    });
    row(ui, "Opponent's network", |ui| {
        let own = settings.weights.as_ref().and_then(|file| file.file_name());
        ui.label(own.map_or("Built in".into(), |name| name.display().to_string()));
        settings.weights.take_if(|_| ui.button("Use the built-in one").clicked());
    });
}

fn show_dice(ui: &mut Ui, controller: &Controller, revealed: &mut bool) {
    ui.heading("The dice");
    let DiceSource::Seed(seed) = controller.session().dice() else {
        ui.label("This game is played with your own dice.");
        return;
    };
    ui.label("Every roll was fixed before the first move by a secret seed, which the opponent never sees. Its SHA-256 is:");
    ui.add(
        TextEdit::singleline(&mut FairDice(seed).commitment().as_str())
            .font(egui::TextStyle::Small)
            .desired_width(f32::INFINITY),
    );
    if *revealed || controller.now().match_winner().is_some() {
        ui.label("This command lists the rolls, and gives the same SHA-256:");
        ui.add(
            TextEdit::singleline(&mut format!("sheshbesh dice {seed}").as_str())
                .desired_width(f32::INFINITY),
        );
    } else {
        *revealed = ui.button("Show the seed now, and with it the rolls to come").clicked();
    }
}
