//! The kinds of backgammon network that a weight file can name.

use super::Rows;
use super::board::{BOARD_INPUTS, CHECKER_ROWS, board_rows};
use super::tactics::{TACTICAL_INPUTS, TACTICS, Tactics};
use crate::Probability;
use crate::backgammon::{Chances, Evaluation, Position};
use crate::net::{LOGIT_BITS, Shape, WeightsError, sigmoid};

/// This much of a ranking network's output counts as a whole chance.
pub const RANKING_SCALE: i32 = 64;
/// What is added to the logit of a cube efficiency, so that an output of 0 gives the usual 0.68.
pub const EFFICIENCY_OFFSET: fixed::types::I20F12 = fixed::types::I20F12::lit("0.75");

/// A network's inputs and outputs, with the number that names them in a weight file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// The checkers alone give five chances.
    Board = 1,
    /// The checkers, and twelve measures of shots, blocking and the race, give five chances.
    Tactical = 2,
    /// The checkers alone give five scores, which stand in for chances only among the plays of
    /// one roll. This is a pruner's.
    Ranking = 4,
    /// As [`Tactical`](Self::Tactical), and three cube efficiencies follow the chances.
    Cubeful = 5,
}

/// A number that comes out of a network's last layer.
pub trait Output: Copy {
    /// The logistic function of this number plus `offset`.
    fn squashed(self, offset: fixed::types::I20F12) -> Probability;

    /// One half, plus this number over [`RANKING_SCALE`], kept from 0 to 1.
    fn scaled(self) -> Probability;
}

/// A logit with [`LOGIT_BITS`] fractional bits.
impl Output for i32 {
    #[inline(always)]
    fn squashed(self, offset: fixed::types::I20F12) -> Probability {
        sigmoid(self.saturating_add(offset.to_bits()))
    }

    #[inline(always)]
    fn scaled(self) -> Probability {
        const HALF: i32 = (RANKING_SCALE / 2) << LOGIT_BITS;
        const STEP: i32 = Probability::ONE.to_bits() / (2 * HALF);
        Probability::from_bits((self.clamp(-HALF, HALF - 1) + HALF) * STEP)
    }
}

impl Encoding {
    /// The encoding with this number.
    pub fn from_code(code: u16) -> Option<Self> {
        let known = [Self::Board, Self::Tactical, Self::Ranking, Self::Cubeful];
        known.into_iter().find(|&encoding| encoding as u16 == code)
    }

    /// The encoding of a network that judges positions, and has at most `room` first-layer neurons.
    pub(in crate::backgammon) fn of(shape: &Shape, room: usize) -> Result<Self, WeightsError> {
        let encoding =
            Self::from_code(shape.encoding).ok_or(WeightsError::UnknownEncoding(shape.encoding))?;
        shape.expect(encoding.inputs(), encoding.active(), encoding.outputs(), room)?;
        Ok(encoding)
    }

    #[inline(always)]
    pub(super) const fn has_tactics(self) -> bool {
        matches!(self, Self::Tactical | Self::Cubeful)
    }

    /// How many inputs there are.
    pub const fn inputs(self) -> usize {
        BOARD_INPUTS + if self.has_tactics() { TACTICAL_INPUTS } else { 0 }
    }

    /// How many rows are added for any one position.
    pub const fn active(self) -> usize {
        CHECKER_ROWS + if self.has_tactics() { TACTICS } else { 0 }
    }

    /// How many outputs there are.
    pub const fn outputs(self) -> usize {
        if matches!(self, Self::Cubeful) { 8 } else { 5 }
    }

    /// Every row of a position.
    pub fn rows(self, position: &Position) -> Rows {
        let mut rows = Rows::from_array(board_rows(position));
        if self.has_tactics() {
            let tactics = Tactics::of(position);
            rows.extend(tactics.steady.into_iter().chain(tactics.restless));
        }
        rows
    }

    /// What the `outputs` for `position` say of it. Any beyond [`outputs`](Self::outputs) are not
    /// read.
    #[inline(always)]
    pub fn read(self, position: &Position, outputs: &[impl Output; 8]) -> Evaluation {
        if self == Self::Ranking {
            return scores(outputs).into();
        }
        let mut chances = [Probability::ZERO; 5];
        for (chance, output) in chances.iter_mut().zip(outputs) {
            *chance = output.squashed(fixed::types::I20F12::ZERO);
        }
        let mut evaluation = Evaluation::from(Chances::from_array(chances).within_rules(position));
        if self == Self::Cubeful {
            let [.., centred, owned, unavailable] = *outputs;
            evaluation.efficiency = Some([
                centred.squashed(EFFICIENCY_OFFSET),
                owned.squashed(EFFICIENCY_OFFSET),
                unavailable.squashed(EFFICIENCY_OFFSET),
            ]);
        }
        evaluation
    }
}

/// The outputs of a ranking network, in the place of chances.
#[inline(always)]
pub(in crate::backgammon) fn scores(outputs: &[impl Output; 8]) -> Chances {
    let [a, b, c, d, e, ..] = *outputs;
    Chances::from_array([a.scaled(), b.scaled(), c.scaled(), d.scaled(), e.scaled()])
}
