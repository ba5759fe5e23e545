//! The engine as a device on a serial line, for any board, without a heap.
//!
//! A board supplies a serial port, NOR flash that is mapped into memory, and a clock, and calls
//! [`serve`]. `docs/firmware.md` is the guide, and `docs/serial-protocol.md` gives the bytes.
//!
//! Without a line, a [`Match`](protocol::Match) keeps the rules and an [`Adviser`] answers questions:
//!
//! ```
//! use sheshbesh_engine::backgammon::{Position, Stakes};
//! use sheshbesh_firmware::protocol::Question;
//! use sheshbesh_firmware::{Adviser, Memory};
//!
//! let mut memory = Memory::EMPTY;
//! let mut adviser = Adviser::new(sheshbesh_weights::DEVICE, &mut memory)?;
//! let question = Question { ply: 1, ..Question::new(&Position::START, Stakes::MONEY) };
//! assert_eq!(adviser.cube(&question)?.doubles, 0);
//! # Ok::<(), sheshbesh_firmware::Refusal>(())
//! ```

#![cfg_attr(not(any(test, feature = "sim")), no_std)]

mod adviser;
mod device;
mod game;
pub mod nor;
pub mod protocol;
mod refusal;
#[cfg(feature = "sim")]
mod sim;
mod slots;
mod thinker;

#[cfg(feature = "wide")]
pub use adviser::WideMemory;
pub use adviser::{Adviser, Consultation, Memory};
pub use device::{Board, serve};
pub use refusal::Refusal;
pub use slots::MappedFlash;
pub use thinker::TABLE_ENTRIES;
// A board implements their traits, so it needs these very versions.
pub use {embedded_io, embedded_storage};

/// What the other crates of sheshbesh share with this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    /// The simulated board.
    #[cfg(feature = "sim")]
    pub mod sim {
        pub use crate::sim::*;
    }

    /// The two slots of flash that hold weights.
    pub mod slots {
        pub use crate::slots::*;
    }
}
