//! The games without dice on a PC: their records, their players, and duels between those.
//!
//! ```
//! use sheshbesh_engine::draughts::Draughts;
//! use sheshbesh_play::strategy::{Engine, Game, Limit, Network, Player};
//!
//! // White has to capture, and takes Black's last piece.
//! let mut game = Draughts::default().read_position("W:W32:B28")?;
//! let mut engine = Engine::new(Network::shipped(), Limit::nodes(1000));
//! game.push(engine.choose(&game)?.chosen)?;
//! assert_eq!(game.status(), "White has won.");
//! assert!(Draughts::write_game(&game).contains("1. 32x23 2-0"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod controller;
mod duel;
mod engine;
mod game_file;
mod level;
mod limit;
pub(crate) mod network;
pub(crate) mod player;
mod program;
mod record;
pub(crate) mod review;
pub(crate) mod sitting;
pub(crate) mod spec;

use rand::Rng;
use rand::seq::IndexedRandom;
use sheshbesh_engine::strategy::{Board, Colour};

pub use duel::{Duel, DuelResult, Effort, Entrant, Standing, random_openings};
pub use engine::{Engine, verdict};
pub use game_file::GameFile;
pub use level::Level;
pub use limit::Limit;
pub use network::Network;
pub use player::{Choice, Player, RandomPlayer, unsearched};
pub(crate) use program::Program;
pub use record::Record;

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
    /// The most that each of those misjudges a position by, as a score.
    const LEVEL_ERRORS: [u16; 4];

    /// The legal move that a person or a record means.
    ///
    /// # Errors
    /// If the text names no legal move, or more than one.
    fn read_move(&self, text: &str) -> Result<Self::Move, NotationError>;

    /// A legal move, as [`read_move`](Self::read_move) takes it.
    fn write_move(&self, legal: Self::Move) -> String;

    /// A position on one line. `self` is the start of a game under the rules in force.
    ///
    /// # Errors
    /// If the text is not a position that these rules allow.
    fn read_position(&self, text: &str) -> Result<Record<Self>, NotationError>;

    /// The position that a game has come to, as [`read_position`](Self::read_position) takes it.
    fn write_position(record: &Record<Self>) -> String;

    /// The board as text, from one side's seat, with the last move marked.
    fn diagram(&self, seat: Colour, last: Option<Self::Move>) -> String;

    /// Each game in the text of a file, or what is wrong with it, read as it is asked for.
    fn read_games(text: &str) -> impl Iterator<Item = Result<Record<Self>, NotationError>>;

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

/// The start of a user's text, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let short: String = text.chars().take(40).collect();
    format!("{short:?}{}", if short.len() < text.len() { "…" } else { "" })
}
