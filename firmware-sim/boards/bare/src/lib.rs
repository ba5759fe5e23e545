//! What the boards share.

#![no_std]

// A Cortex-M0 has no atomics, and none of these instructions.
#[cfg(all(target_arch = "arm", target_has_atomic = "32"))]
mod copy;
mod counter;
#[cfg(target_arch = "arm")]
mod footprint;
mod register;
mod serial;

pub use counter::Counter;
#[cfg(target_arch = "arm")]
pub use footprint::footprint;
pub use register::Register;
pub use serial::{Serial, Uart};
