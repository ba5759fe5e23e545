//! The course of a person's game: whose turn it is, the tutor, resignation, advice and saving.
//!
//! Commands go in and events come out, with no text, no pixels and no threads. The terminal and the
//! table differ only in how they read a command and show an event.

mod messages;
mod thinking;

use std::time::Duration;

use sheshbesh_engine::backgammon::Win;

use super::game::clock::Clock;
use super::game::sitting::Sitting;
use super::game::{Action, DiceSource, Draft, Phase, Seat, Session, SessionError, Situation};
use super::players::Level;
use super::study::{Decision, Grade};
use crate::PlayerError;
use crate::files::autosave::Autosave;
use crate::files::shelf::Shelf;
use crate::job::{Pending, Task, Watch};
pub use messages::{Command, Event, Prompt, Refusal};
use thinking::Answer;
pub(crate) use thinking::HINTS;
pub use thinking::{ADVISER_DEPTH, Players};

/// The seat of a person who plays against the program: the bottom of an XGID.
pub const PERSON: Seat = Seat::Second;

/// The points of a match unless a person chooses others.
pub const USUAL_LENGTH: u32 = 5;

/// A person's game. A front end calls [`advance`](Self::advance) until that gives no more events,
/// and then waits for a [`Command`] or for a job to end.
pub struct Controller {
    /// Whether a person's decisions are checked for mistakes before they are made.
    pub tutor: bool,
    /// The least loss of equity at which the tutor speaks up.
    pub tutor_threshold: f64,
    /// Who advises, and who plays the other seat.
    pub players: Players,
    sitting: Sitting,
    /// Where further sessions are saved.
    shelf: Shelf,
    autosave: Autosave,
    /// The play that a person is making.
    draft: Option<Draft>,
    /// What the tutor was last asked about in this situation.
    proposed: Option<Decision>,
    /// With real dice: the player on roll has chosen not to double.
    awaits_dice: bool,
    pending: Option<Pending<Answer>>,
    /// What has happened since the front end last asked.
    events: Vec<Event>,
}

impl Controller {
    /// Takes over a sitting, and saves it.
    pub fn new(sitting: Sitting, shelf: Shelf, players: Players) -> Self {
        let mut controller = Self {
            tutor: false,
            tutor_threshold: Grade::Blunder.least_loss(),
            players,
            sitting,
            shelf,
            autosave: Autosave::default(),
            draft: None,
            proposed: None,
            awaits_dice: false,
            pending: None,
            events: Vec::new(),
        };
        controller.moved_on();
        controller
    }

    /// The session, its opponent and its file.
    pub fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    /// The match or the money games.
    pub fn session(&self) -> &Session {
        &self.sitting.session
    }

    /// Where the game stands.
    pub fn now(&self) -> Situation {
        *self.session().situation()
    }

    /// The name of a seat's player.
    pub fn name(&self, seat: Seat) -> &str {
        &self.session().record().names()[seat.index()]
    }

    /// The play that a person is making, if one has dice to play and a choice.
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    /// What a person is about to do: a play that is whole, or what the tutor has stopped.
    pub fn proposal(&self) -> Option<Decision> {
        self.draft().and_then(Draft::finished).map(Decision::Act).or(self.proposed)
    }

    /// What is being worked out.
    pub fn task(&self) -> Option<Task> {
        self.pending.as_ref().map(|pending| pending.task)
    }

    /// Whether a person has this seat.
    pub fn is_person(&self, seat: Seat) -> bool {
        seat == PERSON || self.sitting.opponent.is_none()
    }

    /// Whether the dice are thrown by hand and typed in.
    pub fn has_real_dice(&self) -> bool {
        *self.session().dice() == DiceSource::Typed
    }

    /// What a person has to do next. It is `None` while the game can go on by itself.
    pub fn prompt(&self) -> Option<Prompt> {
        let now = self.now();
        match now.phase() {
            Phase::Over(_) if now.match_winner().is_some() => Some(Prompt::MatchOver),
            Phase::Over(_) => Some(Prompt::NextGame),
            _ if self.must_roll() => self.has_real_dice().then_some(Prompt::Dice),
            _ if !self.is_person(now.to_act()) => None,
            Phase::ToMove(dice) => self.draft.is_some().then_some(Prompt::Play(dice)),
            Phase::Doubled => Some(Prompt::Answer),
            Phase::Opening | Phase::ToRoll => Some(Prompt::RollOrDouble),
        }
    }

    /// Does what a person asks. Whatever was being worked out about an earlier situation is dropped.
    ///
    /// # Errors
    /// If the command is not possible now.
    pub fn obey(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        match command {
            Command::Decide(decision) => self.decide(decision, self.tutor)?,
            Command::Insist(decision) => self.decide(decision, false)?,
            Command::Move { from, to } => self.move_checker(from, to)?,
            Command::Resign(win) => self.resign(win)?,
            Command::Undo => self.undo()?,
            Command::Retype => self.retype()?,
            Command::NextGame => {
                self.sitting.session.next_game()?;
                self.events.push(Event::NextGame);
                self.moved_on();
            }
            Command::Start(session, opponent) => self.start(*session, opponent),
            Command::Resume(sitting) => self.take_over(*sitting),
            Command::Hint => {
                let now = self.open_decision()?;
                let proposal = self.proposal();
                self.think(Task::Hint, move |players, _| players.hint(&now, proposal));
            }
            Command::Rollout => {
                let now = self.open_decision()?;
                self.think(Task::Rollout, move |players, watch| Some(players.rollout(&now, watch)));
            }
            Command::Analyze(record) => {
                self.think(Task::Analysis, |players, watch| Some(players.analysis(record, watch)));
            }
            Command::Cancel => self.pending = None,
        }
        Ok(std::mem::take(&mut self.events))
    }

    /// Takes one step that needs nothing from a person. It gives no events if there is none to take.
    pub fn advance(&mut self) -> Vec<Event> {
        match Pending::take_answer(&mut self.pending) {
            Some(Answer::Perform(decision)) => self.perform_unasked(decision),
            Some(Answer::Tell(event)) => self.events.push(event),
            Some(Answer::Failure(fault)) => self.dismiss_guest(fault),
            None if self.pending.is_none() && self.prompt().is_none() => self.go_on(),
            None => {}
        }
        std::mem::take(&mut self.events)
    }

    /// The clock, if the match has one.
    pub fn clock(&self) -> Option<&Clock> {
        self.session().clock.as_ref()
    }

    /// The seat whose time would be running: that of a person who has to decide.
    pub fn timed_seat(&self) -> Option<Seat> {
        let has_to_decide =
            matches!(self.prompt(), Some(Prompt::RollOrDouble | Prompt::Play(_) | Prompt::Answer));
        (has_to_decide && self.clock().is_some()).then(|| self.now().to_act())
    }

    /// Lets time pass on the clock. A person who runs out of it loses the match.
    pub fn tick(&mut self, elapsed: Duration) -> Vec<Event> {
        let timed = self.timed_seat().zip(self.sitting.session.clock.as_mut());
        if let Some((seat, clock)) = timed
            && !clock.run(seat, elapsed)
        {
            let now = self.now();
            let rest = now.rules().length - now.score()[seat.other().index()];
            self.perform_unasked(Decision::Act(Action::Resign(seat, rest)));
            self.events.push(Event::OutOfTime(seat));
        }
        std::mem::take(&mut self.events)
    }

    /// Whether there is something to take back.
    pub fn may_undo(&self) -> bool {
        let has_moved = self.draft().is_some_and(|draft| !draft.is_empty());
        has_moved || self.has_real_dice() || self.session().last_choice(&self.people()).is_some()
    }

    fn people(&self) -> Vec<Seat> {
        Seat::BOTH.into_iter().filter(|&seat| self.is_person(seat)).collect()
    }

    /// Whether the dice come next, with no cube decision before them.
    fn must_roll(&self) -> bool {
        let now = self.now();
        match now.phase() {
            Phase::Opening => true,
            Phase::ToRoll => self.awaits_dice || !now.may_double(),
            _ => false,
        }
    }

    /// The situation, if there is something in it to give advice about.
    fn open_decision(&self) -> Result<Situation, Refusal> {
        match self.now().phase() {
            Phase::Opening | Phase::Over(_) => Err(Refusal::NothingToDecide),
            _ => Ok(self.now()),
        }
    }

    /// Hands out a job, in place of any other.
    fn think(
        &mut self,
        task: Task,
        work: impl FnOnce(&Players, &Watch) -> Option<Answer> + Send + 'static,
    ) {
        let players = self.players.clone();
        let (pending, job) = Pending::start(task, move |watch| work(&players, watch));
        self.pending = Some(pending);
        self.events.push(Event::Job(job));
    }

    /// Rolls, makes a forced play, or asks the opponent.
    fn go_on(&mut self) {
        let now = self.now();
        if self.must_roll() {
            self.perform_unasked(Decision::Roll);
        } else if let Some(forced) = now.forced_play() {
            self.perform_unasked(Decision::Act(forced));
        } else if let Some(level) = self.sitting.opponent {
            self.think(Task::Reply, move |players, watch| players.reply(level, &now, watch));
        }
    }

    fn decide(&mut self, decision: Decision, is_tutored: bool) -> Result<(), Refusal> {
        let now = self.now();
        let gives_dice = matches!(decision, Decision::Act(action) if action.is_roll());
        if gives_dice && self.prompt() == Some(Prompt::Dice) {
            return self.perform(decision);
        }
        now.after(decision.as_action())?;
        // A resignation is an offer, which has a command of its own.
        let resigns = matches!(decision, Decision::Act(Action::Resign(..)));
        if resigns || !self.is_person(now.to_act()) {
            return Err(Refusal::NotYourTurn);
        }
        if !is_tutored {
            return self.perform(decision);
        }
        if gives_dice && !self.has_real_dice() {
            return Err(SessionError::FixedDice.into());
        }
        self.proposed = Some(decision);
        let threshold = self.tutor_threshold;
        self.think(Task::Tutor, move |players, _| Some(players.tutor(&now, decision, threshold)));
        Ok(())
    }

    fn move_checker(&mut self, from: u8, to: u8) -> Result<(), Refusal> {
        let draft = self.draft.as_mut().ok_or(Refusal::NotYourTurn)?;
        let steps = draft.make(from, to).ok_or(Refusal::CannotMove)?;
        self.events.push(Event::Moved(steps));
        Ok(())
    }

    fn resign(&mut self, win: Win) -> Result<(), Refusal> {
        let now = self.now();
        let loser = if self.sitting.opponent.is_some() { PERSON } else { now.to_act() };
        let action = Action::Resign(loser, now.points_for(win));
        now.after(action)?;
        let Some(level) = self.sitting.opponent else { return self.perform(Decision::Act(action)) };
        self.think(Task::Reply, move |players, watch| {
            players.judge_resignation(level, &now, loser, win, watch)
        });
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        if self.draft.as_mut().is_some_and(Draft::undo) {
            self.pending = None;
            self.events.push(Event::MoveTakenBack);
            return Ok(());
        }
        let people = self.people();
        if !self.sitting.session.undo(&people) {
            return self.retype().map_err(|_| Refusal::NothingToUndo);
        }
        self.events.push(Event::ChoiceTakenBack);
        self.moved_on();
        Ok(())
    }

    fn retype(&mut self) -> Result<(), Refusal> {
        if !self.sitting.session.retype_roll() {
            return Err(Refusal::NothingToRetype);
        }
        self.events.push(Event::RollTakenBack);
        self.moved_on();
        self.awaits_dice = true;
        Ok(())
    }

    fn start(&mut self, session: Session, opponent: Option<Level>) {
        let is_blank = self.session().record().games().iter().all(|game| game.history().is_empty());
        let file = self.shelf.file_after(&self.sitting.file, is_blank, Sitting::EXTENSION);
        self.take_over(Sitting { session, opponent, file });
    }

    fn take_over(&mut self, sitting: Sitting) {
        self.sitting = sitting;
        self.events.push(Event::Started);
        self.moved_on();
    }

    fn perform(&mut self, decision: Decision) -> Result<(), Refusal> {
        let before = self.now();
        let action = match decision {
            Decision::Roll if self.has_real_dice() => {
                self.awaits_dice = true;
                self.events.push(Event::DiceWanted);
                return Ok(());
            }
            Decision::Roll => self.sitting.session.roll()?,
            Decision::Act(action) => self.sitting.session.act(action).map(|()| action)?,
        };
        let is_drafted = self.draft.as_ref().and_then(Draft::finished) == Some(action);
        if !matches!(action, Action::Roll(_)) {
            self.sitting.session.clock.iter_mut().for_each(Clock::start_turn);
        }
        self.events.push(Event::Acted { before, action, is_drafted });
        self.moved_on();
        Ok(())
    }

    /// Only a guest can ask for something that the rules forbid.
    fn perform_unasked(&mut self, decision: Decision) {
        if let Err(refusal) = self.perform(decision) {
            self.dismiss_guest(PlayerError(refusal.to_string()));
        }
    }

    fn dismiss_guest(&mut self, fault: PlayerError) {
        self.players.seat_guest(None);
        self.events.push(Event::OpponentFailed(fault));
    }

    /// Forgets everything about the situation that has just been left, and saves the new one.
    fn moved_on(&mut self) {
        let now = self.now();
        let has_choice = self.is_person(now.on_roll()) && now.forced_play().is_none();
        self.draft = Draft::new(&now).filter(|_| has_choice);
        self.proposed = None;
        self.awaits_dice = false;
        self.pending = None;
        self.events.extend(self.autosave.news(self.sitting.save()).map(Event::NotSaved));
    }
}
