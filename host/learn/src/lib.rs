//! Teaching networks by self-play, and rounding them into the engine's integers.
//!
//! [`backgammon`] does that for its game, and [`strategy`] for those without dice, whose own
//! modules hold the methods of the earlier programs that this one reproduces.

pub mod backgammon;
mod chart;
mod checkpoint;
pub mod connect6;
pub mod draughts;
mod driver;
pub mod gomoku;
#[doc(hidden)]
pub mod internal;
mod net;
pub mod pikkpakk;
mod quantize;
mod random;
mod recipe;
mod school;
mod stopwatch;
pub mod strategy;
mod training;
mod weights;

pub use checkpoint::{CHECKPOINT_LIMIT, CheckpointError, is_checkpoint};
pub use recipe::RecipeError;
pub use sheshbesh_store::DatabaseError;
pub use training::{Progress, TrainError, Training};
