//! The engine for C. It allocates nothing and has no state of its own, so separate engines may run
//! in separate threads.

#![cfg_attr(not(feature = "std"), no_std)]

mod engine;
mod fault;
mod game;
mod questions;

/// cbindgen:ignore
#[cfg(not(feature = "std"))]
mod runtime {
    unsafe extern "C" {
        safe fn abort() -> !;
    }

    /// No input makes the engine panic, so this is for faults of its own.
    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        abort()
    }
}
