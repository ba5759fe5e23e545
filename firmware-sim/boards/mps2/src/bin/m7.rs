//! The firmware for the Cortex-M7 of the AN500.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    sheshbesh_mps2::board::run::<true>()
}
