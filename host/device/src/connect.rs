//! A device that is simulated, or on a serial port.

use std::fs::File;
use std::path::Path;

use sheshbesh_firmware::internal::sim;
use sheshbesh_firmware::internal::sim::FlashFile;
use sheshbesh_firmware::nor::{CAPACITY, PowerCut};
use sheshbesh_play::files::Claim;

use crate::device::FarEnd;
use crate::wire::Port;
use crate::{Device, DeviceError};

pub(crate) fn cannot(what: &str, file: &Path, cause: impl std::fmt::Display) -> DeviceError {
    DeviceError::Connect(format!("cannot {what} {}: {cause}", file.display()))
}

/// Opens a flash file for this program alone. A new one starts with `contents`, and is then erased.
pub(crate) fn open_flash(
    path: &Path,
    size: usize,
    mut contents: Vec<u8>,
) -> Result<File, DeviceError> {
    let is_new = || !path.metadata().is_ok_and(|facts| facts.len() > 0 || !facts.is_file());
    if is_new() {
        let file = Claim::new(path)?;
        // Another program may have made it before the claim.
        if is_new() {
            contents.resize(size, 0xff);
            file.save(contents)?;
        }
    }
    let file = File::options()
        .read(true)
        .write(true)
        .open(path)
        .map_err(|fault| cannot("open", path, fault))?;
    if file.metadata().is_ok_and(|facts| facts.len() != size as u64) {
        return Err(cannot("use", path, format!("it is not a flash file, which has {size} bytes")));
    }
    file.try_lock().map_err(|_| cannot("use", path, "another board is running from it"))?;
    Ok(file)
}

impl Device {
    /// Starts the simulated board, with its flash in a file. A new file is blank.
    pub fn simulated(flash: &Path, cut: Option<PowerCut>) -> Result<Self, DeviceError> {
        let file = open_flash(flash, CAPACITY, Vec::new())?;
        let start = || -> std::io::Result<Self> {
            let (requests, to_board) = std::io::pipe()?;
            let (from_board, replies) = std::io::pipe()?;
            let lock = file.try_clone()?;
            let flash = FlashFile::new(file)?;
            std::thread::spawn(move || sim::run(requests, replies, flash, cut));
            let mut device = Self::over(from_board, to_board);
            device.far_end = Some(Box::new(Unlocker(lock)));
            Ok(device)
        };
        start().map_err(|fault| cannot("use", flash, fault))
    }

    /// Opens a serial port, with 8 data bits, no parity and one stop bit.
    pub fn on_port(port: &str, baud: u32) -> Result<Self, DeviceError> {
        Ok(Self::on(Port::open(port, baud).map_err(|fault| cannot("open", port.as_ref(), fault))?))
    }
}

/// The names of this machine's serial ports, as [`Device::on_port`] takes them.
pub fn serial_ports() -> Vec<String> {
    let ports = serialport::available_ports().unwrap_or_default();
    let mut names = Vec::from_iter(ports.into_iter().map(|port| port.port_name));
    names.sort();
    names
}

/// Frees a flash file at once, without waiting for its board's thread to notice the closed line.
struct Unlocker(File);

impl FarEnd for Unlocker {}

impl Drop for Unlocker {
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}
