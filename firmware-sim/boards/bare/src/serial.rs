//! A serial port from a UART that takes one byte at a time.

use sheshbesh_firmware::embedded_io::{ErrorKind, ErrorType, Read, Write};

/// Both calls wait as long as they have to.
pub trait Uart {
    /// The next byte, unless it was spoilt.
    fn receive(&mut self) -> Option<u8>;

    fn send(&mut self, byte: u8);
}

pub struct Serial<U>(pub U);

impl<U> ErrorType for Serial<U> {
    type Error = ErrorKind;
}

impl<U: Uart> Read for Serial<U> {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(byte) = bytes.first_mut() else { return Ok(0) };
        *byte = self.0.receive().ok_or(ErrorKind::InvalidData)?;
        Ok(1)
    }
}

impl<U: Uart> Write for Serial<U> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        bytes.iter().for_each(|&byte| self.0.send(byte));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
