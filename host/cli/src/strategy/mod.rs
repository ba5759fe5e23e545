//! The commands that every game without dice has, with the same verbs and flags.

mod duel;
mod options;
pub mod play;
mod players;
mod quantize;
mod replay;
#[cfg(feature = "table")]
mod screenshot;
mod study;
mod terminal;
mod train;

use std::path::Path;

use anyhow::Result;
use clap::{Args, Subcommand};
use sheshbesh_play::internal::strategy::PlayerSpec;
use sheshbesh_play::strategy::{Game, Network};

pub use options::{Search, Weights, option};
pub use players::{Factory, Terms, cloning, read_player, searching};
pub use train::{TEST_GAMES, Teach, Train, teach_network};

#[cfg(feature = "table")]
use sheshbesh_shell::internal::strategy::OnTable;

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
    /// The recipe of the chip's network.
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

    /// Makes a player of a kind that only this game has.
    fn own_player(
        spec: &PlayerSpec,
        terms: &Terms,
        network: &Network<Self>,
    ) -> Result<Option<Factory<Self>>>;

    /// Whether the player in a file has any use for the `--option` of this name.
    fn file_takes(_file: &Path, _option: &str) -> bool {
        false
    }

    /// The player in a file that is not a network for the search.
    fn player_in(_file: &[u8], _terms: &Terms) -> Option<Result<Factory<Self>>> {
        None
    }

    /// The `.sbw` file for a file of this game's own kind.
    fn quantize(_file: &[u8]) -> Option<Result<Vec<u8>>> {
        None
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
