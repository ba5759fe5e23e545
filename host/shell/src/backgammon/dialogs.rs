//! Questions that have to be answered before play goes on.

use egui::{TextEdit, Ui};
use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::{Action, DiceSource, FairDice};
use sheshbesh_play::backgammon::study::Decision;
use sheshbesh_play::internal::backgammon::{Controller, Sitting};

use super::command::{Command, FileFor, GameCommand, Question};
use super::glance::Glance;
use super::new_game::NewGame;
use crate::controls::dialog::{self, one_of, row};
use crate::controls::{FilePicker, keys};
use crate::settings::{Colours, Preferences, Settings};

const HELP: [(&str, &str); 4] = [
    ("Move", "Drag a checker, or click it and then its target"),
    ("Roll, end the turn", "Click the dice or the middle of the board, or Enter"),
    ("Double", "Click the cube, or D"),
    ("Move by keys", "Arrows choose and Space lifts and sets down; or M to type"),
];

pub enum Dialog {
    NewGame(NewGame),
    Double,
    Resign,
    /// A blunder, and the equity that it loses.
    Tutor(Decision, f64),
    Position(String),
    /// With whether the seed has been asked for.
    Dice(bool),
    Settings,
    File(FileFor, FilePicker),
    Help,
    Trouble(String),
}

impl Dialog {
    pub fn of(question: Question, controller: &Controller, preferences: &Preferences) -> Self {
        match question {
            Question::NewGame => Self::NewGame(NewGame::like(controller)),
            Question::Double => Self::Double,
            Question::Resign => Self::Resign,
            Question::Position(text) => Self::Position(text),
            Question::Dice => Self::Dice(false),
            Question::Settings => Self::Settings,
            Question::File(purpose) => Self::File(purpose, picker(purpose, preferences)),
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
                ui.heading(format!("Double to {}?", 2 * glance.controller.now().cube()));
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
                ui.heading("That would be a blunder");
                ui.label(format!("Choosing {decision} loses {loss:.3} of equity."));
                vec![
                    ("Think again", None),
                    ("Hint", Some(Command::Game(GameCommand::Hint))),
                    ("Go ahead", Some(Command::Game(GameCommand::Insist(*decision)))),
                ]
            }
            Self::Position(text) => {
                ui.heading("Set up a position");
                let field = TextEdit::singleline(text).hint_text("An XGID or a GNUbg ID");
                if keys::field(ui, field.desired_width(f32::INFINITY)) {
                    commands.push(Command::SetUp(text.clone()));
                    return true;
                }
                vec![
                    ("Start a new game there", Some(Command::SetUp(text.clone()))),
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
        };
        dialog::answers(ui, choices, commands)
    }
}

fn picker(purpose: FileFor, preferences: &Preferences) -> FilePicker {
    let shelf = Sitting::shelf(&preferences.folder);
    match purpose {
        FileFor::Opening => {
            FilePicker::opening(&["mat", "sgf", "txt", "xg", "xgp", "json"], Some(&shelf.0))
        }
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
    row(ui, "Tutor", |ui| ui.checkbox(&mut settings.tutor, "Warn before a blunder"));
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
