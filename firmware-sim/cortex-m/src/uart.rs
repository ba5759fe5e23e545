//! The board's first serial port. The processor sleeps while it waits.

use core::convert::Infallible;

use crate::registers::*;

const SENDING: u32 = 1;
const RECEIVED: u32 = 2;
/// Send, receive, and interrupt on receiving.
const CONTROL: u32 = 0b1011;
const RECEIVER_INTERRUPT: u32 = 1;

pub struct Uart(());

impl Uart {
    pub fn open() -> Self {
        // An interrupt that is masked still ends the sleep, so it needs no handler.
        cortex_m::interrupt::disable();
        ENABLE_INTERRUPTS.write(RECEIVER_INTERRUPT);
        UART_DIVIDER.write(25_000_000 / 115_200);
        UART_CONTROL.write(CONTROL);
        // QEMU looks for input again only after a read.
        UART_DATA.read();
        Self(())
    }
}

impl embedded_io::ErrorType for Uart {
    type Error = Infallible;
}

impl embedded_io::Read for Uart {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Infallible> {
        let Some(byte) = bytes.first_mut() else { return Ok(0) };
        loop {
            UART_CLEAR_INTERRUPTS.write(RECEIVED);
            CLEAR_PENDING_INTERRUPTS.write(RECEIVER_INTERRUPT);
            if UART_STATE.read() & RECEIVED != 0 {
                *byte = UART_DATA.read() as u8;
                return Ok(1);
            }
            cortex_m::asm::wfi();
        }
    }
}

impl embedded_io::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        for &byte in bytes {
            while UART_STATE.read() & SENDING != 0 {}
            UART_DATA.write(byte.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
