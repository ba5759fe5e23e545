//! A person's study: reviewing a match, setting up a position, looking into one, and practising.
//!
//! Like the game's controller, the [`Desk`] takes commands and gives events, with no text, pixels or
//! threads. It holds a stack of [`Room`]s, and an [`Inquiry`] into the position of the top one.

mod editor;
mod findings;
mod inquiry;
mod messages;
mod quiz;
mod reviewer;
mod room;
mod surveys;

use std::sync::Arc;

use super::Brain;
use super::controller::{ADVISER_DEPTH, Refusal};
use super::formats::MatchFile;
use super::game::{Record, Seat};
use super::study::analysis::{Scope, analyze_within};
use crate::job::{Pending, Task, Watch};
pub use editor::{Edit, Editor, SetupFault};
pub use findings::{CubeFindings, Findings, Row, Verdict};
pub use inquiry::{Ask, Aspect, Inquiry, Subject};
pub use messages::{Command, Event};
pub use quiz::{Attempt, Quiz};
pub use reviewer::{Browse, Filter, JudgedMatch, Reviewer};
pub use room::{Mistake, Mistakes, Room};
pub use surveys::{AtScore, RollWorth, ScoreGrid};

/// So many inquiries with a rollout or a deeper look are remembered.
const KEPT: usize = 500;

/// What a match is being judged for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// With this seat at the bottom.
    Review(Seat),
    Summary,
}

/// The study. A front end calls [`advance`](Self::advance) whenever a job has got further.
pub struct Desk {
    adviser: Arc<dyn Brain>,
    rooms: Vec<Room>,
    inquiry: Option<Inquiry>,
    /// Earlier inquiries whose work should not be lost by stepping away from them.
    kept: Vec<Inquiry>,
    opening: Option<Pending<Option<Reviewer>>>,
    summing_up: Option<Pending<Arc<JudgedMatch>>>,
    /// Whether play has not gone on since the game that is being summed up.
    is_summary_wanted: bool,
    /// The match that is being played, as far as it has been judged.
    played: Option<Arc<JudgedMatch>>,
    events: Vec<Event>,
}

impl Desk {
    /// An empty desk.
    pub fn new(adviser: Arc<dyn Brain>) -> Self {
        Self {
            adviser,
            rooms: Vec::new(),
            inquiry: None,
            kept: Vec::new(),
            opening: None,
            summing_up: None,
            is_summary_wanted: false,
            played: None,
            events: Vec::new(),
        }
    }

    /// What is open.
    pub fn room(&self) -> Option<&Room> {
        self.rooms.last()
    }

    /// What is open, if it has the board in place of the game.
    pub fn room_on_board(&self) -> Option<&Room> {
        self.room().filter(|room| !room.is_beside_game())
    }

    /// What is known of the room's position.
    pub fn inquiry(&self) -> Option<&Inquiry> {
        self.inquiry.as_ref()
    }

    /// How far the analysis of a match that is to be reviewed has got, from 0 to 1.
    pub fn analysed(&self) -> Option<f32> {
        self.opening.as_ref().map(Pending::share_done)
    }

    /// Whether any job is still to end.
    pub fn is_working(&self) -> bool {
        let is_inquiring = self.inquiry.as_ref().is_some_and(Inquiry::is_working);
        self.opening.is_some() || self.summing_up.is_some() || is_inquiring
    }

    /// Does what a person asks.
    ///
    /// # Errors
    /// If the command is not possible now.
    pub fn obey(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        match (command, self.rooms.last_mut()) {
            (Command::Review(record), _) => self.judge(record, None, Purpose::Review(Seat::Second)),
            (Command::ReviewFile(file, bottom), _) => {
                self.judge(file.record.clone(), Some(*file), Purpose::Review(bottom));
            }
            (Command::SumUp(record), _) => self.judge(record, None, Purpose::Summary),
            (Command::Enter(room), _) => self.enter(*room),
            (Command::Close, _) if self.opening.is_some() => self.opening = None,
            (Command::Close, _) => _ = self.rooms.pop(),
            (Command::CloseAll, _) => {
                self.rooms.clear();
                self.opening = None;
                self.is_summary_wanted = false;
            }
            (Command::GameMovedOn, _) => {
                self.rooms.retain(|room| !room.is_beside_game());
                self.is_summary_wanted = false;
            }
            (Command::Ask(ask), _) => {
                let inquiry = self.inquiry.as_mut().ok_or(Refusal::NothingToDecide)?;
                self.events.extend(inquiry.obey(ask).map(Event::Job));
            }
            (Command::Browse(step), Some(Room::Summary(summary))) => {
                let mut review = summary.clone();
                review.browse(step);
                self.rooms.push(Room::Review(review));
            }
            (Command::Browse(step), Some(Room::Review(review))) => review.browse(step),
            (Command::Browse(step), Some(Room::Mistakes(mistakes))) => mistakes.browse(step),
            (Command::Edit(edit), Some(Room::Editor(editor))) => editor.obey(edit),
            (Command::Attempt(attempt), Some(Room::Practice(quiz))) => {
                self.events.extend(quiz.obey(attempt)?);
            }
            (Command::Browse(_) | Command::Edit(_) | Command::Attempt(_), _) => {
                return Err(Refusal::NothingToDecide);
            }
        }
        Ok(self.advance())
    }

    /// Takes in what the jobs have found.
    pub fn advance(&mut self) -> Vec<Event> {
        if let Some(judged) = Pending::take_answer(&mut self.summing_up) {
            self.sum_up(judged);
        }
        match Pending::take_answer(&mut self.opening) {
            Some(Some(review)) => self.enter(Room::Review(review)),
            Some(None) => self.events.push(Event::NothingToReview),
            None => {}
        }
        self.follow_room();
        if let Some(inquiry) = &mut self.inquiry {
            self.events.extend(inquiry.advance().into_iter().map(Event::Job));
            if let Some(Room::Practice(quiz)) = self.rooms.last_mut() {
                self.events.extend(quiz.mark(inquiry));
            }
        }
        std::mem::take(&mut self.events)
    }

    /// A room takes the place of an earlier one of its kind, so the stack stays small.
    fn enter(&mut self, room: Room) {
        let kind = std::mem::discriminant(&room);
        self.rooms.retain(|open| std::mem::discriminant(open) != kind);
        self.rooms.push(room);
    }

    fn judge(&mut self, record: Record, file: Option<MatchFile>, purpose: Purpose) {
        let adviser = self.adviser.clone();
        let played = self.played.clone();
        let judge = move |watch: &Watch| {
            let actions = record.actions() as u64;
            let scope = played.as_ref().map_or(Scope::All, |played| Scope::Since(&played.analysis));
            let go_on = || watch.step(actions);
            let analysis = analyze_within(&record, scope, &adviser, ADVISER_DEPTH, &go_on);
            let notices = file.as_ref().map(MatchFile::notices).unwrap_or_default();
            let date = file.and_then(|file| file.date);
            Arc::new(JudgedMatch { record, analysis, notices, date })
        };
        let job = match purpose {
            Purpose::Review(bottom) => {
                let (pending, job) = Pending::start(Task::Analysis, move |watch| {
                    Some(Reviewer::new(judge(watch), 1, bottom))
                });
                self.opening = Some(pending);
                job
            }
            Purpose::Summary => {
                let (pending, job) =
                    Pending::start(Task::Analysis, move |watch| Some(judge(watch)));
                self.summing_up = Some(pending);
                self.is_summary_wanted = true;
                job
            }
        };
        self.events.push(Event::Job(job));
    }

    fn sum_up(&mut self, judged: Arc<JudgedMatch>) {
        let last_game = judged.record.games().len();
        let summary = Reviewer::new(judged.clone(), last_game, Seat::Second)
            .filter(|_| self.is_summary_wanted);
        if let Some(summary) = summary {
            // Whatever has been opened meanwhile stays on top.
            self.rooms.insert(0, Room::Summary(summary));
        }
        self.played = Some(judged.clone());
        self.events.push(Event::SummedUp(judged));
    }

    /// Turns the inquiry to the position of the top room.
    fn follow_room(&mut self) {
        let subject = self.room().and_then(Room::subject);
        if subject == self.inquiry.as_ref().map(Inquiry::subject) {
            return;
        }
        let aspect = self.inquiry.as_ref().map(Inquiry::aspect).unwrap_or_default();
        if let Some(mut left) = self.inquiry.take().filter(Inquiry::has_gone_further) {
            left.obey(Ask::Stop);
            self.kept.insert(0, left);
            self.kept.truncate(KEPT);
        }
        self.inquiry = subject.map(|subject| {
            let place = self.kept.iter().position(|kept| kept.subject() == subject);
            let kept = place.map(|place| self.kept.remove(place));
            let mut inquiry = kept.unwrap_or_else(|| Inquiry::new(subject, self.adviser.clone()));
            inquiry.obey(Ask::Turn(aspect));
            inquiry
        });
    }

    /// The seat that is shown at the bottom of the board.
    pub fn bottom(&self) -> Seat {
        match self.room() {
            Some(Room::Review(review)) => review.bottom(),
            _ => Seat::Second,
        }
    }
}
