//! The doubling cube and the score: what a game is worth, and when to double.

mod decision;
mod match_equity;
mod model;
mod stakes;

pub use decision::{CubeAction, CubeVerdict};
pub use match_equity::LONGEST_MATCH;
pub(crate) use model::CubeModel;
pub(crate) use stakes::Contest;
pub use stakes::{Cube, Owner, Prices, Stakes, StakesError};
