//! Teaching backgammon: [`Recipe`] → [`Run`] → [`FloatBrain`] (a checkpoint) → [`quantize`] → a `.sbw` file.
//!
//! ```
//! use sheshbesh_learn::Training;
//! use sheshbesh_learn::backgammon::{Recipe, Run, quantize};
//! use sheshbesh_play::backgammon::IntegerBrain;
//!
//! let mut run = Run::new(Recipe::quick().with_games(3)?);
//! while run.done() < 1.0 {
//!     run.round(None)?;
//! }
//! IntegerBrain::new(&quantize(run.brain()))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
pub(crate) mod brain;
mod budget;
pub mod classic;
mod curve;
mod evaluator;
mod lessons;
mod quantize;
mod recipe;
pub mod shards;
mod train;

pub use audit::{Finding, Theme, audit};
pub use brain::FloatBrain;
pub use curve::{CurvePoint, Examiner, curve_chart};
pub use quantize::{RoundingCost, quantize, unquantized};
pub use recipe::Recipe;
pub use train::Run;
