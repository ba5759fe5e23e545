//! Fixed work for measuring speed, whose answers prove that two builds play alike.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;
use sheshbesh_engine::backgammon::{Dice, Position, Stakes};
use sheshbesh_engine::net::Kernel;

use crate::backgammon::{Analyst, Depth, IntegerBrain};

/// Decisions at 0, 1 and 2-ply. The deeper sets are spread evenly over the first.
const DECISIONS: [usize; 3] = [6000, 300, 30];

/// What one kernel has done.
#[derive(Serialize)]
pub struct Bench {
    /// Its name.
    pub kernel: &'static str,
    /// By ply, on one thread.
    pub decisions_per_second: [f64; 3],
    /// The CRC-32 of every chosen play and its equity.
    pub fingerprint: String,
}

impl Bench {
    /// Runs weights with a kernel. The `clock` gives seconds since any moment.
    pub fn run(brain: &IntegerBrain, kernel: Kernel, clock: impl Fn() -> f64) -> Self {
        let brain = IntegerBrain::new(brain.bytes()).expect("they have been checked");
        let brain = brain.with_kernel(kernel);
        let decisions = decisions();
        let mut digest = flate2::Crc::new();
        let decisions_per_second = [0, 1, 2].map(|ply| {
            let mut analyst = Analyst::alone(&brain, Depth::ply(ply));
            let count = DECISIONS[usize::from(ply)];
            let started = clock();
            for (position, dice) in decisions.iter().step_by(decisions.len() / count) {
                let chosen = analyst.choose(position, *dice, Stakes::MONEY);
                digest.update(&chosen.candidate.result().key().to_le_bytes()[..10]);
                digest.update(&chosen.equity.to_le_bytes());
            }
            count as f64 / (clock() - started)
        });
        let fingerprint = format!("{:08x}", digest.sum());
        Self { kernel: kernel.name(), decisions_per_second, fingerprint }
    }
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
