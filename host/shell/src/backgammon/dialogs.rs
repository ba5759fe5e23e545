//! Questions that have to be answered before play goes on.

use std::path::PathBuf;

use egui::{ComboBox, Context, Grid, Key, Slider, TextEdit, Ui};
use sheshbesh_engine::backgammon::{LONGEST_MATCH, Win};
use sheshbesh_play::backgammon::game::{Action, DiceSource, FairDice, Rules, Session};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::backgammon::study::Review;

use super::game::{Command, Game};
use crate::Quality;
use crate::file_picker::FilePicker;
use crate::settings::{Colours, Speed};

const HELP: [(&str, &str); 8] = [
    ("Move", "Drag a checker, or click it and then its target"),
    ("Roll, end the turn", "Click the dice or the middle of the board, or Enter"),
    ("Double", "Click the cube, or D"),
    ("Move by keys", "Arrows choose and Space lifts and sets down; or M to type"),
    ("Turn the board", "Drag with the right button, or Shift and the arrows"),
    ("Zoom", "The wheel, or + and -"),
    ("Home view, from above", "Home, V"),
    ("In a dialog", "Tab goes round, Space chooses, Esc leaves"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileFor {
    Opening,
    Saving,
    Report,
    Weights,
}

pub struct NewGame {
    rules: Rules,
    opponent: Option<Level>,
    names: [String; 2],
    real_dice: bool,
    has_guest: bool,
}

pub enum Dialog {
    NewGame(NewGame),
    Double,
    Resign,
    Tutor(Option<Action>, Review),
    Position(String),
    /// With whether the seed has been asked for.
    Dice(bool),
    Settings,
    File(FileFor, FilePicker),
    Replace(FileFor, PathBuf),
    Help,
    Trouble(String),
}

impl Dialog {
    /// Offers the terms of the present game again.
    pub fn new_game(game: &Game) -> Self {
        let (mut names, real_dice) =
            (game.session.record().names().clone(), *game.session.dice() == DiceSource::Typed);
        if game.opponent.is_some() {
            names[0] = "Guest".into();
        }
        Self::NewGame(NewGame {
            rules: game.now().rules(),
            opponent: game.opponent,
            names,
            real_dice,
            has_guest: game.has_guest(),
        })
    }

    pub fn file(purpose: FileFor) -> Self {
        Self::File(
            purpose,
            match purpose {
                FileFor::Opening => FilePicker::new("", &[".mat", ".sgf", ".txt", ".json"]),
                FileFor::Saving => FilePicker::new("match.mat", &[".mat", ".json"]),
                FileFor::Report => FilePicker::new("match.html", &[".html"]),
                FileFor::Weights => FilePicker::new("", &[".sbw", ".safetensors"]),
            },
        )
    }

    /// Shows the dialog, and returns it unless it has been closed.
    pub fn show(
        mut self,
        game: &Game,
        context: &Context,
        commands: &mut Vec<Command>,
    ) -> Option<Self> {
        let closed = crate::bars::dialog(context, |ui| self.contents(game, ui, commands));
        (!closed).then_some(self)
    }

    /// Returns whether the dialog is finished.
    fn contents(&mut self, game: &Game, ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
        let choices: Vec<(&str, Option<Command>)> = match self {
            Self::NewGame(form) => {
                form.show(ui);
                vec![("Start", form.command()), ("Cancel", None)]
            }
            Self::Double => {
                ui.heading(format!("Double to {}?", 2 * game.now().cube()));
                vec![("Double", Some(Command::Attempt(Action::Double))), ("Cancel", None)]
            }
            Self::Resign => {
                ui.heading("Give up the game?");
                let wins = [
                    ("A single game", Win::Single),
                    ("A gammon", Win::Gammon),
                    ("A backgammon", Win::Backgammon),
                ];
                [("Play on", None)]
                    .into_iter()
                    .chain(wins.map(|(words, win)| (words, Some(Command::Resign(win)))))
                    .collect()
            }
            Self::Tutor(action, review) => {
                ui.heading("That would be a blunder");
                ui.label(format!("Choosing {} loses {:.3} of equity.", review.made, review.loss));
                vec![
                    ("Think again", None),
                    ("Hint", Some(Command::Hint)),
                    ("Go ahead", Some(Command::Insist(*action))),
                ]
            }
            Self::Position(text) => {
                ui.heading("Set up a position");
                let field = ui.add(
                    TextEdit::singleline(text)
                        .hint_text("An XGID or a GNUbg ID")
                        .desired_width(f32::INFINITY),
                );
                if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                    commands.push(Command::Paste(text.clone()));
                    return true;
                } else if ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
                vec![
                    ("Start a new game there", Some(Command::Paste(text.clone()))),
                    ("Cancel", None),
                ]
            }
            Self::Dice(revealed) => {
                show_dice(ui, game, revealed);
                vec![("Close", None)]
            }
            Self::Settings => {
                commands.extend(show_settings(ui, game));
                vec![("Close", None)]
            }
            Self::File(purpose, picker) => {
                let (title, verb) = match purpose {
                    FileFor::Opening => ("Study a match, or go on with a saved game", "Open"),
                    FileFor::Saving => {
                        ("Save as .mat to share, or as .json to go on later", "Save")
                    }
                    FileFor::Report => ("Save the analysis as a web page", "Save"),
                    FileFor::Weights => ("Play against your own network", "Load"),
                };
                ui.heading(title);
                if *purpose == FileFor::Opening && ui.button("Your earlier games").clicked() {
                    picker.enter(&game.shelf.0);
                }
                return picker
                    .show(ui, verb)
                    .map(|file| commands.push(Command::File(*purpose, file, false)))
                    .is_some();
            }
            Self::Replace(purpose, file) => {
                ui.label(format!("{} exists already.", file.display()));
                vec![
                    ("Keep it", None),
                    ("Replace it", Some(Command::File(*purpose, file.clone(), true))),
                ]
            }
            Self::Help => {
                ui.heading("Pointer and keys");
                Grid::new("help").show(ui, |ui| {
                    HELP.iter().for_each(|(what, how)| row(ui, what, |ui| ui.label(*how)))
                });
                vec![("Close", None)]
            }
            Self::Trouble(text) => {
                ui.heading("Something went wrong");
                ui.label(text.as_str());
                vec![("Go on", None)]
            }
        };
        ui.add_space(8.0);
        let answer = ui.horizontal(|ui| {
            let clicks: Vec<_> = choices.iter().map(|(words, _)| ui.button(*words)).collect();
            if ui.memory(|memory| memory.focused().is_none()) {
                clicks[0].request_focus();
            }
            choices
                .into_iter()
                .zip(clicks)
                .find(|(_, click)| click.clicked())
                .map(|((_, command), _)| command)
        });
        answer.inner.map(|command| commands.extend(command)).is_some()
    }
}

fn row<T>(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui) -> T) {
    ui.weak(title);
    ui.horizontal(contents);
    ui.end_row();
}

fn one_of<T: PartialEq + Copy>(ui: &mut Ui, title: &str, value: &mut T, options: &[(T, &str)]) {
    row(ui, title, |ui| {
        options.iter().for_each(|&(option, words)| _ = ui.selectable_value(value, option, words))
    });
}

impl NewGame {
    fn show(&mut self, ui: &mut Ui) {
        let has_guest = self.has_guest;
        ui.heading("New game");
        Grid::new("new game").show(ui, |ui| {
            row(ui, "Opponent", |ui| {
                let words = |opponent: Option<Level>| {
                    let name = |level: Level| {
                        if has_guest { "the device".into() } else { level.to_string() }
                    };
                    opponent.map_or("another person".into(), name)
                };
                let levels = if has_guest { &[Level::USUAL][..] } else { &Level::ALL };
                ComboBox::from_id_salt("opponent")
                    .height(400.0)
                    .width(150.0)
                    .selected_text(words(self.opponent))
                    .show_ui(ui, |ui| {
                        for opponent in levels.iter().copied().map(Some).chain([None]) {
                            ui.selectable_value(&mut self.opponent, opponent, words(opponent));
                        }
                    });
            });
            row(ui, if self.opponent.is_some() { "Your name" } else { "Names" }, |ui| {
                for name in
                    self.names.iter_mut().rev().take(if self.opponent.is_some() { 1 } else { 2 })
                {
                    ui.add_sized([150.0, 22.0], TextEdit::singleline(name).char_limit(24));
                }
            });
            let mut is_match = self.rules.is_match();
            one_of(ui, "Play", &mut is_match, &[(true, "A match"), (false, "For money")]);
            if is_match != self.rules.is_match() {
                self.rules.length = if is_match { 5 } else { 0 };
            }
            if is_match {
                row(ui, "Points", |ui| {
                    ui.add(Slider::new(&mut self.rules.length, 1..=LONGEST_MATCH.into()))
                });
            } else {
                row(ui, "Rules", |ui| {
                    [
                        ui.checkbox(&mut self.rules.jacoby, "Jacoby"),
                        ui.checkbox(&mut self.rules.beavers, "Beavers"),
                    ]
                });
            }
            row(ui, "", |ui| ui.checkbox(&mut self.rules.cube, "Doubling cube"));
            one_of(
                ui,
                "Dice",
                &mut self.real_dice,
                &[(false, "Thrown here"), (true, "Real, typed in")],
            );
        });
    }

    fn command(&self) -> Option<Command> {
        let dice = if self.real_dice { DiceSource::Typed } else { DiceSource::secret().ok()? };
        let far = match (self.opponent, self.names[0].as_str()) {
            (Some(_), _) if self.has_guest => "device",
            (Some(_), _) => "sheshbesh",
            (None, name) => name,
        };
        Some(Command::Start(
            Session::new([far.into(), self.names[1].clone()], self.rules, dice).into(),
            self.opponent,
        ))
    }
}

fn show_settings(ui: &mut Ui, game: &Game) -> Option<Command> {
    let mut settings = game.settings.clone();
    ui.heading("Settings");
    Grid::new("settings").show(ui, |ui| {
        one_of(
            ui,
            "Animation",
            &mut settings.speed,
            &[
                (Speed::Slow, "Slow"),
                (Speed::Normal, "Normal"),
                (Speed::Fast, "Fast"),
                (Speed::Instant, "None"),
            ],
        );
        one_of(
            ui,
            "Home board",
            &mut settings.mirrored,
            &[(false, "On the right"), (true, "On the left")],
        );
        one_of(
            ui,
            "Board",
            &mut settings.colours,
            &[(Colours::Green, "Green"), (Colours::Blue, "Blue"), (Colours::Maple, "Maple")],
        );
        one_of(
            ui,
            "Your checkers",
            &mut settings.dark_checkers,
            &[(false, "Light"), (true, "Dark")],
        );
        one_of(
            ui,
            "Picture",
            &mut settings.quality,
            &[(Quality::High, "Fine"), (Quality::Low, "Quick")],
        );
        row(ui, "Tutor", |ui| ui.checkbox(&mut settings.tutor, "Warn before a blunder"));
        let own = settings
            .weights
            .as_ref()
            .and_then(|file| file.file_name())
            .map(|name| name.display().to_string());
        row(ui, "Opponent's network", |ui| {
            ui.label(own.as_deref().unwrap_or("Built in"));
            settings.weights.take_if(|_| ui.button("Use the built-in one").clicked());
        });
    });
    ui.small(format!("Drawn with {}.", game.renderer));
    (settings != game.settings).then_some(Command::Change(settings))
}

fn show_dice(ui: &mut Ui, game: &Game, revealed: &mut bool) {
    ui.heading("The dice");
    let DiceSource::Seed(seed) = game.session.dice() else {
        ui.label("This game is played with your own dice.");
        return;
    };
    ui.label("Every roll was fixed before the first move by a secret seed, which the opponent never sees. Its SHA-256 is:");
    ui.add(
        TextEdit::singleline(&mut FairDice(seed).commitment().as_str())
            .font(egui::TextStyle::Small)
            .desired_width(f32::INFINITY),
    );
    if *revealed || game.now().match_winner().is_some() {
        ui.label("This command lists the rolls, and gives the same SHA-256:");
        ui.add(
            TextEdit::singleline(&mut format!("sheshbesh dice {seed}").as_str())
                .desired_width(f32::INFINITY),
        );
    } else {
        *revealed = ui.button("Show the seed now, and with it the rolls to come").clicked();
    }
}
