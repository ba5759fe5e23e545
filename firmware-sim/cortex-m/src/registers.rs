//! The few registers of the board that are used.

/// The address of a register whose use cannot touch memory.
pub struct Register(usize);

pub const TIMER_CONTROL: Register = Register(0x4000_0000);
/// Counts down.
pub const TIMER_VALUE: Register = Register(0x4000_0004);
pub const TIMER_RELOAD: Register = Register(0x4000_0008);

pub const UART_DATA: Register = Register(0x4000_4000);
pub const UART_STATE: Register = Register(0x4000_4004);
pub const UART_CONTROL: Register = Register(0x4000_4008);
pub const UART_CLEAR_INTERRUPTS: Register = Register(0x4000_400c);
pub const UART_DIVIDER: Register = Register(0x4000_4010);

pub const ENABLE_INTERRUPTS: Register = Register(0xe000_e100);
pub const CLEAR_PENDING_INTERRUPTS: Register = Register(0xe000_e280);

impl Register {
    pub fn read(&self) -> u32 {
        // SAFETY: only this file makes a `Register`, each with an address from the board's manual.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    pub fn write(&self, value: u32) {
        // SAFETY: as for `read`.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }
}
