//! What a backgammon network learns from.
//!
//! The loss is the cross-entropy of the five chances, plus the squared error of each position's
//! equity *relative to its rivals*, the other plays of the same roll. An error that rivals share
//! does not change the choice between them, so the second term spends the network on what does.

use faer::Mat;
use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::inputs::{Encoding, board_rows, tactical_rows};
use sheshbesh_engine::backgammon::{Chances, Position};

use super::brain::OUTPUTS;
use crate::net::{Lesson, sigmoid};

/// What each output adds to the equity.
pub(crate) const WORTH: [f32; OUTPUTS] = [2.0, 1.0, 1.0, -1.0, -1.0];
const ROWS: usize = Encoding::Tactical.active();

/// A position and the chances that the network should give it.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    /// The board's rows, then the tactical ones.
    rows: [u16; ROWS],
    pub(crate) target: [f32; OUTPUTS],
    /// The rules set the other outputs to zero, so the network need not learn them.
    possible: [bool; OUTPUTS],
}

impl Example {
    pub(crate) fn new(position: &Position, target: [f32; OUTPUTS]) -> Self {
        let mut rows = [0; ROWS];
        let (board, tactics) = rows.split_at_mut(Encoding::Board.active());
        board.copy_from_slice(&board_rows(position));
        tactics.copy_from_slice(&tactical_rows(position));
        let even = Chances::from_array([Probability::ONE / 2; OUTPUTS]).within_rules(position);
        Self { rows, target, possible: even.to_array().map(|chance| chance > 0) }
    }
}

impl Lesson for Example {
    fn rows(&self, active: usize) -> impl Iterator<Item = u16> {
        self.rows[..active].iter().copied()
    }

    fn measure(
        group: &[Self],
        logits: &Mat<f32>,
        slopes: &mut Mat<f32>,
        first: usize,
        ranking: f32,
    ) -> f64 {
        let guess = |(column, example): (usize, &Self)| {
            let logits = logits.col_as_slice(column);
            let chances: [f32; OUTPUTS] = std::array::from_fn(|output| {
                if example.possible[output] { sigmoid(logits[output]) } else { 0.0 }
            });
            let error = (0..OUTPUTS).map(|k| WORTH[k] * (chances[k] - example.target[k]));
            (chances, error.sum::<f32>())
        };
        let guesses: Vec<_> = (first..).zip(group).map(guess).collect();
        let shared = guesses.iter().map(|(_, error)| error).sum::<f32>() / group.len() as f32;
        for (column, (example, &(chances, error))) in (first..).zip(group.iter().zip(&guesses)) {
            for (k, slope) in slopes.col_as_slice_mut(column).iter_mut().enumerate() {
                let entropy = WORTH[k].abs() * (chances[k] - example.target[k]);
                let rivalry = (error - shared) * WORTH[k] * chances[k] * (1.0 - chances[k]);
                *slope = if example.possible[k] { entropy + ranking * rivalry } else { 0.0 };
            }
        }
        guesses.iter().map(|(_, error)| f64::from(error * error)).sum()
    }
}
