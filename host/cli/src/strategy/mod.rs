//! The commands that every game without dice has, with the same verbs and flags.

mod duel;
mod play;
mod players;
mod quantize;
mod replay;
#[cfg(feature = "table")]
mod screenshot;
mod study;
mod terminal;
mod train;

use anyhow::Result;
use clap::{Args, Subcommand};
use sheshbesh_play::strategy::{Game, Level, Network};

pub use players::{Maker, Search, Terms, Weights, cloning, option};
pub use train::{TEST_GAMES, Teach, Train, teach_network};

#[cfg(feature = "table")]
use sheshbesh_shell::strategy::OnTable;

#[cfg(not(feature = "table"))]
pub trait OnTable {}
#[cfg(not(feature = "table"))]
impl<G> OnTable for G {}

/// What the command line needs to know of a game.
pub trait Playable: Game + OnTable {
    /// The flags that choose among its rules.
    type Rules: Args + Sync;
    /// Its `train` command.
    type Train: Args + Teach<Self>;
    /// The players that only this game has, for the help and for messages.
    const PLAYERS: &str;
    /// The recipe of its built-in network.
    const RECIPE: &str;

    fn start(rules: &Self::Rules) -> Result<Self>;

    /// Whether any of those flags is given, even with its usual value.
    fn are_given(_rules: &Self::Rules) -> bool {
        false
    }

    /// A legal move as `--json` gives it.
    fn script_move(&self, legal: Self::Move) -> String {
        self.write_move(legal)
    }

    /// The player that `name` stands for, if it is of this game's own kinds.
    fn player(name: &str, terms: &Terms, network: &Network<Self>) -> Result<Option<Maker<Self>>>;

    /// Whether a player of those kinds searches with that network.
    fn uses_network(_player: &str) -> bool {
        false
    }

    /// Whether one of them keeps to `--ms`, `--nodes` or `--depth`.
    fn uses_limit(_player: &str) -> bool {
        false
    }

    /// Whether a player has any use for the `--option` of this name.
    fn takes(_player: &str, _option: &str) -> bool {
        false
    }

    /// The player in a file that is not a network for the search.
    fn player_in(_file: &[u8], _terms: &Terms) -> Option<Result<Maker<Self>>> {
        None
    }

    /// The `.sbw` file for a file of this game's own kind.
    fn quantize(_file: &[u8]) -> Option<Result<Vec<u8>>> {
        None
    }

    /// The opponents that the table offers and a saved game may name, and the usual one's place.
    fn opponents() -> (Vec<String>, usize) {
        (Level::ALL.map(|level| level.to_string()).into(), Level::Club as usize)
    }
}

// For a game without a choice of rules.
#[derive(Args)]
pub struct OneRulebook {}

#[derive(Subcommand)]
pub enum Common<G: Playable> {
    /// Play a game, at the 3D table or in the terminal
    Play(play::Arguments<G>),
    /// List the legal moves of a position
    Moves(study::Question<G>),
    /// Search a position for its best move
    Hint(study::Hint<G>),
    /// Draw a position
    Show(study::Question<G>),
    /// Count the lines of play of some length
    Perft(study::Perft<G>),
    /// Check every move of every game in a file
    Replay(replay::Arguments),
    /// Measure one player against another
    Duel(duel::Arguments<G>),
    /// Learn by self-play
    Train(G::Train),
    /// Round a checkpoint into a .sbw file for the engine
    Quantize(quantize::Arguments),
    /// Picture a position on the 3D table
    #[cfg(feature = "table")]
    Screenshot(screenshot::Arguments<G>),
}

impl<G: Playable> Common<G> {
    pub fn run(self, json: bool) -> Result<()> {
        match self {
            Self::Play(arguments) => arguments.run(),
            Self::Moves(question) => question.moves(json),
            Self::Hint(hint) => hint.run(json),
            Self::Show(question) => question.show(json),
            Self::Perft(perft) => perft.run(json),
            Self::Replay(replay) => replay.run::<G>(json),
            Self::Duel(arguments) => arguments.run(json),
            Self::Train(train) => train.teach(json),
            Self::Quantize(quantize) => quantize.run::<G>(json),
            #[cfg(feature = "table")]
            Self::Screenshot(screenshot) => screenshot.run(json),
        }
    }
}
