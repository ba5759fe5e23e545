//! The three places where a device can be.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use sheshbesh_firmware::internal::sim;
use sheshbesh_firmware::internal::sim::FlashFile;
use sheshbesh_firmware::nor::{CAPACITY, PowerCut};
use sheshbesh_play::files::{self, Claim};

use crate::image::{SLOT_SIZE, sealed};
use crate::{Device, DeviceError};

const QEMU: &str = "qemu-system-arm";
/// QEMU maps all of the board's external RAM from one file, though the flash is only its start.
const QEMU_MEMORY: usize = 16 << 20;

fn cannot(what: &str, file: &Path, cause: impl std::fmt::Display) -> DeviceError {
    DeviceError::Connect(format!("cannot {what} {}: {cause}", file.display()))
}

/// Opens a flash file for this program alone. A new one starts with `contents`, and is then erased.
fn open_flash(path: &Path, size: usize, mut contents: Vec<u8>) -> Result<File, DeviceError> {
    let is_new = || !path.metadata().is_ok_and(|facts| facts.len() > 0 || !facts.is_file());
    if let Some(file) = is_new().then(|| Claim::new(path)).transpose()?.filter(|_| is_new()) {
        contents.resize(size, 0xff);
        file.save(contents)?;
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

struct Emulator {
    process: Child,
    _flash: File,
}

impl Drop for Emulator {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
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
            device._far_end = Some(Box::new(Unlocker(lock)));
            Ok(device)
        };
        start().map_err(|fault| cannot("use", flash, fault))
    }

    /// Starts a firmware image under QEMU, with its flash in a file. A new file holds `device`.
    pub fn emulated(image: &Path, flash: &Path) -> Result<Self, DeviceError> {
        if !files::read(image, 64 << 20)?.starts_with(b"\x7fELF") {
            return Err(cannot("run", image, "it is not an ELF file"));
        }
        let factory = sealed(sheshbesh_weights::DEVICE, SLOT_SIZE)?;
        let file = open_flash(flash, QEMU_MEMORY, factory)?;
        let path = flash.display().to_string().replace(',', ",,");
        let mut command = Command::new(QEMU);
        // No network, monitor or semihosting: the serial line is all that the firmware can reach.
        command.args(
            "-M mps2-an500,memory-backend=flash -display none -monitor none -nic none".split(' '),
        );
        command.args(["-serial", "stdio", "-icount", "shift=0", "-no-reboot", "-object"]);
        command.arg(format!(
            "memory-backend-file,id=flash,size={QEMU_MEMORY},share=on,mem-path={path}"
        ));
        command.arg("-kernel").arg(image);
        let started =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut process = started.map_err(|fault| {
            cannot("start", QEMU.as_ref(), format!("{fault}. Is it installed?"))
        })?;
        let (Some(input), Some(output), Some(mut complaints)) =
            (process.stdout.take(), process.stdin.take(), process.stderr.take())
        else {
            return Err(DeviceError::Closed);
        };
        let mut device = Self::over(input, output);
        device._far_end = Some(Box::new(Emulator { process, _flash: file }));
        if let Err(fault) = device.describe() {
            drop(device);
            let mut text = format!("{fault}\n");
            _ = complaints.read_to_string(&mut text);
            return Err(cannot("run", image, text.trim_end()));
        }
        Ok(device)
    }

    /// Opens a serial port, with 8 data bits, no parity and one stop bit.
    pub fn on_port(port: &str, baud: u32) -> Result<Self, DeviceError> {
        let opened = serialport::new(port, baud).timeout(Duration::from_millis(500)).open();
        let ends = opened.and_then(|output| Ok((output.try_clone()?, output)));
        let (input, output) = ends.map_err(|fault| cannot("open", port.as_ref(), fault))?;
        Ok(Self::over(input, output))
    }
}

/// Frees a flash file at once, without waiting for its board's thread to notice the closed line.
struct Unlocker(File);

impl Drop for Unlocker {
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}
