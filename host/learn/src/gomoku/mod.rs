//! Gomoku strategies by evolution. A strategy adds weight to each free point by the runs that meet
//! there, and plays the heaviest. It is a few trees of IF rules, or one SWITCH over patterns.

mod arena;
pub(crate) mod evolution;
mod if_genes;
mod prune;
mod rules;
mod switch_genes;
mod text;

pub use arena::{Baseline, Fitness};
pub use evolution::{Evolution, Generation, Kind, Settings};
pub use prune::Pruned;
pub use rules::Strategy;
