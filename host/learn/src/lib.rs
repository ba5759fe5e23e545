//! Teaching a backgammon network by self-play, and rounding it into the engine's integers.
//!
//! `Recipe` → [`Run`] → [`FloatBrain`] (a checkpoint) → [`quantize`] → a `.sbw` file.

pub mod chart;
mod checkpoint;
pub mod classic;
mod curve;
mod net;
mod quantize;
mod random;
mod recipe;
pub mod shards;
mod train;

pub use checkpoint::{CHECKPOINT_LIMIT, CheckpointError};
pub use curve::{CurvePoint, curve_chart};
pub use net::FloatBrain;
pub use quantize::{RoundingCost, quantize, unquantized};
pub use recipe::{Recipe, RecipeError};
pub use train::{Progress, Run, TrainError};
