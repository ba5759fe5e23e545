//! Teaching networks by self-play, and rounding them into the engine's integers.
//!
//! [`backgammon`] does that for its game, and [`strategy`] for those without dice, whose own
//! modules hold their original methods.

pub mod backgammon;
#[doc(hidden)]
pub mod chart;
mod checkpoint;
pub mod connect6;
mod database;
pub mod draughts;
pub mod gomoku;
mod net;
pub mod pikkpakk;
mod provenance;
mod quantize;
mod random;
mod recipe;
pub mod strategy;
mod training;

pub use checkpoint::{CHECKPOINT_LIMIT, CheckpointError, is_checkpoint};
pub use database::DatabaseError;
#[doc(hidden)]
pub use provenance::{Provenance, Traced, fingerprint};
pub use recipe::RecipeError;
pub use training::{Progress, TrainError, Training};
