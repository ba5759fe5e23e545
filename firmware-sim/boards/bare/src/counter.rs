//! A 64-bit count from a hardware counter of 32 bits.

/// The total of a counter that starts at zero, counts up and wraps.
#[derive(Default)]
pub struct Counter {
    total: u64,
    last_reading: u32,
}

impl Counter {
    /// The total at this reading. A whole lap between two readings is lost.
    pub fn advance(&mut self, reading: u32) -> u64 {
        self.total += u64::from(reading.wrapping_sub(self.last_reading));
        self.last_reading = reading;
        self.total
    }
}
