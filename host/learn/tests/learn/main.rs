//! Training, checkpoints, quantizing, and the engine's reading of what comes out.

mod connect6;
mod draughts;
mod gomoku;
mod kernels;
mod pikkpakk;
mod training;
mod weight_file;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::{Chances, Dice, Evaluator, Position};
use sheshbesh_learn::backgammon::{Recipe, Run};
use sheshbesh_play::backgammon::Brain;

fn untrained(layers: &str) -> Run {
    Run::new(Recipe::parse(&format!("layers = {layers}")).unwrap())
}

/// What a brain's two networks make of every play of some fixed, aimless games.
fn opinions(brain: &dyn Brain, turns: usize) -> Vec<Chances> {
    let mut networks = brain.networks();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut position = Position::START;
    let mut opinions = Vec::new();
    for _ in 0..turns {
        let dice = Dice::roll(&mut rng);
        let before = position;
        for network in [&mut networks.main, networks.pruner.as_mut().unwrap()] {
            network.prepare(&before);
            before.for_each_play(dice, |candidate| {
                opinions.push(network.after(candidate));
                position = if candidate.result().ending().is_some() {
                    Position::START
                } else {
                    *candidate.result()
                };
            });
        }
    }
    opinions
}
