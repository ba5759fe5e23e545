//! The firmware on the board. It has no flash of its own, so its external RAM plays the part.

use cortex_m::peripheral::SCB;
use sheshbesh_bare::{Counter, footprint, registers};
use sheshbesh_firmware::nor::{CAPACITY, StrictNor};
use sheshbesh_firmware::protocol::{Footprint, Unit};
use sheshbesh_firmware::{Board, serve};

use crate::uart;

/// The timer runs at 25 MHz, and with `-icount shift=0` QEMU takes a nanosecond an instruction.
const INSTRUCTIONS_PER_TICK: u64 = 40;

registers!(unsafe {
    TIMER_CONTROL: u32 = 0x4000_0000;
    /// Counts down.
    TIMER_VALUE: u32 = 0x4000_0004;
    TIMER_RELOAD: u32 = 0x4000_0008;
});

struct Mps2<const IS_M7: bool> {
    ticks: Counter,
}

impl<const IS_M7: bool> Board for Mps2<IS_M7> {
    const NAME: &str =
        if IS_M7 { "Cortex-M7, MPS2 AN500 in QEMU" } else { "Cortex-M4, MPS2 AN386 in QEMU" };
    const UNIT: Unit = Unit::Instructions;

    fn clock(&mut self) -> u64 {
        self.ticks.advance(u32::MAX - TIMER_VALUE.read()) * INSTRUCTIONS_PER_TICK
    }

    fn footprint(&self) -> Footprint {
        footprint()
    }
}

/// Serves as the AN500, which has a Cortex-M7, or else as the AN386, which has an M4.
pub fn run<const IS_M7: bool>() -> ! {
    TIMER_RELOAD.write(u32::MAX);
    TIMER_CONTROL.write(1);
    let external_ram: usize = if IS_M7 { 0x6000_0000 } else { 0x2100_0000 };
    // SAFETY: the board has 16 MiB there, which nothing else uses.
    let cells = unsafe { core::slice::from_raw_parts_mut(external_ram as *mut u32, CAPACITY / 4) };
    serve(uart::open(), StrictNor::new(cells, None), Mps2::<IS_M7> { ticks: Counter::default() });
    SCB::sys_reset()
}
