//! The serial port that goes to USB. The processor sleeps while it waits.

use sheshbesh_bare::{Serial, Uart, registers};

const ENABLED: u32 = 4;
const BAUD_115200: u32 = 0x01d7_e000;
const ON_RECEIVING: u32 = 1 << 2;
const UART_INTERRUPT: u32 = 1 << 2;

registers!(unsafe {
    START_RECEIVER: u32 = 0x4000_2000;
    START_SENDER: u32 = 0x4000_2008;
    HAS_RECEIVED: u32 = 0x4000_2108;
    HAS_SENT: u32 = 0x4000_211c;
    INTERRUPT: u32 = 0x4000_2304;
    ENABLE: u32 = 0x4000_2500;
    SENDING_PIN: u32 = 0x4000_250c;
    RECEIVING_PIN: u32 = 0x4000_2514;
    RECEIVED: u32 = 0x4000_2518;
    TO_SEND: u32 = 0x4000_251c;
    BAUD: u32 = 0x4000_2524;
    ENABLE_INTERRUPTS: u32 = 0xe000_e100;
    CLEAR_PENDING_INTERRUPTS: u32 = 0xe000_e280;
});

pub struct Uart0(());

pub fn open() -> Serial<Uart0> {
    // An interrupt that is masked still ends the sleep, so it needs no handler.
    cortex_m::interrupt::disable();
    ENABLE_INTERRUPTS.write(UART_INTERRUPT);
    SENDING_PIN.write(24);
    RECEIVING_PIN.write(25);
    BAUD.write(BAUD_115200);
    ENABLE.write(ENABLED);
    INTERRUPT.write(ON_RECEIVING);
    START_SENDER.write(1);
    START_RECEIVER.write(1);
    Serial(Uart0(()))
}

impl Uart for Uart0 {
    fn receive(&mut self) -> Option<u8> {
        loop {
            CLEAR_PENDING_INTERRUPTS.write(UART_INTERRUPT);
            if HAS_RECEIVED.read() != 0 {
                // First, because reading sets it again if another byte is waiting.
                HAS_RECEIVED.write(0);
                return Some(RECEIVED.read() as u8);
            }
            cortex_m::asm::wfi();
        }
    }

    fn send(&mut self, byte: u8) {
        HAS_SENT.write(0);
        TO_SEND.write(byte.into());
        while HAS_SENT.read() == 0 {}
    }
}
