//! The course of a person's game without dice: whose turn it is, hints, resignation and saving.
//!
//! Commands go in and events come out, with no text, no pixels and no threads. The terminal and the
//! table differ only in how they read a command and show an event.

mod messages;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use sheshbesh_engine::strategy::{Colour, Outcome};

use super::review::{Appraisal, Review};
use super::sitting::Sitting;
use super::spec::PlayerSpec;
use super::{Engine, Game, Limit, Network, Player, Record};
use crate::PlayerError;
use crate::files::autosave::Autosave;
use crate::files::shelf::Shelf;
use crate::job::{Pending, Task, Watch};
pub use messages::{Command, Event, Hint, Opponent, Refusal};

const TIME_FOR_A_HINT: Duration = Duration::from_millis(500);
/// For each board of a review.
const REVIEW_NODES: u64 = 100_000;

/// What a job comes back with.
enum Answer<Move> {
    Reply(Move),
    Hint(Hint<Move>),
    Learned,
    Failure(PlayerError),
}

/// An opponent that jobs can share. It may still be busy with a question that has been dropped.
struct Seated<G> {
    spec: PlayerSpec,
    player: Arc<Mutex<Box<dyn Player<G>>>>,
}

impl<G> From<Opponent<G>> for Seated<G> {
    fn from(opponent: Opponent<G>) -> Self {
        Self { spec: opponent.spec, player: Arc::new(Mutex::new(opponent.player)) }
    }
}

/// A person's game. A front end calls [`advance`](Self::advance) until that gives no more events,
/// and then waits for a [`Command`] or for a job to end.
pub struct Controller<G: Game> {
    sitting: Sitting<G>,
    /// Where further games are saved.
    shelf: Shelf,
    autosave: Autosave,
    /// The person's, for a new game.
    name: String,
    /// None when two people share the board.
    opponent: Option<Seated<G>>,
    has_opponent_failed: bool,
    adviser: Arc<Mutex<Engine<G>>>,
    pending: Option<Pending<Answer<G::Move>>>,
    /// Of the game as it stands, if one has been asked for.
    review: Option<Review<G>>,
    reviewing: Option<Pending<Appraisal<G::Move>>>,
    /// What has happened since the front end last asked.
    events: Vec<Event<G>>,
}

impl<G: Game> Controller<G> {
    /// Takes over a sitting with the opponent that it names, and saves it.
    pub fn new(sitting: Sitting<G>, shelf: Shelf, opponent: Option<Opponent<G>>) -> Self {
        let own_name = &sitting.record.names[sitting.person().index()];
        let name = if opponent.is_some() { own_name.clone() } else { "Player".into() };
        let adviser = Engine::new(Network::shipped(), Limit::time(TIME_FOR_A_HINT));
        let mut controller = Self {
            sitting,
            shelf,
            autosave: Autosave::default(),
            name,
            opponent: opponent.map(Seated::from),
            has_opponent_failed: false,
            adviser: Arc::new(Mutex::new(adviser)),
            pending: None,
            review: None,
            reviewing: None,
            events: Vec::new(),
        };
        controller.moved_on();
        controller
    }

    /// The game and its file.
    pub fn sitting(&self) -> &Sitting<G> {
        &self.sitting
    }

    /// The game.
    pub fn record(&self) -> &Record<G> {
        &self.sitting.record
    }

    /// Who plays against the person, unless that is another person.
    pub fn opponent(&self) -> Option<&PlayerSpec> {
        self.opponent.as_ref().map(|opponent| &opponent.spec)
    }

    /// What is being worked out.
    pub fn task(&self) -> Option<Task> {
        self.pending.as_ref().map(|pending| pending.task)
    }

    /// The review, as far as it had come at the last [`take_in_review`](Self::take_in_review).
    pub fn review(&self) -> Option<&Review<G>> {
        self.review.as_ref()
    }

    /// Takes in the boards that have been judged. That moves no game on.
    pub fn take_in_review(&mut self) {
        if let Some(review) = &mut self.review {
            review.extend(Pending::take_answers(&mut self.reviewing));
        }
    }

    /// Whether the game is waiting for a person's move.
    pub fn is_persons_move(&self) -> bool {
        self.check_turn().is_ok()
    }

    /// The move that `text` names, or all the moves of a turn.
    ///
    /// # Errors
    /// If it is not a person's move, or the text is not legal.
    pub fn read_turn(&self, text: &str) -> Result<Vec<G::Move>, Refusal> {
        self.check_turn()?;
        let mut trial = self.record().clone();
        trial.push_turn(text)?;
        Ok(trial.moves()[self.record().moves().len()..].to_vec())
    }

    /// Does what a person asks. Whatever was being worked out about an earlier board is dropped.
    ///
    /// # Errors
    /// If the command is not possible now.
    pub fn obey(&mut self, command: Command<G>) -> Result<Vec<Event<G>>, Refusal> {
        match command {
            Command::Play(moves) => {
                self.check_turn()?;
                self.play(&moves)?;
            }
            Command::Resign => self.resign()?,
            Command::Undo => self.undo()?,
            Command::Hint => self.hint()?,
            Command::Review => self.start_review(),
            Command::Cancel => self.forget(),
            Command::Start { record, person, opponent } => self.start(record, person, opponent),
            Command::Seat(opponent) => {
                let person = self.sitting.person();
                self.sitting.seat(person, &self.name, Some(&opponent.spec));
                self.opponent = Some(opponent.into());
                self.moved_on();
            }
        }
        Ok(std::mem::take(&mut self.events))
    }

    /// Takes one step that needs nothing from a person. It gives no events if there is none to take.
    pub fn advance(&mut self) -> Vec<Event<G>> {
        match Pending::take_answer(&mut self.pending) {
            Some(Answer::Reply(reply)) => {
                if let Err(refusal) = self.play(&[reply]) {
                    self.opponent_failed(PlayerError(refusal.to_string()));
                }
            }
            Some(Answer::Hint(hint)) => self.events.push(Event::Hint(hint)),
            Some(Answer::Failure(fault)) => self.opponent_failed(fault),
            Some(Answer::Learned) => {}
            None => self.ask_opponent(),
        }
        std::mem::take(&mut self.events)
    }

    fn check_turn(&self) -> Result<(), Refusal> {
        if self.record().outcome().is_some() {
            Err(Refusal::GameOver)
        } else if self.sitting.is_opponents_turn() {
            Err(Refusal::NotYourMove)
        } else {
            Ok(())
        }
    }

    /// Hands out a job, in place of any other.
    fn think(
        &mut self,
        task: Task,
        work: impl FnOnce(&Watch) -> Option<Answer<G::Move>> + Send + 'static,
    ) {
        let (pending, job) = Pending::start(task, work);
        self.pending = Some(pending);
        self.events.push(Event::Job(job));
    }

    fn ask_opponent(&mut self) {
        let is_due = self.sitting.is_opponents_turn() && !self.has_opponent_failed;
        let Some(opponent) = self.opponent.as_ref().filter(|_| is_due && self.pending.is_none())
        else {
            return;
        };
        let player = opponent.player.clone();
        let game = self.record().clone();
        self.think(Task::Reply, move |watch| {
            let mut player = player.lock();
            let choice = watch.is_wanted().then(|| player.choose(&game))?;
            Some(choice.map_or_else(Answer::Failure, |choice| Answer::Reply(choice.chosen)))
        });
    }

    fn opponent_failed(&mut self, fault: PlayerError) {
        self.has_opponent_failed = true;
        self.events.push(Event::OpponentFailed(fault));
    }

    /// Makes all of the moves, which must be of one side, or none.
    fn play(&mut self, moves: &[G::Move]) -> Result<(), Refusal> {
        let mut record = self.record().clone();
        let mover = record.now().to_move();
        let mut events = Vec::new();
        for &made in moves {
            if record.now().to_move() != mover {
                return Err(Refusal::NotYourMove);
            }
            events.push(Event::Moved(record.now().clone(), made));
            record.push(made)?;
        }
        self.sitting.record = record;
        self.events.extend(events);
        self.moved_on();
        self.tell_result();
        Ok(())
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        if self.record().outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        let winner = self.sitting.person().other();
        self.sitting.record.declare(Outcome::Won(winner));
        self.events.push(Event::Resigned);
        self.moved_on();
        self.tell_result();
        Ok(())
    }

    /// An opponent learns from a game that has ended, even if the person has moved on by then.
    fn tell_result(&mut self) {
        let is_over = self.record().outcome().is_some();
        let Some(opponent) = self.opponent.as_ref().filter(|_| is_over) else { return };
        let player = opponent.player.clone();
        let game = self.record().clone();
        self.think(Task::Learning, move |_| {
            Some(player.lock().game_over(&game).map_or_else(Answer::Failure, |()| Answer::Learned))
        });
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        if !self.sitting.undo() {
            return Err(Refusal::NothingToUndo);
        }
        self.events.push(Event::TakenBack);
        self.moved_on();
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Refusal> {
        self.check_turn()?;
        let adviser = self.adviser.clone();
        let board = self.record().now().clone();
        self.think(Task::Hint, move |watch| {
            let mut adviser = adviser.lock();
            let thought = watch.is_wanted().then(|| adviser.analyse(&board))??;
            let line = adviser.line(&board, &thought);
            Some(Answer::Hint(Hint { best: thought.best, score: thought.score, line }))
        });
        Ok(())
    }

    fn start_review(&mut self) {
        let game = self.record().clone();
        self.review = Some(Review::of(&game));
        let (pending, job) = Pending::stream(Task::Analysis, move |watch, tell| {
            let engine = Engine::new(Network::shipped(), Limit::nodes(REVIEW_NODES));
            Review::judge(&game, engine, |appraisal| {
                tell(appraisal);
                watch.step(game.moves().len() as u64 + 1)
            });
        });
        self.reviewing = Some(pending);
        self.events.push(Event::Job(job));
    }

    fn start(&mut self, record: Record<G>, person: Colour, opponent: Option<Opponent<G>>) {
        let is_blank = self.record().moves().is_empty();
        let file = self.shelf.file_after(&self.sitting.file, is_blank, G::EXTENSION);
        // A game from a file keeps its players.
        let named = record.names[person.index()].clone();
        self.sitting = Sitting { record, file };
        if named.is_empty() || opponent.is_some() {
            let name = if named.is_empty() { &self.name } else { &named };
            self.sitting.seat(person, name, opponent.as_ref().map(|opponent| &opponent.spec));
        }
        self.opponent = opponent.map(Seated::from);
        self.events.push(Event::Started);
        self.moved_on();
    }

    fn forget(&mut self) {
        self.pending = None;
        self.has_opponent_failed = false;
    }

    /// Forgets everything about the board that has just been left, and saves the new one.
    fn moved_on(&mut self) {
        self.forget();
        self.review = None;
        self.reviewing = None;
        self.events.extend(self.autosave.news(self.sitting.save()).map(Event::NotSaved));
    }
}
