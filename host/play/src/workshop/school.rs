//! What the workshop needs of a game's trainer, and of a line to a device.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::player::DeviceSpec;

/// Whatever has gone wrong, with a message for a person.
pub type Fault = Box<dyn Error + Send + Sync>;

/// The nodes that a pupil searches for a move of a game without dice. In backgammon it does not
/// look ahead at all. Either way, what shows is the network.
pub const PUPIL_NODES: u64 = 300;

/// How large a network is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Size {
    Small,
    Medium,
    Large,
}

/// What to do with a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lesson {
    /// Read it, and leave it as it is.
    Look,
    /// Start it from random weights, to learn for so many minutes.
    Start(Size, f64),
    /// Take it up where it stopped.
    GoOn,
    /// Make it twice as long, and take it up.
    Extend,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    /// From 0 to 1.
    pub done: f64,
    /// Games played.
    pub games: u64,
    /// Time spent on them.
    pub seconds: f64,
}

/// What a learning curve measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// The performance rating, of which less is better.
    Rating,
    /// The percentage of points against some weak opponents.
    Score,
}

/// A network's strength in the course of its run.
#[derive(Clone, Debug)]
pub struct Curve {
    /// Of the strengths.
    pub scale: Scale,
    /// Games played, and the strength by then.
    pub points: Vec<[f64; 2]>,
    /// Levels by name, weakest first, with their strength in the same test.
    pub levels: Vec<(String, f64)>,
}

/// What a lesson tells as it goes on.
#[derive(Debug)]
pub enum News {
    /// After every round.
    Standing(Standing),
    /// The `.sbw` file of the checkpoint that has just been saved.
    Weights(Arc<[u8]>),
    /// Some time after that.
    Curve(Curve),
}

/// Whom a pupil is measured against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rival {
    /// A level, by name.
    Level(String),
    /// The game's built-in network, searching no more than the pupil.
    BuiltIn,
    /// Another pupil's checkpoint, likewise.
    Pupil(PathBuf),
}

/// A part of a duel. All the parts of one are equally long.
#[derive(Clone, Copy, Debug)]
pub struct Bout {
    /// Its games.
    pub games: u64,
    /// The pupil's share of them, with a draw as a half.
    pub score: f64,
}

/// A network in integers, and what that has cost.
#[derive(Clone, Debug)]
pub struct Rounded {
    /// The `.sbw` file.
    pub weights: Arc<[u8]>,
    /// The size of the checkpoint that it was made from.
    pub float_bytes: usize,
    /// The positions in which the two were compared.
    pub positions: usize,
    /// The root-mean-square change of an equity, which for a single win is 1.
    pub equity_error: f64,
    /// In backgammon, the share of plays that change, and the rating that this costs.
    pub plays: Option<(f64, f64)>,
}

/// One game's trainer. A run is named by its checkpoint, as on the command line.
pub trait School: Send + Sync {
    /// As the command line calls it.
    fn game(&self) -> &'static str;

    /// The levels that a duel can have.
    fn levels(&self) -> Vec<String>;

    /// The bytes in the `.sbw` file of a network of this size.
    fn bytes(&self, size: Size) -> u64;

    /// Whether this is a checkpoint for its game.
    fn knows(&self, checkpoint: &[u8]) -> bool;

    /// Gives a lesson, until the run is over or `go_on` says no, and leaves the run saved.
    fn teach(
        &self,
        file: &Path,
        lesson: Lesson,
        go_on: &dyn Fn() -> bool,
        tell: &dyn Fn(News),
    ) -> Result<(), Fault>;

    /// Plays [`BOUTS`] bouts, each of which is told to `go_on`.
    fn duel(
        &self,
        weights: &[u8],
        rival: &Rival,
        go_on: &dyn Fn(Bout) -> bool,
    ) -> Result<(), Fault>;

    /// Quantizes a checkpoint.
    fn round(&self, checkpoint: &[u8]) -> Result<Rounded, Fault>;

    /// Deletes all the files of a run.
    fn remove(&self, file: &Path) -> Result<(), Fault>;
}

/// The parts of a duel.
pub const BOUTS: u64 = 20;

/// The way to devices.
pub trait Programmer: Send + Sync {
    /// The serial ports of this machine.
    fn ports(&self) -> Vec<String>;

    /// Replaces a device's weights. `sent` is told of each part's length.
    fn flash(&self, device: &DeviceSpec, weights: &[u8], sent: &dyn Fn(usize))
    -> Result<(), Fault>;
}
