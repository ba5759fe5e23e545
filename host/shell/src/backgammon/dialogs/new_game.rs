//! The form for the terms of a new game.

use std::time::Duration;

use egui::{DragValue, Slider, TextEdit, Ui};
use sheshbesh_engine::backgammon::LONGEST_MATCH;
use sheshbesh_play::backgammon::game::{DiceSource, Rules, Session, Variant};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::internal::backgammon::{Clock, Controller, USUAL_LENGTH};

use super::super::command::Command;
use super::super::labels;
use super::rules;
use crate::controls::dialog::{self, one_of, row};
use crate::controls::sheet;
use crate::settings::Settings;
use crate::words::t;

const LONGEST_NAME: usize = 24;

pub struct NewGame {
    rules: Rules,
    opponent: Option<Level>,
    /// The far player's and the near one's.
    names: [String; 2],
    real_dice: bool,
    has_guest: bool,
    tutor: bool,
    has_clock: bool,
    /// Minutes for each point of the match, and seconds of delay.
    times: [u64; 2],
    is_showing_rules: bool,
}

impl NewGame {
    /// Offers the terms of the present game again.
    pub fn like(controller: &Controller, settings: &Settings) -> Self {
        let opponent = controller.sitting().opponent;
        let mut names = controller.session().record().names().clone();
        if opponent.is_some() {
            names[0] = t("guest").into();
        }
        let mut rules = controller.now().rules();
        rules.cube |= rules.variant == Variant::Tavla;
        rules.crawford = true;
        // Only a position's ID sets one, and the form does not show it.
        rules.cube_limit = None;
        let [per_point, delay] = match controller.clock().map(Clock::terms) {
            Some([reserve, delay]) => [reserve / rules.length.max(1), delay],
            None => [Clock::USUAL_PER_POINT, Clock::USUAL_DELAY],
        };
        Self {
            rules,
            opponent,
            names,
            real_dice: controller.has_real_dice(),
            has_guest: controller.players.has_guest(),
            tutor: settings.tutor,
            has_clock: controller.clock().is_some(),
            times: [per_point.as_secs() / 60, delay.as_secs()],
            is_showing_rules: false,
        }
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
        if self.is_showing_rules {
            rules::show(ui, self.rules.variant);
            self.is_showing_rules = !dialog::answers(ui, vec![(t("back"), None)], commands);
            return false;
        }
        ui.horizontal(|ui| {
            ui.heading(t("new-game"));
            self.is_showing_rules = ui.link(t("how-is-it-played")).clicked();
        });
        dialog::form(ui, |ui| {
            sheet::compact(ui);
            self.show_players(ui);
            self.show_rules(ui);
            one_of(
                ui,
                t("dice"),
                &mut self.real_dice,
                &[(false, t("thrown-here")), (true, t("real-typed-in"))],
            );
            row(ui, t("tutor"), |ui| ui.checkbox(&mut self.tutor, t("warn-before-a-mistake")));
        });
        dialog::answers(ui, vec![(t("start"), self.command()), (t("cancel"), None)], commands)
    }

    fn show_players(&mut self, ui: &mut Ui) {
        let has_guest = self.has_guest;
        let levels = if has_guest { &[Level::USUAL][..] } else { Level::LADDER };
        let describe = |&level: &Level| {
            if has_guest { [t("the-device"), ""] } else { labels::level(level) }.map(String::from)
        };
        dialog::opponent(ui, &mut self.opponent, levels.iter().copied(), describe);
        let people = if self.opponent.is_some() { 1 } else { 2 };
        row(ui, if people == 1 { t("your-name") } else { t("names") }, |ui| {
            for name in self.names.iter_mut().rev().take(people) {
                ui.add_sized([140.0, 22.0], TextEdit::singleline(name).char_limit(LONGEST_NAME));
            }
        });
    }

    fn show_rules(&mut self, ui: &mut Ui) {
        let variants: Vec<_> =
            Variant::ALL.iter().map(|&variant| (variant, labels::variant(variant))).collect();
        one_of(ui, t("game"), &mut self.rules.variant, &variants);
        let mut is_match = self.rules.is_match();
        one_of(
            ui,
            t("form-of-play"),
            &mut is_match,
            &[(true, t("a-match")), (false, t("for-money"))],
        );
        if is_match != self.rules.is_match() {
            self.rules.length = if is_match { USUAL_LENGTH } else { 0 };
        }
        if is_match {
            row(ui, t("points"), |ui| {
                ui.add(Slider::new(&mut self.rules.length, 1..=LONGEST_MATCH.into()))
            });
            row(ui, t("clock"), |ui| self.show_clock(ui));
        }
        if self.rules.variant != Variant::Tavla {
            row(ui, t("rules"), |ui| {
                ui.checkbox(&mut self.rules.cube, t("doubling-cube"));
                if !is_match && self.rules.cube {
                    ui.checkbox(&mut self.rules.jacoby, t("jacoby"));
                    ui.checkbox(&mut self.rules.beavers, t("beavers"));
                }
            });
        }
    }

    fn show_clock(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.has_clock, "");
        let [minutes, delay] = &mut self.times;
        ui.add_enabled_ui(self.has_clock, |ui| {
            ui.add(DragValue::new(minutes).range(1..=30).speed(0.05));
            ui.label(t("minutes-a-point"));
            ui.add(DragValue::new(delay).range(0..=120).speed(0.1));
            ui.label(t("seconds-of-delay"));
        });
    }

    /// The command that starts such a game.
    fn command(&self) -> Option<Command> {
        let dice = if self.real_dice { DiceSource::Typed } else { DiceSource::secret().ok()? };
        let far = match self.opponent {
            Some(_) if self.has_guest => "device",
            Some(_) => "sheshbesh",
            None => &self.names[0],
        };
        let [minutes, delay] = self.times;
        let clock = Clock::new(
            Duration::from_mins(minutes) * self.rules.length,
            Duration::from_secs(delay),
        );
        let session = Session::new([far.into(), self.names[1].clone()], self.rules, dice);
        Some(Command::Begin(
            session.with_clock(self.has_clock.then_some(clock)).into(),
            self.opponent,
            self.tutor,
        ))
    }
}
