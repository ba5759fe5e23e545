//! The options that say where a device is.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sheshbesh_device::{Device, Machine, PowerCut};
use sheshbesh_engine::net::Game;
use sheshbesh_play::internal::DeviceSpec;

use crate::options::{data_folder, flag};

const USUAL_BAUD: u32 = 115_200;

#[derive(clap::Args, Default)]
pub struct Connection {
    /// A simulated board, whose flash is this file. A new one is blank
    #[arg(long, value_name = "FLASHFILE", conflicts_with_all = ["qemu", "port"])]
    sim: Option<PathBuf>,
    /// Firmware under QEMU. Its flash is kept in your data folder
    #[arg(long, conflicts_with = "port")]
    qemu: bool,
    /// The firmware for --qemu, for any of the boards [default: target/firmware/games.elf]
    #[arg(long, value_name = "ELF", requires = "qemu", conflicts_with_all = ["sim", "port"])]
    image: Option<PathBuf>,
    /// A real device on this serial port, such as /dev/ttyACM0 or COM3
    #[arg(long)]
    port: Option<String>,
    /// That port's speed [default: 115200]
    #[arg(long, requires = "port", conflicts_with_all = ["sim", "qemu"])]
    baud: Option<u32>,
}

/// The option of `duel` for a player that is `qemu`.
#[derive(clap::Args)]
pub struct Image {
    /// The firmware of the player `qemu` [default: target/firmware/games.elf]
    #[arg(long, value_name = "ELF")]
    image: Option<PathBuf>,
}

impl Image {
    /// The file, if one is given and `is_used` by a player.
    pub fn path(&self, is_used: bool) -> Result<Option<&Path>> {
        ensure!(is_used || self.image.is_none(), "--image is for the player `qemu`");
        Ok(self.image.as_deref())
    }
}

impl Connection {
    /// To a player's device. `image` is the firmware for QEMU.
    pub fn to(spec: &DeviceSpec, image: Option<&Path>) -> Self {
        match spec {
            DeviceSpec::Qemu => {
                Self { qemu: true, image: image.map(Into::into), ..Self::default() }
            }
            DeviceSpec::Simulated(flash) => Self { sim: Some(flash.clone()), ..Self::default() },
            DeviceSpec::Port(port) => Self { port: Some(port.clone()), ..Self::default() },
        }
    }

    pub fn is_given(&self) -> bool {
        self.sim.is_some() || self.qemu || self.port.is_some()
    }

    /// As they would be typed again.
    pub fn flags(&self) -> String {
        flag("sim", self.sim.as_ref().map(|file| file.display()))
            + if self.qemu { " --qemu" } else { "" }
            + &flag("image", self.image.as_ref().map(|file| file.display()))
            + &flag("port", self.port.as_ref())
            + &flag("baud", self.baud)
    }

    /// A device that is ready to play `game`.
    pub fn open_for(&self, game: Game) -> Result<Device> {
        let mut device = self.open(None)?;
        let held = device.describe()?.game();
        ensure!(
            held == Some(game),
            "the device has {}: `sheshbesh device flash {}` gives it the built-in ones for {game}",
            held.map_or("no weights".into(), |held| format!("weights for {held}")),
            game_word(game),
        );
        Ok(device)
    }

    pub fn open(&self, cut: Option<PowerCut>) -> Result<Device> {
        Ok(match self {
            Self { sim: Some(flash), .. } => Device::simulated(flash, cut)?,
            Self { port: Some(port), baud, .. } => {
                Device::on_port(port, baud.unwrap_or(USUAL_BAUD))?
            }
            Self { qemu: true, image, .. } => {
                let image = image.clone().map_or_else(built_image, Ok)?;
                Device::emulated(&image, &data_folder()?.join(Machine::of(&image)?.flash_file()))?
            }
            _ => bail!("say where the device is: --sim FLASHFILE, --qemu or --port PORT"),
        })
    }
}

/// A game as commands and `--json` spell it.
pub fn game_word(game: Game) -> &'static str {
    match game {
        Game::Backgammon => "backgammon",
        Game::Draughts => "draughts",
        Game::Gomoku => "gomoku",
        Game::Connect6 => "connect6",
        Game::PikkPakk => "pikkpakk",
        _ => "unknown",
    }
}

/// The image in the `target` folder that this program is in, or else in the working folder's.
fn built_image() -> Result<PathBuf> {
    let program = std::env::current_exe().unwrap_or_default();
    let folders = program.ancestors().skip(1).take(3).chain(["target".as_ref()]);
    let mut images = folders.map(|folder| folder.join("firmware/games.elf"));
    images
        .find(|image| image.is_file())
        .context("there is no target/firmware/games.elf here: run firmware-sim/build in the checkout, or name the games.elf of a release with --image")
}
