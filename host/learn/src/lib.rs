//! Teaching networks by self-play, and rounding them into the engine's integers.
//!
//! [`strategy`] does that for the games without dice, and each game's own module holds its original
//! method. The rest is backgammon: `Recipe` → [`Run`] → [`FloatBrain`] (a checkpoint) → [`quantize`] → a `.sbw` file.

mod audit;
pub mod chart;
mod checkpoint;
pub mod classic;
pub mod connect6;
mod curve;
mod database;
pub mod draughts;
pub mod gomoku;
mod net;
pub mod pikkpakk;
mod quantize;
mod random;
mod recipe;
pub mod shards;
pub mod strategy;
mod train;

pub use audit::{Finding, Theme, audit};
pub use checkpoint::{CHECKPOINT_LIMIT, CheckpointError, is_checkpoint};
pub use curve::{CurvePoint, curve_chart};
pub use database::DatabaseError;
pub use net::FloatBrain;
pub use quantize::{RoundingCost, quantize, unquantized};
pub use recipe::{Recipe, RecipeError};
pub use train::{Progress, Run, TrainError};
