//! Lookahead: expectimax over the dice, for checker plays and the cube.
//!
//! Plies count as in GNU Backgammon. At 0 the network judges a position; each further ply averages
//! over the next roll, played as the network thinks best. An answer depends only on the question
//! and the [`Limits`], never on the cache or on how many threads shared the work.

mod cache;
mod label;
mod limits;
mod questions;
mod tree;

pub use cache::CacheEntry;
pub use label::{CubeLabel, Label};
pub use limits::{Limits, MAX_PLY};
pub use questions::{JudgedPlay, Lookahead, SHORTLIST};
pub use tree::{Branch, Search};
