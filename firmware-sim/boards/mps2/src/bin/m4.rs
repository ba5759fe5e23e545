//! The firmware for the Cortex-M4 of the AN386.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    sheshbesh_mps2::board::run::<false>()
}
