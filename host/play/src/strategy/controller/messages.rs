//! What goes into the controller and what comes out of it.

use sheshbesh_engine::strategy::{Colour, Score};

use crate::PlayerError;
use crate::files::FileError;
use crate::job::Job;
use crate::strategy::spec::PlayerSpec;
use crate::strategy::{Game, NotationError, Player, Record};

/// Whoever plays against a person.
pub struct Opponent<G> {
    /// Who it is.
    pub spec: PlayerSpec,
    /// What makes its moves.
    pub player: Box<dyn Player<G>>,
}

/// What a person can ask for.
pub enum Command<G: Game> {
    /// Makes a move, or several of one turn.
    Play(Vec<G::Move>),
    /// Gives up the game.
    Resign,
    /// Takes back a resignation, or else the last move and any reply.
    Undo,
    /// Asks for the best move.
    Hint,
    /// Has every move of the game so far judged.
    Review,
    /// Drops whatever is being worked out. An opponent that has failed is asked again.
    Cancel,
    /// Leaves this game for another.
    Start {
        /// A new game, or one from a file.
        record: Record<G>,
        /// The person's side.
        person: Colour,
        /// None for a second person.
        opponent: Option<Opponent<G>>,
    },
    /// Goes on with the same game against another opponent.
    Seat(Opponent<G>),
}

/// The best move that the adviser has found.
#[derive(Debug)]
pub struct Hint<Move> {
    /// The move.
    pub best: Move,
    /// Its score, for the side to move.
    pub score: Score,
    /// The moves that are expected, in notation, starting with this one.
    pub line: Vec<String>,
}

/// Something that has happened, for the front end to show.
#[derive(Debug)]
pub enum Event<G: Game> {
    /// Slow work, which the front end has to run.
    Job(Job),
    /// A move has been made on this board.
    Moved(G, G::Move),
    /// The person has given up.
    Resigned,
    /// A move or a resignation has been taken back.
    TakenBack,
    /// Another game has begun.
    Started,
    /// The adviser's answer.
    Hint(Hint<G::Move>),
    /// The opponent has failed. It is not asked again until the next command.
    OpponentFailed(PlayerError),
    /// The game cannot be saved. This comes again only after a save has succeeded.
    NotSaved(FileError),
}

/// Why a command was not obeyed. Nothing has changed then.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] NotationError),
    #[error("it is not your move")]
    NotYourMove,
    #[error("the game is over")]
    GameOver,
    #[error("there is no move of yours to take back")]
    NothingToUndo,
}
