//! The firmware on QEMU's `virt` board for 32-bit RISC-V. RAM plays the part of its flash.

#![no_std]
#![no_main]

use riscv::register::{mie, minstret};
use sheshbesh_bare::{Serial, Uart, registers};
use sheshbesh_firmware::nor::{CAPACITY, StrictNor};
use sheshbesh_firmware::protocol::Unit;
use sheshbesh_firmware::{Board, serve};

const WEIGHTS: *mut u32 = 0x8040_0000usize as _;
const UART_INTERRUPT: usize = 10;
const RECEIVED: u8 = 1;
const MAY_SEND: u8 = 1 << 5;
const POWER_OFF: u32 = 0x5555;

registers!(unsafe {
    UART_DATA: u8 = 0x1000_0000;
    UART_INTERRUPTS: u8 = 0x1000_0001;
    UART_STATE: u8 = 0x1000_0005;
    UART_PRIORITY: u32 = 0x0c00_0000 + 4 * UART_INTERRUPT;
    ENABLE_INTERRUPTS: u32 = 0x0c00_2000;
    /// Reading takes the pending interrupt, and writing it back says that it is dealt with.
    CLAIM: u32 = 0x0c20_0004;
    POWER: u32 = 0x0010_0000;
});

/// The processor sleeps while it waits.
struct Ns16550;

impl Uart for Ns16550 {
    fn receive(&mut self) -> Option<u8> {
        loop {
            CLAIM.write(CLAIM.read());
            if UART_STATE.read() & RECEIVED != 0 {
                return Some(UART_DATA.read());
            }
            riscv::asm::wfi();
        }
    }

    fn send(&mut self, byte: u8) {
        while UART_STATE.read() & MAY_SEND == 0 {}
        UART_DATA.write(byte);
    }
}

struct Virt;

impl Board for Virt {
    const NAME: &str = "RV32IMC, virt in QEMU";
    const UNIT: Unit = Unit::Instructions;

    fn clock(&mut self) -> u64 {
        minstret::read64()
    }
}

#[riscv_rt::entry]
fn main() -> ! {
    UART_PRIORITY.write(1);
    ENABLE_INTERRUPTS.write(1 << UART_INTERRUPT);
    UART_INTERRUPTS.write(RECEIVED);
    // SAFETY: interrupts as a whole stay off, so this one only ends the sleep.
    unsafe { mie::set_mext() };
    // SAFETY: the board has 16 MiB, and nothing else uses this part.
    let cells = unsafe { core::slice::from_raw_parts_mut(WEIGHTS, CAPACITY / 4) };
    serve(Serial(Ns16550), StrictNor::new(cells, None), Virt);
    power_off()
}

fn power_off() -> ! {
    loop {
        POWER.write(POWER_OFF);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    power_off()
}
