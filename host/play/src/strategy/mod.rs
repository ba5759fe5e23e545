//! The games without dice on a PC: their records, their opponents, and duels between those.

mod duel;
mod engine;
mod program;
mod record;
mod sitting;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::strategy::{Board, Colour};

pub use duel::{Duel, DuelResult, Effort, Entrant, random_openings};
pub use engine::{Engine, Level, Limit, Network, verdict};
pub(crate) use program::Program;
pub use record::Record;
pub use sitting::{OpenError, Sitting};

use crate::PlayerError;

/// Why a text is not a move, a position or a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(pub String);

/// A game as people read and write it. Its default is the usual start.
pub trait Game: Board + Default + Send + Sync + 'static {
    /// In commands and folders.
    const NAME: &str;
    /// What White and Black are called.
    const COLOURS: [&str; 2] = ["White", "Black"];
    /// Of its saved games.
    const EXTENSION: &str;
    /// The `.sbw` file of its built-in network.
    const WEIGHTS: &[u8];
    /// Random moves in an opening for a duel.
    const OPENING_MOVES: usize;
    /// The nodes that each [`Level`] but the last may search.
    const LEVEL_NODES: [u64; 4];

    /// The legal move that a person or a record means.
    fn read_move(&self, text: &str) -> Result<Self::Move, NotationError>;

    /// A legal move, as [`read_move`](Self::read_move) takes it.
    fn write_move(&self, legal: Self::Move) -> String;

    /// A position on one line. `self` is the start of a game under the rules in force.
    fn read_position(&self, text: &str) -> Result<Record<Self>, NotationError>;

    /// The position that a game has come to, as [`read_position`](Self::read_position) takes it.
    fn write_position(record: &Record<Self>) -> String;

    /// The board as text, from one side's seat, with the last move marked.
    fn diagram(&self, seat: Colour, last: Option<Self::Move>) -> String;

    /// Each game in the text of a file, or what is wrong with it.
    fn read_games(text: &str) -> Vec<Result<Record<Self>, NotationError>>;

    /// A game as the text of a file. Several may follow one another.
    fn write_game(record: &Record<Self>) -> String;

    /// The legal moves.
    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.for_each_move(|legal| moves.push(legal));
        moves
    }

    /// A start for a game of self-play, among all the rules that the network has to serve.
    fn training_start(_rng: &mut impl Rng) -> Self {
        Self::default()
    }

    /// A move that could be made in an opening.
    fn random_move(&self, rng: &mut impl Rng) -> Option<Self::Move> {
        self.moves().choose(rng).copied()
    }
}

/// The move that an opponent has chosen.
#[derive(Clone, Copy, Debug)]
pub struct Choice<Move> {
    /// The move.
    pub chosen: Move,
    /// The positions that it says it searched; 0 if it does not say.
    pub nodes: u64,
}

/// Anything that can take a seat.
pub trait Opponent<G: Game>: Send {
    /// Its move in a game that is not over.
    fn choose(&mut self, game: &Record<G>) -> Result<Choice<G::Move>, PlayerError>;

    /// Is told that the next question is about another game.
    fn new_game(&mut self) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Is told how a game of its own has ended.
    fn game_over(&mut self, _game: &Record<G>) -> Result<(), PlayerError> {
        Ok(())
    }
}

/// The choice of `chosen` without a search, or an error if there is no move.
pub fn unsearched<Move>(chosen: Option<Move>) -> Result<Choice<Move>, PlayerError> {
    chosen.map(|chosen| Choice { chosen, nodes: 0 }).ok_or(PlayerError("there is no move".into()))
}

/// Random numbers that depend on the seed and the game so far, and not on the thread.
pub fn whim<G: Game>(seed: u64, game: &Record<G>) -> Xoshiro256PlusPlus {
    let key = (seed, game.now().pack(), game.moves().len());
    Xoshiro256PlusPlus::seed_from_u64(crate::player::scramble(key))
}

/// Makes any legal move with equal chance.
#[derive(Clone, Copy, Debug)]
pub struct RandomMover {
    /// The same seed makes the same move in the same game.
    pub seed: u64,
}

impl<G: Game> Opponent<G> for RandomMover {
    fn choose(&mut self, game: &Record<G>) -> Result<Choice<G::Move>, PlayerError> {
        unsearched(game.now().moves().choose(&mut whim(self.seed, game)).copied())
    }
}

/// The start of a user's text, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let short: String = text.chars().take(40).collect();
    format!("{short:?}{}", if short.len() < text.len() { "…" } else { "" })
}
