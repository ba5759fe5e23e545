//! Commands to the game's controller, and its events.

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
            (Resign(_), Some(_)) => bail!("the game is not on the board"),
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
            self.tell_desk(DeskCommand::SumUp(self.controller.session().record().clone()));
        }
        has_moved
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
            }
            Event::Moved(steps) => {
                self.panels.pointing.forget();
                self.view.stage.arrive(self.controller.now().on_roll(), &steps);
            }
            Event::MoveTakenBack => self.input.cursor = None,
            Event::ChoiceTakenBack => self.jump("Taken back. The dice stay the same."),
            Event::RollTakenBack => self.jump("The roll is taken back."),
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
                self.notice = format!("{name} declines, and plays on for more.");
            }
            Event::OpponentFailed(fault) => {
                let words = format!("The built-in opponent takes over, because {fault}.");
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
