//! What goes into the controller and what comes out of it.

use sheshbesh_engine::backgammon::{CubeVerdict, Dice, JudgedPlay, Step, Win};

use crate::PlayerError;
use crate::backgammon::game::sitting::Sitting;
use crate::backgammon::game::{Action, GameError, Record, Seat, Session, SessionError, Situation};
use crate::backgammon::players::Level;
use crate::backgammon::study::{Alternative, Analysis, Decision, Review, Rollout};
use crate::files::FileError;
use crate::job::Job;

/// What a person can ask for.
#[derive(Debug)]
pub enum Command {
    /// Rolls, plays or handles the cube. The tutor, if it is on, sees the decision first.
    Decide(Decision),
    /// The same, whatever the tutor would say.
    Insist(Decision),
    /// Moves one checker of the play that is being made.
    Move {
        /// The place that it leaves.
        from: u8,
        /// The place that it reaches, with one die or several.
        to: u8,
    },
    /// Offers to give up the game as a win of this kind.
    Resign(Win),
    /// Takes back the last checker moved; or else the last choice; or else the last real dice.
    Undo,
    /// Takes back the last roll of real dice, and all that followed.
    Retype,
    /// Starts the next game, once this one is over.
    NextGame,
    /// Leaves this session for another, against a level or between two people.
    Start(Box<Session>, Option<Level>),
    /// Leaves it for a saved one, which goes on in its own file.
    Resume(Box<Sitting>),
    /// Asks for the best plays, or the cube action.
    Hint,
    /// Has the alternatives played out.
    Rollout,
    /// Has a match judged: this one, or any other.
    Analyze(Record),
    /// Drops whatever is being worked out.
    Cancel,
}

/// Something that has happened, for the front end to show.
#[derive(Debug)]
pub enum Event {
    /// Slow work, which the front end has to run.
    Job(Job),
    /// The game has moved on.
    Acted {
        /// Where it stood.
        before: Situation,
        /// What was done.
        action: Action,
        /// Whether it is a play whose checkers have been moved one by one already.
        is_drafted: bool,
    },
    /// The player on roll does not double, and the real dice have to be given.
    DiceWanted,
    /// A checker has been moved by these steps.
    Moved(Vec<Step>),
    /// The last checker that was moved has gone back.
    MoveTakenBack,
    /// The last choice has been taken back. The dice stay the same.
    ChoiceTakenBack,
    /// The last roll of real dice has been taken back.
    RollTakenBack,
    /// The next game of the session has begun.
    NextGame,
    /// Another session has begun.
    Started,
    /// The tutor has stopped this decision.
    Blunder(Decision, Box<Review>),
    /// This seat has lost the match on time, which the record has as a resignation.
    OutOfTime(Seat),
    /// The opponent plays on for more than this resignation offered.
    Declined(Win),
    /// The best plays of the dice, best first.
    Plays(Dice, Vec<JudgedPlay>),
    /// The cube decision of the player on roll.
    Cube(CubeVerdict),
    /// The alternatives, played out.
    Rollouts(Vec<(Alternative, Rollout)>),
    /// A match, judged.
    Analysis(Record, Box<Analysis>),
    /// The guest has failed to answer. If the game goes on, the level plays in its place.
    OpponentFailed(PlayerError),
    /// The game cannot be saved. This comes again only after a save has succeeded.
    NotSaved(FileError),
}

/// What the game is waiting for a person to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// To say what the real dice show, for whichever seat is on roll.
    Dice,
    /// To roll or double.
    RollOrDouble,
    /// To play these dice.
    Play(Dice),
    /// To answer a double.
    Answer,
    /// To start the next game.
    NextGame,
    /// Nothing more in this match.
    MatchOver,
}

/// Why a command was not obeyed. Nothing has changed then.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("that checker cannot go there")]
    CannotMove,
    #[error("there is nothing to decide")]
    NothingToDecide,
    #[error("there is nothing to take back in this game")]
    NothingToUndo,
    #[error("no real dice have been typed in this game")]
    NothingToRetype,
}

impl From<GameError> for Refusal {
    fn from(fault: GameError) -> Self {
        Self::Session(fault.into())
    }
}
