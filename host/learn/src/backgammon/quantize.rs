//! A backgammon network as a `.sbw` file, and what the rounding costs.

use serde::Serialize;
use sheshbesh_engine::backgammon::Evaluator;
use sheshbesh_engine::internal::format::BLOCK;
use sheshbesh_engine::net::{Game, Role};
use sheshbesh_play::backgammon::Brain;

use super::FloatBrain;
use super::curve::decisions;
use crate::quantize::{network_header, with_header, write_blocks, write_network};

/// The bytes of the `.sbw` file for a float network and its pruner.
pub fn quantize(brain: &FloatBrain) -> Vec<u8> {
    let mut file = vec![0; BLOCK];
    write_network(&mut file, Role::Main, &brain.main);
    brain.pruner.iter().for_each(|pruner| write_network(&mut file, Role::Pruner, pruner));
    with_header(file, Game::Backgammon, brain.networks_held().count() as u16)
}

/// The bytes of a `.sbw` file that keeps the main network in floats, for a chip with an FPU.
pub fn unquantized(brain: &FloatBrain) -> Vec<u8> {
    let mut file = vec![0; BLOCK];
    write_blocks(&mut file, &[network_header(Role::Float, &brain.main)]);
    for layer in &brain.main.layers {
        let rows = (0..layer.ncols()).flat_map(|input| layer.col_as_slice(input));
        write_blocks(&mut file, &rows.copied().collect::<Vec<f32>>());
    }
    with_header(file, Game::Backgammon, 1)
}

/// How far a quantized network strays from its float original.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct RoundingCost {
    /// The unforced decisions that were compared.
    pub decisions: usize,
    /// The root-mean-square difference in the equity of a play.
    pub equity_error: f64,
    /// The share of decisions in which the two choose differently.
    pub plays_changed: f64,
    /// The equity that this loses per decision, as the float network sees it.
    pub loss: f64,
}

impl RoundingCost {
    /// Compares the two on decisions from the games of the rounded one.
    pub fn measure(float: &dyn Brain, rounded: &dyn Brain) -> Self {
        let mut cost = Self { decisions: 10_000, ..Self::default() };
        let mut exact = float.networks().main;
        let mut rough = rounded.networks().main;
        let share = 1.0 / cost.decisions as f64;
        for (position, dice) in decisions(rounded).take(cost.decisions) {
            let (best, best_chances) = exact.best_play(&position, dice);
            let (chosen, seen) = rough.best_play(&position, dice);
            let equity = exact.after(&chosen).equity();
            cost.equity_error += share * (seen.equity() - equity).to_num::<f64>().powi(2);
            cost.plays_changed += if best == chosen { 0.0 } else { share };
            cost.loss += share * (best_chances.equity() - equity).to_num::<f64>();
        }
        Self { equity_error: cost.equity_error.sqrt(), ..cost }
    }
}
