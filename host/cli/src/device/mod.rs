//! `device`: flashing weights into a chip, and asking it questions.

mod bench;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use sheshbesh_device::protocol::Info;
use sheshbesh_device::{
    Description, Device, PowerCut, Remote, SLOT_SIZE, check_runnable, intel_hex,
};
use sheshbesh_engine::net::Game;
use sheshbesh_play::{CheckedFile, files};

use crate::backgammon::hint;
use crate::backgammon::options::Search;
use crate::connection::{Connection, game_word};
use crate::options::claim;
use crate::output::{progress_bar, report};

/// Far above what any slot holds.
const FILE_LIMIT: u64 = 64 << 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Put new weights into the device. If anything goes wrong, the old ones stay
    Flash {
        /// A .sbw file, the name of a built-in network, or a game for its built-in one
        file: String,
        #[command(flatten)]
        connection: Connection,
        /// Cut the simulated board's power in the middle of this write or erase, counted from 1
        #[arg(long, value_name = "N", requires = "sim", conflicts_with_all = ["qemu", "port"], value_parser = clap::value_parser!(u32).range(1..))]
        cut_power: Option<u32>,
    },
    /// Show the device's board, weights and memory
    Info(Connection),
    /// Have the device rank up to ten plays of a roll or, without dice, judge the cube
    Hint {
        #[command(flatten)]
        request: hint::Request,
        #[command(flatten)]
        search: Search,
        #[command(flatten)]
        connection: Connection,
    },
    /// Have the device time unforced decisions from its own games
    Bench(bench::Arguments),
    /// Write weights as Intel HEX, for ordinary flashing tools
    Hex(Hex),
}

#[derive(clap::Args)]
pub struct Hex {
    /// A .sbw file, or the name of a built-in network
    file: String,
    /// The .hex file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Where the first slot starts, such as 0x08100000
    #[arg(long, value_parser = number)]
    address: u32,
    /// The bytes in each of the firmware's two slots
    #[arg(long, value_name = "BYTES", default_value_t = SLOT_SIZE, value_parser = number)]
    slot_size: u32,
    /// Write the file alone, without a slot around it, as the C library takes it
    #[arg(long, conflicts_with = "slot_size")]
    bare: bool,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

fn number(text: &str) -> Result<u32, std::num::ParseIntError> {
    let text = text.to_ascii_lowercase().replace('_', "");
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16))
}

fn weight_file(name: &str) -> Result<Vec<u8>> {
    let games = [
        ("backgammon", sheshbesh_weights::DEVICE),
        ("draughts", sheshbesh_weights::DRAUGHTS),
        ("gomoku", sheshbesh_weights::GOMOKU),
        ("connect6", sheshbesh_weights::CONNECT6),
        ("pikkpakk", sheshbesh_weights::PIKKPAKK),
    ];
    let of_a_game =
        games.into_iter().find(|game| game.0.eq_ignore_ascii_case(name)).map(|game| game.1);
    if let Some(bytes) = sheshbesh_weights::by_name(name).or(of_a_game) {
        return Ok(bytes.to_vec());
    } else if name.to_lowercase().ends_with(".safetensors") {
        bail!("{name} is a checkpoint: `sheshbesh quantize` makes a .sbw file of it");
    }
    Ok(files::read(Path::new(name), FILE_LIMIT)?)
}

pub fn run(command: &Command, json: bool) -> Result<()> {
    match command {
        Command::Flash { file, connection, cut_power } => {
            let cut = cut_power.map(|number| PowerCut { after: number - 1, progress: 128 });
            let bytes = weight_file(file)?;
            let mut device = connection.open(cut)?;
            let bar = progress_bar(bytes.len() as u64, "bytes");
            device.flash(&bytes, |sent| bar.inc(sent as u64)).with_context(|| match cut_power {
                Some(number) => format!("cannot flash {file} with a power cut at step {number}"),
                None => format!("cannot flash {file}"),
            })?;
            bar.finish_and_clear();
            show_info(&mut device, json)
        }
        Command::Info(connection) => show_info(&mut connection.open(None)?, json),
        Command::Hint { request, search, connection } => request
            .answer(&mut Remote::new(connection.open_for(Game::Backgammon)?, search.depth()), json),
        Command::Bench(arguments) => bench::run(arguments, json),
        Command::Hex(Hex { file, out, address, slot_size, bare, force }) => {
            let bytes = weight_file(file)?;
            CheckedFile::new(&bytes, Game::of(&bytes).unwrap_or(Game::Backgammon))
                .with_context(|| format!("cannot use {file}"))?;
            if !bare {
                let remedy = "--bare writes them for the C library, which can";
                check_runnable(&bytes).map_err(|fault| anyhow!("{file}: {fault}. {remedy}"))?;
            }
            claim(out, *force)?.save(intel_hex(
                &bytes,
                *address,
                (!bare).then_some(*slot_size),
            )?)?;
            report(json, &json!({ "bytes": bytes.len(), "address": address }), || {
                format!(
                    "Wrote {}: {} bytes of weights, from {address:#010x}.",
                    out.display(),
                    bytes.len()
                )
            })
        }
    }
}

fn show_info(device: &mut Device, json: bool) -> Result<()> {
    let description = device.describe()?;
    let ram = description.ram();
    let game = description.game();
    let Description { board, kernel, info, .. } = description;
    let Info { version, slot, room, generation, length, checksum, footprint, .. } = info;
    let checksum = format!("{checksum:08x}");
    let weights = json!({
        "game": game.map(game_word),
        "slot": slot,
        "generation": generation,
        "bytes": length,
        "checksum": checksum,
    });
    let data = json!({
        "board": board,
        "kernel": kernel,
        "protocol": version,
        "room": room,
        "weights": (slot > 0).then_some(weights),
        "firmware_bytes": (footprint.code > 0).then_some(footprint.code),
        "ram_bytes": (ram > 0).then_some(ram),
    });
    report(json, &data, || {
        let weights = match slot {
            0 => "none".into(),
            _ => format!(
                "{}, {length} bytes in slot {slot}, checksum {checksum}, update {generation}",
                game.map_or("another game".into(), |game| game.to_string())
            ),
        };
        let text = format!(
            "Board     {board}\nKernel    {kernel}\nWeights   {weights}\nRoom      {room} bytes a slot"
        );
        match footprint.code {
            0 => text,
            code => {
                format!("{text}\nFirmware  {code} bytes of flash, and {ram} of RAM at most so far")
            }
        }
    })
}
