//! `device bench`.

use anyhow::{Result, ensure};
use serde_json::json;
use sheshbesh_device::Description;
use sheshbesh_device::protocol::{Benchmark, Question, Unit};
use sheshbesh_engine::backgammon::{Position, Stakes};
use sheshbesh_engine::net::Game;

use crate::backgammon::options::plies;
use crate::connection::Connection;
use crate::output::report;

/// A benchmark's decisions are spread over this many, which is about a hundred games.
const SPAN: u16 = 4000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    connection: Connection,
    /// Rolls to look ahead
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = plies())]
    ply: u8,
    /// Stop looking ahead after this many rolls a decision
    #[arg(long, value_name = "ROLLS", value_parser = clap::value_parser!(u32).range(1..))]
    work: Option<u32>,
    /// How many to time [default: 4000, 400, 40 or 4, by the ply]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    decisions: Option<u16>,
    /// Judge as if the cube could not be turned
    #[arg(long)]
    cubeless: bool,
    /// Fixes the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let Arguments { connection, ply, work, decisions, cubeless, seed } = arguments;
    let stakes = if *cubeless { Stakes::MONEY.cubeless() } else { Stakes::MONEY };
    let question =
        Question { ply: *ply, work: work.unwrap_or(0), ..Question::new(&Position::START, stakes) };
    let decisions = decisions.unwrap_or(SPAN / 10u16.pow((*ply).into()));
    let skip = if *ply == 0 { 0 } else { (SPAN / decisions).clamp(1, 41) - 1 };
    let mut device = connection.open_for(Game::Backgammon)?;
    let timing = device.benchmark(&Benchmark { question, seed: *seed, decisions, skip })?;
    ensure!(timing.decisions > 0, "the device has timed nothing");
    let description = device.describe()?;
    let ram = description.ram();
    let Description { board, kernel, info, .. } = description;
    let units = [
        (Unit::Nanoseconds, "nanoseconds"),
        (Unit::Cycles, "cycles"),
        (Unit::Instructions, "instructions"),
    ];
    let unit =
        units.iter().find(|(unit, _)| *unit as u8 == info.unit).map_or("ticks", |(_, name)| name);
    let mean = timing.total / u64::from(timing.decisions);
    let fingerprint = format!("{:08x}", timing.fingerprint);
    let code = info.footprint.code;
    let data = json!({
        "board": board, "kernel": kernel, "ply": ply, "decisions": timing.decisions, "unit": unit,
        "mean": mean, "worst": timing.worst, "fingerprint": fingerprint,
        "firmware_bytes": (code > 0).then_some(code), "ram_bytes": (ram > 0).then_some(ram),
    });
    report(json, &data, || {
        let mut text = format!(
            "{} unforced decisions at {ply}-ply ({board}; {kernel} kernel)\n\
             Mean         {mean} {unit}\nWorst        {} {unit}\nFingerprint  {fingerprint}",
            timing.decisions, timing.worst
        );
        if code > 0 {
            text += &format!(
                "\nFlash        {code} bytes, without the weights\nRAM          {ram} bytes, with the stack's peak"
            );
        }
        if info.unit == Unit::Instructions as u8 {
            text += "\nAn emulator counts instructions. A chip takes more cycles than that.";
        }
        text
    })
}
