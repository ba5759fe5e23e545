//! The engine as a device on a serial line, for any board, without a heap.
//!
//! A board supplies a serial port, NOR flash that is mapped into memory, and a clock, and calls
//! [`serve`]. `docs/firmware.md` is the guide, and `docs/serial-protocol.md` gives the bytes.

#![cfg_attr(not(any(test, feature = "sim")), no_std)]

mod adviser;
mod device;
pub mod nor;
pub mod protocol;
mod refusal;
#[cfg(feature = "sim")]
pub mod sim;
pub mod slots;
mod thinker;

pub use adviser::{Adviser, Memory, WIDEST};
pub use device::{Board, serve};
pub use refusal::Refusal;
pub use thinker::TABLE_ENTRIES;
