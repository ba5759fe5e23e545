//! The form for the terms of a new game.

use egui::{Grid, Slider, TextEdit, Ui};
use sheshbesh_engine::backgammon::LONGEST_MATCH;
use sheshbesh_play::backgammon::game::{DiceSource, Rules, Session};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::internal::backgammon::Controller;

use super::super::command::{Command, GameCommand};
use crate::controls::dialog::{self, one_of, row};

pub const USUAL_LENGTH: u32 = 5;
const LONGEST_NAME: usize = 24;

pub struct NewGame {
    rules: Rules,
    opponent: Option<Level>,
    /// The far player's and the near one's.
    names: [String; 2],
    real_dice: bool,
    has_guest: bool,
}

impl NewGame {
    /// Offers the terms of the present game again.
    pub fn like(controller: &Controller) -> Self {
        let opponent = controller.sitting().opponent;
        let mut names = controller.session().record().names().clone();
        if opponent.is_some() {
            names[0] = "Guest".into();
        }
        Self {
            rules: controller.now().rules(),
            opponent,
            names,
            real_dice: controller.has_real_dice(),
            has_guest: controller.players.has_guest(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.heading("New game");
        Grid::new("new game").show(ui, |ui| {
            self.show_players(ui);
            self.show_rules(ui);
            let dice = [(false, "Thrown here"), (true, "Real, typed in")];
            one_of(ui, "Dice", &mut self.real_dice, &dice);
        });
    }

    fn show_players(&mut self, ui: &mut Ui) {
        let has_guest = self.has_guest;
        let levels = if has_guest { &[Level::USUAL][..] } else { Level::LADDER };
        let name = |level: &Level| if has_guest { "the device".into() } else { level.to_string() };
        dialog::opponent(ui, &mut self.opponent, levels.iter().copied(), name);
        let people = if self.opponent.is_some() { 1 } else { 2 };
        row(ui, if people == 1 { "Your name" } else { "Names" }, |ui| {
            for name in self.names.iter_mut().rev().take(people) {
                ui.add_sized([150.0, 22.0], TextEdit::singleline(name).char_limit(LONGEST_NAME));
            }
        });
    }

    fn show_rules(&mut self, ui: &mut Ui) {
        let mut is_match = self.rules.is_match();
        one_of(ui, "Play", &mut is_match, &[(true, "A match"), (false, "For money")]);
        if is_match != self.rules.is_match() {
            self.rules.length = if is_match { USUAL_LENGTH } else { 0 };
        }
        if is_match {
            let lengths = 1..=LONGEST_MATCH.into();
            row(ui, "Points", |ui| ui.add(Slider::new(&mut self.rules.length, lengths)));
        } else {
            row(ui, "Rules", |ui| {
                ui.checkbox(&mut self.rules.jacoby, "Jacoby");
                ui.checkbox(&mut self.rules.beavers, "Beavers");
            });
        }
        row(ui, "", |ui| ui.checkbox(&mut self.rules.cube, "Doubling cube"));
    }

    /// The command that starts such a game.
    pub fn command(&self) -> Option<Command> {
        let dice = if self.real_dice { DiceSource::Typed } else { DiceSource::secret().ok()? };
        let far = match self.opponent {
            Some(_) if self.has_guest => "device",
            Some(_) => "sheshbesh",
            None => &self.names[0],
        };
        let session = Session::new([far.into(), self.names[1].clone()], self.rules, dice);
        Some(Command::Game(GameCommand::Start(session.into(), self.opponent)))
    }
}
