//! The firmware on Arm's MPS2 AN500 board, as QEMU has it. This is all that a port has to write.

#![no_std]
#![no_main]

use cortex_m::peripheral::SCB;
use sheshbesh_cortex_m::registers::{TIMER_CONTROL, TIMER_RELOAD, TIMER_VALUE};
use sheshbesh_cortex_m::uart::Uart;
use sheshbesh_firmware::nor::{CAPACITY, StrictNor};
use sheshbesh_firmware::protocol::{Footprint, Unit};
use sheshbesh_firmware::{Board, serve};

/// The board has no flash of its own, so its external RAM plays the part.
const WEIGHTS: *mut u32 = 0x6000_0000 as _;
/// The timer runs at 25 MHz, and with `-icount shift=0` QEMU takes a nanosecond an instruction.
const INSTRUCTIONS_PER_TICK: u64 = 40;

unsafe extern "C" {
    static __sidata: u32;
    static __sdata: u32;
    static __edata: u32;
    static _stack_end: u32;
    static _stack_start: u32;
}

struct Mps2 {
    ticks: u64,
    last_reading: u32,
}

impl Board for Mps2 {
    const NAME: &str = "Cortex-M7, MPS2 AN500 in QEMU";
    const UNIT: Unit = Unit::Instructions;

    fn clock(&mut self) -> u64 {
        let before = core::mem::replace(&mut self.last_reading, TIMER_VALUE.read());
        self.ticks += u64::from(before.wrapping_sub(self.last_reading));
        self.ticks * INSTRUCTIONS_PER_TICK
    }

    fn footprint(&self) -> Footprint {
        let [code_end, data_start, data_end, bottom, top] = [
            &raw const __sidata,
            &raw const __sdata,
            &raw const __edata,
            &raw const _stack_end,
            &raw const _stack_start,
        ]
        .map(|symbol| symbol as u32);
        // SAFETY: it is the stack, which was painted at the start, and the search stops before
        // the part that is in use.
        let is_painted =
            |&word: &u32| unsafe { (word as *const u32).read_volatile() } == 0xcccc_cccc;
        let untouched = 4 * (bottom..top).step_by(4).take_while(is_painted).count() as u32;
        Footprint {
            code: code_end + data_end - data_start,
            statics: bottom - data_start,
            stack: top - bottom - untouched,
        }
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    TIMER_RELOAD.write(u32::MAX);
    TIMER_CONTROL.write(1);
    // SAFETY: the board has 16 MiB there, which nothing else uses.
    let cells = unsafe { core::slice::from_raw_parts_mut(WEIGHTS, CAPACITY / 4) };
    serve(Uart::open(), StrictNor::new(cells, None), Mps2 { ticks: 0, last_reading: 0 });
    SCB::sys_reset()
}
