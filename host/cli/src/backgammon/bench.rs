//! `bench`: the speed of every kernel, and proof that they agree.

use std::time::Instant;

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;
use sheshbesh_engine::backgammon::{Dice, Position, Stakes};
use sheshbesh_engine::net::Kernel;
use sheshbesh_play::backgammon::{Analyst, Depth, IntegerBrain};

use crate::output::report;
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};

/// Decisions at 0, 1 and 2-ply. The deeper sets are spread evenly over the first.
const DECISIONS: [usize; 3] = [6000, 300, 30];

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in network, a .sbw file or a float checkpoint, which is quantized first
    #[arg(long, default_value = DEFAULT_WEIGHTS)]
    weights: String,
}

#[derive(Serialize)]
struct Row {
    kernel: &'static str,
    /// By ply, on one thread.
    decisions_per_second: [f64; 3],
    /// The CRC-32 of every chosen play and its equity.
    fingerprint: String,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let bytes = Weights::load(&arguments.weights)?.to_integer()?.bytes().to_vec();
    let decisions = decisions();
    if !json {
        report(false, &(), || {
            format!(
                "Decisions a second on one thread\n{:<12}{:>10}{:>10}{:>10}   fingerprint",
                "kernel", "0-ply", "1-ply", "2-ply"
            )
        })?;
    }
    let mut fingerprints = Vec::new();
    for kernel in Kernel::available() {
        let row = measure(&IntegerBrain::new(&bytes)?.with_kernel(kernel), kernel, &decisions);
        let [zero, one, two] = row.decisions_per_second;
        report(json, &row, || {
            format!("{kernel:<12}{zero:>10.0}{one:>10.0}{two:>10.0}   {}", row.fingerprint)
        })?;
        fingerprints.push(row.fingerprint);
    }
    fingerprints.dedup();
    ensure!(fingerprints.len() == 1, "the kernels disagree, which is a fault in this program");
    Ok(())
}

/// Unforced decisions from games of a fixed rule of thumb, so that no weights can change them.
fn decisions() -> Vec<(Position, Dice)> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut position = Position::START;
    let mut decisions = Vec::new();
    while decisions.len() < DECISIONS[0] {
        let dice = Dice::roll(&mut rng);
        let mut results = Vec::new();
        position.for_each_play(dice, |candidate| results.push(*candidate.result()));
        if results.len() > 1 {
            decisions.push((position, dice));
        }
        // Make points, leave few blots, and hit.
        let merit = |result: &Position| {
            let stacks =
                result.waiting().counts().map(|count| [0, -4, 8][usize::from(count.min(2))]);
            stacks[1..].iter().sum::<i32>() + result.on_roll().pips() as i32
        };
        results.sort_by_cached_key(|result| (-merit(result), result.key()));
        position = results[usize::from(results.len() > 1 && rng.random())];
        if position.ending().is_some() {
            position = Position::START;
        }
    }
    decisions
}

fn measure(brain: &IntegerBrain, kernel: Kernel, decisions: &[(Position, Dice)]) -> Row {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut digest = crc.digest();
    let decisions_per_second = [0, 1, 2].map(|ply| {
        let mut analyst = Analyst::alone(brain, Depth::ply(ply));
        let count = DECISIONS[usize::from(ply)];
        let started = Instant::now();
        for (position, dice) in decisions.iter().step_by(decisions.len() / count) {
            let chosen = analyst.choose(position, *dice, Stakes::MONEY);
            digest.update(&chosen.candidate.result().key().to_le_bytes()[..10]);
            digest.update(&chosen.equity.to_le_bytes());
        }
        count as f64 / started.elapsed().as_secs_f64()
    });
    Row {
        kernel: kernel.name(),
        decisions_per_second,
        fingerprint: format!("{:08x}", digest.finalize()),
    }
}
