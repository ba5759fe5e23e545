//! Arm's MPS2 board, as QEMU has it.

#![no_std]

pub mod board;
pub mod uart;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}
