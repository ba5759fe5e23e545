//! What carries bytes to a device and back.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serialport::SerialPort;

/// With its start bit and its stop bit.
const BITS_IN_A_BYTE: u64 = 10;
const BUFFER: usize = 1024;

pub(crate) trait Wire: Send {
    /// Bytes that cannot be sent in good time may be lost.
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Some bytes, as soon as there are any; or none after `wait`.
    fn receive(&mut self, wait: Duration) -> io::Result<Vec<u8>>;

    /// How long so many bytes take to pass.
    fn time_for(&self, _bytes: usize) -> Duration {
        Duration::ZERO
    }
}

/// Counts a wait that has run out as nothing done.
fn in_time<T: Default>(result: io::Result<T>) -> io::Result<T> {
    match result {
        Err(fault) if matches!(fault.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {
            Ok(T::default())
        }
        result => result,
    }
}

/// A serial port. One thread uses its one handle, since on Windows a write waits for any read that is
/// pending, even through another handle.
pub(crate) struct Port {
    port: Box<dyn SerialPort>,
    baud: u32,
}

impl Port {
    pub(crate) fn open(name: &str, baud: u32) -> serialport::Result<Self> {
        // Many boards on USB send nothing until DTR is high, and Windows leaves it low.
        Ok(Self { port: serialport::new(name, baud).dtr_on_open(true).open()?, baud })
    }
}

impl Wire for Port {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.port.set_timeout(Duration::from_millis(500) + self.time_for(bytes.len()))?;
        // On Windows a write that runs out of time says that it has written nothing.
        match self.port.write_all(bytes) {
            Err(fault) if fault.kind() == ErrorKind::WriteZero => Ok(()),
            written => in_time(written),
        }
    }

    fn receive(&mut self, wait: Duration) -> io::Result<Vec<u8>> {
        let mut bytes = [0; BUFFER];
        // Windows counts in whole milliseconds, and gives 0 another meaning.
        self.port.set_timeout(wait.max(Duration::from_millis(1)))?;
        match self.port.read(&mut bytes) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            read => Ok(bytes[..in_time(read)?].into()),
        }
    }

    fn time_for(&self, bytes: usize) -> Duration {
        Duration::from_secs(BITS_IN_A_BYTE * bytes as u64) / self.baud.max(1)
    }
}

/// Any pair of streams.
pub(crate) struct Streams {
    input: mpsc::Receiver<Vec<u8>>,
    output: Box<dyn Write + Send>,
}

impl Streams {
    pub(crate) fn new(
        mut input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> Self {
        let (sender, received) = mpsc::sync_channel(1 << 16);
        // Pipes cannot be read with a time limit, but a channel can.
        std::thread::spawn(move || -> Option<()> {
            let mut bytes = [0; BUFFER];
            loop {
                let count = match input.read(&mut bytes) {
                    Ok(0) => return None,
                    read => in_time(read).ok()?,
                };
                sender.send(bytes[..count].into()).ok()?;
            }
        });
        Self { input: received, output: Box::new(output) }
    }
}

impl Wire for Streams {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        in_time(self.output.write_all(bytes))
    }

    fn receive(&mut self, wait: Duration) -> io::Result<Vec<u8>> {
        match self.input.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => Err(ErrorKind::BrokenPipe.into()),
            received => Ok(received.unwrap_or_default()),
        }
    }
}
