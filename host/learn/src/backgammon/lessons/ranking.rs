//! The pruner's lesson: the plays of one roll, as the main network ranks them.
//!
//! The pruner learns a policy: the softmax of its scores is to match that of the main network's
//! equities. So its scores lie close together where it is unsure, and only there does the search
//! spend the main network on several plays.

use faer::{MatMut, MatRef};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use sheshbesh_engine::backgammon::{Chances, Position};
use sheshbesh_engine::internal::backgammon::inputs::Encoding;

use super::{Alike, WORTH};
use crate::backgammon::brain::{OUTPUTS, floats};
use crate::net::{Lesson, Pace};

/// The most plays in a lesson. Of a double with more, the best and a random few stand for the rest.
const MOST_PLAYS: usize = 48;
/// The loss of equity that makes a play e times less likely to be wanted.
const TEMPERATURE: f32 = 0.02;
/// The weight of the equity that the policy is expected to lose, beside the cross-entropy. It keeps
/// the pruner from spending itself on plays that are as good as each other.
const REGRET: f32 = 30.0;
/// What a score counts in the softmax. It is set so that the search passes on two plays of a roll.
const SHARPNESS: f32 = 0.65;
/// A slight pull of the scores towards zero, since nothing else fixes their level.
const CENTRING: f32 = 0.0002;

#[derive(Clone, Debug)]
pub(crate) struct Ranking {
    inputs: Alike,
    /// What each of the opponent's chances is worth to the mover.
    prices: [f32; OUTPUTS],
    /// For each play, how much it is wanted, and the equity that it loses.
    targets: Vec<[f32; 2]>,
}

impl Ranking {
    /// From the results of the plays, each with the chances of the opponent.
    pub(crate) fn new(mut plays: Vec<(Position, Chances)>, rng: &mut impl Rng) -> Self {
        let prices = gammon_prices(rng);
        let equity = |(_, chances): &(Position, Chances)| -> f32 {
            floats(*chances).iter().zip(prices).map(|(chance, price)| chance * price).sum()
        };
        if plays.len() > MOST_PLAYS {
            plays.sort_by(|a, b| equity(b).total_cmp(&equity(a)));
            plays[MOST_PLAYS / 4..].shuffle(rng);
            plays.truncate(MOST_PLAYS);
        }
        let best = plays.iter().map(equity).fold(f32::MIN, f32::max);
        let losses: Vec<f32> = plays.iter().map(|play| best - equity(play)).collect();
        let odds = |loss: &f32| (-loss / TEMPERATURE).exp();
        let total: f32 = losses.iter().map(odds).sum();
        Self {
            inputs: Alike::new(Encoding::Ranking, plays.iter().map(|(position, _)| position)),
            prices,
            targets: losses.iter().map(|loss| [odds(loss) / total, *loss]).collect(),
        }
    }
}

/// Those of money half the time, and otherwise any that a match score might give.
fn gammon_prices(rng: &mut impl Rng) -> [f32; OUTPUTS] {
    let is_money = rng.random_bool(0.5);
    let mut prices = WORTH.map(|worth| -worth);
    for price in prices[1..].iter_mut().filter(|_| !is_money) {
        *price *= rng.random_range(-0.5..2.0f32).max(0.0);
    }
    prices
}

impl Lesson for Ranking {
    fn positions(&self) -> usize {
        self.targets.len()
    }

    fn rows(&self) -> impl Iterator<Item = u16> {
        self.inputs.rows.iter().copied()
    }

    fn swaps(&self, position: usize) -> &[[u16; 2]] {
        self.inputs.swaps(position)
    }

    fn measure(&self, logits: MatRef<f32>, mut slopes: MatMut<f32>, _: Pace) -> f64 {
        let mut odds = [0.0; MOST_PLAYS];
        let odds = &mut odds[..self.targets.len()];
        for (column, score) in odds.iter_mut().enumerate() {
            *score =
                (0..OUTPUTS).map(|k| self.prices[k] * logits[(k, column)]).sum::<f32>() * SHARPNESS;
        }
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|score| *score = (*score - top).max(-30.0).exp());
        let total: f32 = odds.iter().sum();
        let mut expected_loss = 0.0;
        for (odds, [_, loss]) in odds.iter().zip(&self.targets) {
            expected_loss += odds / total * loss;
        }
        for (column, (odds, [wanted, loss])) in odds.iter().zip(&self.targets).enumerate() {
            let regret = REGRET * odds / total * (loss - expected_loss);
            for k in 0..OUTPUTS {
                slopes[(k, column)] = self.prices[k] * (odds / total - wanted + regret)
                    + CENTRING * logits[(k, column)];
            }
        }
        f64::from(expected_loss * expected_loss)
    }
}
