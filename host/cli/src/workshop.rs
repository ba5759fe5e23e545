//! `workshop`, and what the table's workshop is handed: the trainers and the way to devices.

use std::ffi::OsString;
use std::sync::Arc;

use anyhow::Result;
use sheshbesh_play::internal::DeviceSpec;
use sheshbesh_play::internal::workshop::{Fault, Programmer, Workshop};
use sheshbesh_shell::internal::Prepared;

use crate::connection::Connection;
use crate::options::data_folder;
use crate::table::{self, Drawing};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game to start with
    #[arg(default_value = "backgammon", value_parser = sheshbesh_shell::internal::GAMES)]
    game: String,
    /// What draws the table
    #[arg(long, default_value = "auto")]
    renderer: Drawing,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let advice = "To train in this terminal: sheshbesh train --help";
    table::open(Prepared::workshop(arguments.game, data_folder()?), arguments.renderer, advice)
}

pub fn open() -> Result<Workshop> {
    Ok(Workshop::new(&data_folder()?, sheshbesh_learn::internal::schools(), Arc::new(Devices)))
}

/// The flag of `play` that seats a device.
pub fn device_flag(device: &DeviceSpec) -> Vec<OsString> {
    match device {
        DeviceSpec::Qemu => vec!["--qemu".into()],
        DeviceSpec::Simulated(flash) => vec!["--sim".into(), flash.into()],
        DeviceSpec::Port(port) => vec![format!("--port={port}").into()],
    }
}

struct Devices;

impl Programmer for Devices {
    fn ports(&self) -> Vec<String> {
        sheshbesh_device::serial_ports()
    }

    fn flash(
        &self,
        device: &DeviceSpec,
        weights: &[u8],
        sent: &dyn Fn(usize),
    ) -> Result<(), Fault> {
        Ok(Connection::to(device, None).open(None)?.flash(weights, sent)?)
    }
}
