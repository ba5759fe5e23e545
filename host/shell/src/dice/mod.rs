//! Dice: how they look, and how they fall.

mod die;
mod throw;

pub use die::{Die, SIZE};
pub use throw::{Arena, CLEARANCE, Throw};
