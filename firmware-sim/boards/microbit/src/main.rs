//! The firmware on the nRF51822 of the first micro:bit, as QEMU has it: a Cortex-M0 with 256 KiB of
//! flash and 16 KiB of RAM.

#![no_std]
#![no_main]

mod flash;
mod uart;

use cortex_m::peripheral::SCB;
use sheshbesh_bare::{Counter, footprint, registers};
use sheshbesh_firmware::protocol::{Footprint, Unit};
use sheshbesh_firmware::{Board, serve};

const THIRTY_TWO_BITS: u32 = 3;

registers!(unsafe {
    TIMER_START: u32 = 0x4000_8000;
    TIMER_CAPTURE: u32 = 0x4000_8040;
    TIMER_WIDTH: u32 = 0x4000_8508;
    TIMER_PRESCALER: u32 = 0x4000_8510;
    TIMER_CAPTURED: u32 = 0x4000_8540;
});

struct Microbit {
    ticks: Counter,
}

impl Board for Microbit {
    const NAME: &str = "Cortex-M0, micro:bit in QEMU";
    const UNIT: Unit = Unit::Instructions;
    const PER_MILLISECOND: u32 = 16_000;

    fn clock(&mut self) -> u64 {
        TIMER_CAPTURE.write(1);
        // The timer runs at 16 MHz, and with `-icount shift=0` QEMU takes a nanosecond an instruction.
        self.ticks.advance(TIMER_CAPTURED.read()) * 125 / 2
    }

    fn footprint(&self) -> Footprint {
        footprint()
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    TIMER_WIDTH.write(THIRTY_TWO_BITS);
    TIMER_PRESCALER.write(0);
    TIMER_START.write(1);
    serve(uart::open(), flash::Nvmc, Microbit { ticks: Counter::default() });
    SCB::sys_reset()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    SCB::sys_reset()
}
