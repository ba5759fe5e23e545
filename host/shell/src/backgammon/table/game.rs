//! Commands to the game's controller, and its events.

use std::time::Instant;

use anyhow::{Result, bail};
use sheshbesh_play::backgammon::game::{DiceSource, Session, Situation};
use sheshbesh_play::internal::backgammon::Event;
use sheshbesh_play::internal::desk::{Attempt, Room};

use super::super::command::{DeskCommand, GameCommand};
use super::super::dialogs::Dialog;
use super::super::input::Input;
use super::super::layout::NEAR;
use super::super::staging;
use super::{Recording, Table};
use crate::controls::dialog;
use crate::jobs;
use crate::sound::Sound;
use crate::words::{say, t};

impl Table {
    /// Passes a command to the controller, or to the problem that is on the board instead.
    pub(super) fn send(&mut self, command: GameCommand) -> Result<()> {
        use GameCommand::{Decide, Insist, Move, Resign, Retype, Undo};
        if matches!(command, Decide(_) | Resign(_) | Undo) {
            self.put_back();
        }
        match (&command, self.desk.room_on_board()) {
            (Decide(_) | Insist(_), _) if self.prompt().is_none() => return Ok(()),
            (&Decide(decision), Some(Room::Practice(_))) => {
                return self.try_out(Attempt::Answer(decision));
            }
            (&Move { from, to }, Some(Room::Practice(_))) => {
                return self.try_out(Attempt::Move(from, to));
            }
            (Undo, Some(Room::Practice(_))) => return self.try_out(Attempt::Undo),
            (Undo | Retype, Some(_)) => return Ok(()),
            (Resign(_), Some(_)) => bail!(t("the-game-is-not-on")),
            _ => {}
        }
        for event in self.controller.obey(command)? {
            self.show(event);
        }
        Ok(())
    }

    fn try_out(&mut self, attempt: Attempt) -> Result<()> {
        self.consult(DeskCommand::Attempt(attempt))
    }

    /// Starts a game from a position, with the same players and the same kind of dice.
    pub(super) fn start_from(&mut self, position: Situation) -> Result<()> {
        let start = position.with_on_roll(NEAR);
        let names = self.controller.session().record().names().clone();
        let dice =
            if self.controller.has_real_dice() { DiceSource::Typed } else { DiceSource::secret()? };
        let session = Session::starting_at(names, start, dice);
        self.send(GameCommand::Start(session.into(), self.controller.sitting().opponent))
    }

    /// Lets the game take a step of its own, and says whether it did.
    pub(super) fn advance_game(&mut self) -> bool {
        let events = self.controller.advance();
        let has_moved = !events.is_empty();
        events.into_iter().for_each(|event| self.show(event));
        if self.controller.now().outcome().is_some()
            && !self.recording.is_summed_up
            && self.view.is_idle()
        {
            self.recording.is_summed_up = true;
            self.celebrate();
            self.tell_desk(DeskCommand::SumUp(self.controller.session().record().clone()));
        }
        has_moved
    }

    fn celebrate(&mut self) {
        let outcome = self
            .controller
            .now()
            .outcome()
            .filter(|_| std::mem::take(&mut self.recording.is_fresh));
        match outcome.map(|outcome| self.controller.is_person(outcome.winner)) {
            Some(true) => {
                self.view.celebration.begin();
                self.view.stage.sounds.push(Sound::Won);
            }
            Some(false) => self.view.stage.sounds.push(Sound::Lost),
            None => {}
        }
        (self.wake)();
    }

    /// A person's time runs only while that person could be moving.
    pub(super) fn run_clock(&mut self) {
        let now = Instant::now();
        if let Some(read) = self.clock_read.take() {
            self.controller.tick(now - read).into_iter().for_each(|event| self.show(event));
        }
        let is_free = self.prompt().is_some()
            && self.desk.room_on_board().is_none()
            && self.panels.dialog.is_none();
        self.clock_read = (is_free && self.controller.timed_seat().is_some()).then_some(now);
    }

    fn show(&mut self, event: Event) {
        match event {
            Event::Job(job) => jobs::spawn(job, &self.wake),
            Event::Acted { before, action, is_drafted } => {
                if !is_drafted {
                    staging::act_out(&mut self.view, &self.controller, &before, action);
                }
                if let Some(words) = staging::describe(&self.controller, &before, action) {
                    self.notice = words;
                }
                self.move_on();
                self.recording.is_fresh = true;
            }
            Event::OutOfTime(seat) => {
                self.view.interrupt();
                self.notice = say!("has-run-out-of-time", name = self.controller.name(seat));
            }
            Event::Moved(steps) => {
                self.panels.pointing.forget();
                self.view.stage.arrive(self.controller.now().on_roll(), &steps);
            }
            Event::MoveTakenBack => self.input.cursor = None,
            Event::ChoiceTakenBack => self.jump(t("taken-back-the-dice-stay")),
            Event::RollTakenBack => self.jump(t("the-roll-is-taken-back")),
            Event::NextGame => self.jump(""),
            Event::Started => {
                self.recording = Recording::default();
                self.tell_desk(DeskCommand::CloseAll);
                self.jump("");
            }
            Event::Blunder(decision, review) => {
                self.panels.dialog = Some(Dialog::Tutor(decision, review.loss))
            }
            Event::Declined(_) => {
                let name = self.controller.name(NEAR.other());
                self.notice = say!("declines-and-plays-on-for", name = name);
            }
            Event::OpponentFailed(fault) => {
                let words = say!("the-built-in-opponent-takes", fault = fault);
                self.panels.dialog = Some(Dialog::Trouble(words));
            }
            Event::NotSaved(fault) => {
                self.panels.dialog = Some(Dialog::Trouble(dialog::unsaved(&fault)))
            }
            // The table takes its advice from the desk.
            Event::Plays(..) | Event::Cube(_) | Event::Rollouts(_) | Event::Analysis(..) => {}
            Event::DiceWanted => {}
        }
    }

    /// Goes to the controller's situation at once, with nothing acted out.
    fn jump(&mut self, notice: &str) {
        self.move_on();
        self.view.interrupt();
        self.notice = notice.into();
    }

    /// Forgets all that was about the situation that has been left.
    fn move_on(&mut self) {
        self.input = Input::default();
        self.panels.typing = None;
        self.recording.is_summed_up = false;
        self.tell_desk(DeskCommand::GameMovedOn);
    }

    /// Puts back a checker that is in the hand, and closes the field for typing.
    pub(super) fn drop_input(&mut self) {
        self.put_back();
        self.input = Input::default();
        self.panels.typing = None;
    }
}
