//! Questions that have to be answered before play goes on.

use egui::{Context, Grid, Slider, TextEdit, Ui};
use sheshbesh_engine::backgammon::{LONGEST_MATCH, Win};
use sheshbesh_play::backgammon::game::{Action, DiceSource, FairDice, Rules, Session, Sitting};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::backgammon::study::Review;

use super::table::{Command, Table};
use crate::controls::dialog::{self, one_of, row};
use crate::controls::{FilePicker, keys};
use crate::settings::{Colours, Settings};

const HELP: [(&str, &str); 4] = [
    ("Move", "Drag a checker, or click it and then its target"),
    ("Roll, end the turn", "Click the dice or the middle of the board, or Enter"),
    ("Double", "Click the cube, or D"),
    ("Move by keys", "Arrows choose and Space lifts and sets down; or M to type"),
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
    Help,
    Trouble(String),
}

impl Dialog {
    /// Offers the terms of the present game again.
    pub fn new_game(table: &Table) -> Self {
        let (mut names, real_dice) = (
            table.sitting.session.record().names().clone(),
            *table.sitting.session.dice() == DiceSource::Typed,
        );
        if table.sitting.opponent.is_some() {
            names[0] = "Guest".into();
        }
        Self::NewGame(NewGame {
            rules: table.now().rules(),
            opponent: table.sitting.opponent,
            names,
            real_dice,
            has_guest: table.has_guest(),
        })
    }

    pub fn opening(table: &Table) -> Self {
        let (shelf, kinds) = (Sitting::shelf(&table.folder), &["mat", "sgf", "txt", "json"]);
        Self::File(FileFor::Opening, FilePicker::opening(kinds, Some(&shelf.0)))
    }

    pub fn saving() -> Self {
        Self::File(FileFor::Saving, FilePicker::saving("match.mat", &["mat", "json"]))
    }

    pub fn report() -> Self {
        Self::File(FileFor::Report, FilePicker::saving("match.html", &["html"]))
    }

    pub fn weights() -> Self {
        Self::File(FileFor::Weights, FilePicker::weights())
    }

    /// Shows the dialog, and returns it unless it has been closed.
    pub fn show(
        mut self,
        table: &Table,
        context: &Context,
        commands: &mut Vec<Command>,
    ) -> Option<Self> {
        let closed = dialog::show(context, |ui| self.contents(table, ui, commands));
        (!closed).then_some(self)
    }

    /// Returns whether the dialog is finished.
    fn contents(&mut self, table: &Table, ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
        let choices: Vec<(&str, Option<Command>)> = match self {
            Self::NewGame(form) => {
                form.show(ui);
                vec![("Start", form.command()), ("Cancel", None)]
            }
            Self::Double => {
                ui.heading(format!("Double to {}?", 2 * table.now().cube()));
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
                let field = TextEdit::singleline(text).hint_text("An XGID or a GNUbg ID");
                if keys::field(ui, field.desired_width(f32::INFINITY)) {
                    commands.push(Command::Paste(text.clone()));
                    return true;
                }
                vec![
                    ("Start a new game there", Some(Command::Paste(text.clone()))),
                    ("Cancel", None),
                ]
            }
            Self::Dice(revealed) => {
                show_dice(ui, table, revealed);
                vec![("Close", None)]
            }
            Self::Settings => {
                let changed =
                    dialog::settings(ui, (&table.settings, &table.renderer), own_settings);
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

impl NewGame {
    fn show(&mut self, ui: &mut Ui) {
        let has_guest = self.has_guest;
        ui.heading("New game");
        Grid::new("new game").show(ui, |ui| {
            let levels = if has_guest { &[Level::USUAL][..] } else { Level::LADDER };
            let name =
                |level: &Level| if has_guest { "the device".into() } else { level.to_string() };
            dialog::opponent(ui, &mut self.opponent, levels.iter().copied(), name);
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

fn show_dice(ui: &mut Ui, table: &Table, revealed: &mut bool) {
    ui.heading("The dice");
    let DiceSource::Seed(seed) = table.sitting.session.dice() else {
        ui.label("This game is played with your own dice.");
        return;
    };
    ui.label("Every roll was fixed before the first move by a secret seed, which the opponent never sees. Its SHA-256 is:");
    ui.add(
        TextEdit::singleline(&mut FairDice(seed).commitment().as_str())
            .font(egui::TextStyle::Small)
            .desired_width(f32::INFINITY),
    );
    if *revealed || table.now().match_winner().is_some() {
        ui.label("This command lists the rolls, and gives the same SHA-256:");
        ui.add(
            TextEdit::singleline(&mut format!("sheshbesh dice {seed}").as_str())
                .desired_width(f32::INFINITY),
        );
    } else {
        *revealed = ui.button("Show the seed now, and with it the rolls to come").clicked();
    }
}
