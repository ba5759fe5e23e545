//! Firmware under QEMU.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use sheshbesh_play::files;
use sheshbesh_weights::{DEVICE, TINY};

use crate::connect::{cannot, open_flash};
use crate::device::FarEnd;
use crate::image::{SLOT_SIZE, sealed};
use crate::{Device, DeviceError};

/// QEMU maps all of a board's RAM from one file, though the flash is only a part of it.
const RAM: usize = 16 << 20;

/// A board that QEMU has, and that there is firmware for.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// What its firmware calls it, and so has in its image.
    name: &'static str,
    program: &'static str,
    options: &'static str,
    flash: Flash,
    flash_file: &'static str,
}

/// Where a board's weights are.
#[derive(Clone, Copy, Debug)]
enum Flash {
    /// At this offset in RAM, which the file is.
    InRam(usize),
    /// In flash that QEMU fills from the file and never writes back.
    Loaded { address: u32, slot_size: u32 },
}

static MACHINES: [Machine; 4] = [
    Machine {
        name: "MPS2 AN500 in QEMU",
        program: "qemu-system-arm",
        options: "-M mps2-an500,memory-backend=flash",
        flash: Flash::InRam(0),
        flash_file: "qemu.flash",
    },
    Machine {
        name: "MPS2 AN386 in QEMU",
        program: "qemu-system-arm",
        options: "-M mps2-an386,memory-backend=flash",
        flash: Flash::InRam(0),
        flash_file: "qemu-m4.flash",
    },
    Machine {
        name: "micro:bit in QEMU",
        program: "qemu-system-arm",
        options: "-M microbit",
        flash: Flash::Loaded { address: 0x2_0000, slot_size: 64 << 10 },
        flash_file: "qemu-m0.flash",
    },
    Machine {
        name: "RV32IMC, virt in QEMU",
        program: "qemu-system-riscv32",
        options: "-M virt,memory-backend=flash -m 16M -bios none",
        flash: Flash::InRam(4 << 20),
        flash_file: "qemu-riscv.flash",
    },
];

impl Machine {
    /// The board that an image names, or else the Cortex-M7.
    pub fn of(image: &Path) -> Result<Self, DeviceError> {
        let bytes = files::read(image, 64 << 20)?;
        if !bytes.starts_with(b"\x7fELF") {
            return Err(cannot("run", image, "it is not an ELF file"));
        }
        let has = |name: &str| bytes.windows(name.len()).any(|found| found == name.as_bytes());
        if has("Nucleo-H743ZI") {
            return Err(cannot("run", image, "it is for a real board, which QEMU does not have"));
        }
        Ok(*MACHINES.iter().find(|machine| has(machine.name)).unwrap_or(&MACHINES[0]))
    }

    /// The usual name of the file that holds its flash.
    pub fn flash_file(&self) -> &'static str {
        self.flash_file
    }

    /// A new file holds `device`, or `tiny` where a slot is too small for that.
    fn open_flash(&self, path: &Path) -> Result<File, DeviceError> {
        match self.flash {
            Flash::InRam(offset) => {
                open_flash(path, RAM, [vec![0; offset], sealed(DEVICE, SLOT_SIZE)?].concat())
            }
            Flash::Loaded { slot_size, .. } => {
                open_flash(path, 2 * slot_size as usize, sealed(TINY, slot_size)?)
            }
        }
    }

    fn command(&self, image: &Path, flash: &Path) -> Command {
        let path = flash.display().to_string().replace(',', ",,");
        let mut command = Command::new(self.program);
        command.args(self.options.split(' '));
        // No network, monitor or semihosting: the serial line is all that the firmware can reach.
        command.args("-display none -monitor none -nic none -serial stdio".split(' '));
        command.args(["-icount", "shift=0", "-no-reboot", "-kernel"]).arg(image);
        match self.flash {
            Flash::InRam(_) => command
                .arg("-object")
                .arg(format!("memory-backend-file,id=flash,size={RAM},share=on,mem-path={path}")),
            Flash::Loaded { address, .. } => command
                .arg("-device")
                .arg(format!("loader,file={path},addr={address},force-raw=on")),
        };
        command
    }
}

struct Emulator {
    process: Child,
    machine: Machine,
    flash: File,
}

impl FarEnd for Emulator {
    fn has_flashed(&mut self, weights: &[u8]) -> io::Result<()> {
        let Flash::Loaded { slot_size, .. } = self.machine.flash else { return Ok(()) };
        let slot = sealed(weights, slot_size).map_err(io::Error::other)?;
        self.flash.rewind()?;
        self.flash.write_all(&slot)
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Device {
    /// Starts a firmware image under QEMU, on the [`Machine`] that it is for, with its flash in a
    /// file. A new file holds `device`, or `tiny` where a slot is too small for that.
    pub fn emulated(image: &Path, flash: &Path) -> Result<Self, DeviceError> {
        let machine = Machine::of(image)?;
        let file = machine.open_flash(flash)?;
        let mut command = machine.command(image, flash);
        let started =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut process = started.map_err(|fault| {
            cannot("start", machine.program.as_ref(), format!("{fault}. Is it installed?"))
        })?;
        let (Some(input), Some(output), Some(mut complaints)) =
            (process.stdout.take(), process.stdin.take(), process.stderr.take())
        else {
            return Err(DeviceError::Closed);
        };
        let mut device = Self::over(input, output);
        device.far_end = Some(Box::new(Emulator { process, machine, flash: file }));
        if let Err(fault) = device.describe() {
            drop(device);
            let mut text = format!("{fault}\n");
            _ = complaints.read_to_string(&mut text);
            return Err(cannot("run", image, text.trim_end()));
        }
        Ok(device)
    }
}
