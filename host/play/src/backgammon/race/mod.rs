//! Races that can be worked out, in place of asking the network.
//!
//! Once the sides have passed each other, each only needs so many rolls. `one_sided` works that out
//! for one side alone, and `evaluator` turns two such answers into chances. `two_sided` solves a
//! short bear-off outright, cube and all.

mod board;
mod evaluator;
mod one_sided;
mod two_sided;

pub(super) use evaluator::RaceEvaluator;
pub(super) use one_sided::RECORDS;
pub(super) use two_sided::Solution;
