//! Board game rules, integer neural networks and search, for a PC or a microcontroller.
//!
//! Nothing here allocates, and the caller owns memory, time and dice. Only the `float` feature uses
//! floating point. Every machine computes the same integers, and so chooses the same moves.
//!
//! ```
//! use sheshbesh_engine::backgammon::{Evaluator, NetEvaluator, Position};
//! use sheshbesh_engine::net::{Game, Kernel, Role, WeightFile};
//!
//! let file = WeightFile::read(sheshbesh_weights::DEVICE, Game::Backgammon)?;
//! let mut network = NetEvaluator::<224>::new(file.network(Role::Main)?, Kernel::fastest())?;
//! let (best, chances) = network.best_play(&Position::START, "31".parse()?);
//! assert_eq!(best.play().to_string(), "8/5 6/5");
//! assert!(chances.win > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
#[doc(hidden)]
pub mod internal;
#[cfg(any(feature = "gomoku", feature = "connect6"))]
pub mod lines;
pub mod net;
#[cfg(feature = "pikkpakk")]
pub mod pikkpakk;
pub mod strategy;

// Their types are in this interface, so a user needs these very versions.
pub use {fixed, heapless, rand_core};

/// A chance from 0 to 1, in fixed point.
pub type Probability = fixed::types::I8F24;
