//! What goes into the desk and what comes out of it.

use std::sync::Arc;

use sheshbesh_engine::backgammon::Step;

use super::editor::Edit;
use super::inquiry::Ask;
use super::quiz::Attempt;
use super::reviewer::{Browse, JudgedMatch};
use super::room::Room;
use crate::backgammon::formats::MatchFile;
use crate::backgammon::game::{Record, Seat, Situation};
use crate::job::Job;

/// What a person can ask for.
pub enum Command {
    /// Has a match judged, and opens its review.
    Review(Record),
    /// The same for one from a file, with this seat at the bottom.
    ReviewFile(Box<MatchFile>, Seat),
    /// Has the match that is being played judged up to the game that has just ended.
    SumUp(Record),
    /// Opens a room on top of the others.
    Enter(Box<Room>),
    /// Drops an analysis that is under way, or else goes back to the room before.
    Close,
    /// Goes back to the game.
    CloseAll,
    /// Closes what was about the game as it stood.
    GameMovedOn,
    /// About the position.
    Ask(Ask),
    /// In a review or a list of mistakes. From a summary, it opens the review.
    Browse(Browse),
    /// In the editor.
    Edit(Edit),
    /// In practice.
    Attempt(Attempt),
}

impl From<Room> for Command {
    fn from(room: Room) -> Self {
        Self::Enter(Box::new(room))
    }
}

/// Something that has happened, for the front end to show or to store.
#[derive(Debug)]
pub enum Event {
    /// Slow work, which the front end has to run.
    Job(Job),
    /// The match that is being played has been judged to the end of a game.
    SummedUp(Arc<JudgedMatch>),
    /// The match has no move.
    NothingToReview,
    /// In practice, a checker has been moved by these steps.
    Moved(Vec<Step>),
    /// A problem has been answered at this cost in equity, or else given up.
    Practised(Situation, Option<f64>),
}
