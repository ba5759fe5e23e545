//! The board's first serial port. The processor sleeps while it waits.

use sheshbesh_bare::{Serial, Uart, registers};

const SENDING: u32 = 1;
const RECEIVED: u32 = 2;
/// Send, receive, and interrupt on receiving.
const ENABLED: u32 = 0b1011;
const RECEIVER_INTERRUPT: u32 = 1;

registers!(unsafe {
    DATA: u32 = 0x4000_4000;
    STATE: u32 = 0x4000_4004;
    CONTROL: u32 = 0x4000_4008;
    CLEAR_INTERRUPTS: u32 = 0x4000_400c;
    DIVIDER: u32 = 0x4000_4010;
    ENABLE_INTERRUPTS: u32 = 0xe000_e100;
    CLEAR_PENDING_INTERRUPTS: u32 = 0xe000_e280;
});

pub struct Uart0(());

pub fn open() -> Serial<Uart0> {
    // An interrupt that is masked still ends the sleep, so it needs no handler.
    cortex_m::interrupt::disable();
    ENABLE_INTERRUPTS.write(RECEIVER_INTERRUPT);
    DIVIDER.write(25_000_000 / 115_200);
    CONTROL.write(ENABLED);
    // QEMU looks for input again only after a read.
    DATA.read();
    Serial(Uart0(()))
}

impl Uart for Uart0 {
    fn receive(&mut self) -> Option<u8> {
        loop {
            CLEAR_INTERRUPTS.write(RECEIVED);
            CLEAR_PENDING_INTERRUPTS.write(RECEIVER_INTERRUPT);
            if STATE.read() & RECEIVED != 0 {
                return Some(DATA.read() as u8);
            }
            cortex_m::asm::wfi();
        }
    }

    fn send(&mut self, byte: u8) {
        while STATE.read() & SENDING != 0 {}
        DATA.write(byte.into());
    }
}
