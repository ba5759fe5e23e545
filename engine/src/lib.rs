//! Board game rules, integer neural networks and search, for a PC or a microcontroller.
//!
//! Nothing here allocates, and the caller owns memory, time and dice. Only the `float` feature uses
//! floating point. Every machine computes the same integers, and so chooses the same moves.

#![cfg_attr(not(test), no_std)]

#[cfg(all(feature = "detect-cpu", not(test)))]
extern crate std;

#[cfg(feature = "backgammon")]
pub mod backgammon;
#[cfg(feature = "draughts")]
pub mod draughts;
#[cfg_attr(
    not(all(feature = "backgammon", feature = "draughts")),
    allow(dead_code, unused_imports)
)]
pub mod net;
#[cfg_attr(not(feature = "draughts"), allow(dead_code, unused_imports))]
pub mod strategy;

/// A chance from 0 to 1, in fixed point.
pub type Probability = fixed::types::I8F24;
