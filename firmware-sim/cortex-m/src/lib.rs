//! Arm's MPS2 AN500 board, as QEMU has it.

#![no_std]

pub mod registers;
pub mod uart;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}
