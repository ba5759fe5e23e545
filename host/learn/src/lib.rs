//! Teaching a backgammon network by self-play, and rounding it into the engine's integers.
//!
//! `Recipe` → [`Run`] → [`FloatBrain`] (a checkpoint) → [`quantize`] → a `.sbw` file.

mod checkpoint;
mod curve;
mod net;
mod quantize;
mod recipe;
mod train;

pub use checkpoint::{CHECKPOINT_LIMIT, CheckpointError};
pub use curve::{CurvePoint, chart};
pub use net::FloatBrain;
pub use quantize::{RoundingCost, quantize, unquantized};
pub use recipe::{Recipe, RecipeError};
pub use train::{Progress, Run, TrainError};
