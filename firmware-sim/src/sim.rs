//! A board that is simulated on a PC, with its flash in a file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::time::Instant;

use crate::nor::{CAPACITY, Cells, PowerCut, StrictNor};
use crate::protocol::Unit;
use crate::{Board, serve};

/// A flash file, to which every change is written at once.
pub struct FlashFile {
    words: Vec<u32>,
    file: File,
}

impl FlashFile {
    /// Reads a file of [`CAPACITY`] bytes, which is open for writing too.
    pub fn new(mut file: File) -> io::Result<Self> {
        let mut words = vec![0; CAPACITY / 4];
        file.read_exact(bytemuck::cast_slice_mut(&mut words))?;
        Ok(Self { words, file })
    }
}

impl AsRef<[u32]> for FlashFile {
    fn as_ref(&self) -> &[u32] {
        &self.words
    }
}

impl AsMut<[u32]> for FlashFile {
    fn as_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }
}

impl Cells for FlashFile {
    fn keep(&mut self, changed: Range<usize>) -> bool {
        let sought = self.file.seek(SeekFrom::Start(changed.start as u64));
        sought
            .and_then(|_| self.file.write_all(&bytemuck::cast_slice(&self.words)[changed]))
            .is_ok()
    }
}

struct Serial<R, W>(BufReader<R>, W);

impl<R, W> embedded_io::ErrorType for Serial<R, W> {
    type Error = embedded_io::ErrorKind;
}

impl<R: Read, W> embedded_io::Read for Serial<R, W> {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Self::Error> {
        match self.0.read(bytes) {
            Err(fault) if fault.kind() == io::ErrorKind::TimedOut => Err(Self::Error::TimedOut),
            Err(fault) if fault.kind() == io::ErrorKind::Interrupted => {
                Err(Self::Error::Interrupted)
            }
            read => Ok(read.unwrap_or(0)),
        }
    }
}

impl<R, W: Write> embedded_io::Write for Serial<R, W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> {
        self.1.write_all(bytes).map(|()| bytes.len()).or(Err(Self::Error::BrokenPipe))
    }

    fn flush(&mut self) -> Result<(), Self::Error> {
        self.1.flush().or(Err(Self::Error::BrokenPipe))
    }
}

struct Simulated(Instant);

impl Board for Simulated {
    const NAME: &str = "simulated board";
    const UNIT: Unit = Unit::Nanoseconds;

    fn clock(&mut self) -> u64 {
        self.0.elapsed().as_nanos() as u64
    }
}

/// Runs the board until its line closes. After a `cut`, its flash fails until it is run again.
pub fn run(input: impl Read, output: impl Write, flash: FlashFile, cut: Option<PowerCut>) {
    let serial = Serial(BufReader::new(input), output);
    serve(serial, StrictNor::new(flash, cut).with_ecc(), Simulated(Instant::now()));
}
