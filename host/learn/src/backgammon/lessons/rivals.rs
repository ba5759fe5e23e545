//! The main network's lesson: a few plays of one roll, each with a better estimate than its own.
//!
//! The loss is the cross-entropy of the five chances, plus the squared error of each position's
//! equity *relative to its rivals*. An error that rivals share does not change the choice between
//! them, so the second term spends the network on what does. Each cube efficiency has the squared
//! error of the equity that it leads to.

use faer::{MatMut, MatRef};
use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::{Chances, Position};
use sheshbesh_engine::internal::backgammon::CubeLabel;
use sheshbesh_engine::internal::backgammon::inputs::{EFFICIENCY_OFFSET, Encoding};

use super::{Alike, WORTH};
use crate::backgammon::brain::OUTPUTS;
use crate::net::{Lesson, Pace, sigmoid};

/// The weight of the error in a cubeful equity, beside the cross-entropy of the chances.
const CUBE_WEIGHT: f32 = 12.0;

/// A position and what the network should say of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Example {
    pub(crate) position: Position,
    pub(crate) chances: [f32; OUTPUTS],
    /// The default teaches nothing.
    pub(crate) cubes: [CubeLabel; 3],
}

#[derive(Clone, Debug)]
struct Target {
    chances: [f32; OUTPUTS],
    /// The rules set the other chances to zero, so the network need not learn them.
    possible: [bool; OUTPUTS],
    /// What each cube would add if it were live, and what it does add.
    cubes: [[f32; 2]; 3],
}

impl Target {
    fn new(example: &Example) -> Self {
        let even = Chances::from_array([Probability::ONE / 2; OUTPUTS]);
        Self {
            chances: example.chances,
            possible: even.within_rules(&example.position).to_array().map(|chance| chance > 0),
            cubes: example.cubes.map(|cube| [cube.live.to_num(), cube.found.to_num()]),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rivals {
    inputs: Alike,
    targets: Vec<Target>,
}

impl Rivals {
    /// The most positions in one lesson.
    pub(crate) const MOST: usize = 16;

    pub(crate) fn new(encoding: Encoding, examples: &[Example]) -> Self {
        let inputs = Alike::new(encoding, examples.iter().map(|example| &example.position));
        Self { inputs, targets: examples.iter().map(Target::new).collect() }
    }
}

impl Lesson for Rivals {
    fn positions(&self) -> usize {
        self.targets.len()
    }

    fn rows(&self) -> impl Iterator<Item = u16> {
        self.inputs.rows.iter().copied()
    }

    fn swaps(&self, position: usize) -> &[[u16; 2]] {
        self.inputs.swaps(position)
    }

    fn measure(&self, logits: MatRef<f32>, mut slopes: MatMut<f32>, pace: Pace) -> f64 {
        let mut guesses = [[0.0; OUTPUTS]; Self::MOST];
        let mut errors = [0.0; Self::MOST];
        for (column, target) in self.targets.iter().enumerate() {
            for output in (0..OUTPUTS).filter(|&output| target.possible[output]) {
                guesses[column][output] = sigmoid(logits[(output, column)]);
            }
            let misses = (0..OUTPUTS).map(|k| WORTH[k] * (guesses[column][k] - target.chances[k]));
            errors[column] = misses.sum();
        }
        let shared = errors.iter().sum::<f32>() / self.targets.len() as f32;
        for (column, target) in self.targets.iter().enumerate() {
            for (k, &chance) in guesses[column].iter().enumerate() {
                let entropy = WORTH[k].abs() * (chance - target.chances[k]);
                let rivalry = (errors[column] - shared) * WORTH[k] * chance * (1.0 - chance);
                slopes[(k, column)] =
                    if target.possible[k] { entropy + pace.ranking * rivalry } else { 0.0 };
            }
            for (k, [live, found]) in (OUTPUTS..logits.nrows()).zip(target.cubes) {
                let efficiency = sigmoid(logits[(k, column)] + EFFICIENCY_OFFSET.to_num::<f32>());
                let error = efficiency * live - found;
                slopes[(k, column)] = CUBE_WEIGHT * error * live * efficiency * (1.0 - efficiency);
            }
        }
        errors.iter().map(|error| f64::from(error * error)).sum()
    }
}

#[cfg(test)]
mod tests {
    use faer::Mat;

    use super::*;

    const PACE: Pace = Pace { rate: 0.0, decay: 0.0, sparsity: 0.0, ranking: 7.0 };

    /// The loss that this file's heading describes.
    fn loss(rivals: &Rivals, logits: &Mat<f64>) -> f64 {
        let squash = |logit: f64| 1.0 / (1.0 + (-logit).exp());
        let mut loss = 0.0;
        let mut errors = Vec::new();
        for (column, target) in rivals.targets.iter().enumerate() {
            let mut error = 0.0;
            for k in 0..OUTPUTS {
                let guess = squash(logits[(k, column)]);
                let wanted = f64::from(target.chances[k]);
                let entropy = -wanted * guess.ln() - (1.0 - wanted) * (1.0 - guess).ln();
                loss += f64::from(WORTH[k].abs()) * entropy;
                error += f64::from(WORTH[k]) * (guess - wanted);
            }
            errors.push(error);
            for (k, [live, found]) in (OUTPUTS..).zip(target.cubes.map(|cube| cube.map(f64::from)))
            {
                let efficiency = squash(logits[(k, column)] + EFFICIENCY_OFFSET.to_num::<f64>());
                loss += f64::from(CUBE_WEIGHT) * (efficiency * live - found).powi(2) / 2.0;
            }
        }
        let shared = errors.iter().sum::<f64>() / errors.len() as f64;
        let rivalry: f64 = errors.iter().map(|error| (error - shared).powi(2) / 2.0).sum();
        loss + f64::from(PACE.ranking) * rivalry
    }

    #[test]
    fn the_slopes_are_those_of_the_loss() {
        let cube = CubeLabel { live: Probability::lit("0.3"), found: Probability::lit("0.1") };
        let examples = [0.4, 0.5, 0.7].map(|win| Example {
            position: Position::START,
            chances: [win, 0.2, 0.01, 0.1, 0.02],
            cubes: [cube; 3],
        });
        let rivals = Rivals::new(Encoding::Cubeful, &examples);
        let logits = Mat::from_fn(8, 3, |k, column| ((3 * k + 5 * column) as f64).sin());
        let mut slopes = Mat::zeros(8, 3);
        let rounded = Mat::from_fn(8, 3, |k, column| logits[(k, column)] as f32);
        rivals.measure(rounded.as_ref(), slopes.as_mut(), PACE);
        for place in (0..8).flat_map(|k| (0..3).map(move |column| (k, column))) {
            let mut nudged = logits.clone();
            nudged[place] += 1e-6;
            let slope = (loss(&rivals, &nudged) - loss(&rivals, &logits)) / 1e-6;
            assert!((slope - f64::from(slopes[place])).abs() < 1e-3, "at {place:?}");
        }
    }
}
