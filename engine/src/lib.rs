//! Board game rules, integer neural networks and search, for a PC or a microcontroller.
//!
//! Nothing here allocates, and the caller owns memory, time and dice. Only the `float` feature uses
//! floating point. Every machine computes the same integers, and so chooses the same moves.

#![cfg_attr(not(test), no_std)]
#![cfg_attr(
    not(feature = "games"),
    allow(dead_code, unused_imports, reason = "games are features")
)]

#[cfg(all(feature = "detect-cpu", not(test)))]
extern crate std;

#[cfg(feature = "backgammon")]
pub mod backgammon;
#[cfg(feature = "connect6")]
pub mod connect6;
#[cfg(feature = "draughts")]
pub mod draughts;
#[cfg(feature = "gomoku")]
pub mod gomoku;
#[cfg(any(feature = "gomoku", feature = "connect6"))]
pub mod lines;
pub mod net;
#[cfg(feature = "pikkpakk")]
pub mod pikkpakk;
pub mod strategy;

/// A chance from 0 to 1, in fixed point.
pub type Probability = fixed::types::I8F24;
