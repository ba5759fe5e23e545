//! What a network sees of a position.
//!
//! Every input is on or off, and an input that is on adds its row of weights to the first layer.
//! Trained weights depend on this numbering: a change to it needs a new [`Encoding`].

mod board;
mod shots;
mod tactics;

use crate::net::{Shape, WeightsError};
pub use board::{BOARD_INPUTS, BoardChange, board_rows};
pub use tactics::{TACTICAL_INPUTS, TACTICS, tactical_rows};

/// A set of inputs, with the number that names it in a weight file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// The checkers alone.
    Board = 1,
    /// The checkers, and twelve measures of shots, blocking and the race.
    Tactical = 2,
}

impl Encoding {
    /// The encoding with this number.
    pub fn from_code(code: u16) -> Option<Self> {
        [Self::Board, Self::Tactical].into_iter().find(|&encoding| encoding as u16 == code)
    }

    /// The encoding of a network that judges positions, and has at most `room` first-layer neurons.
    pub(super) fn of(shape: &Shape, room: usize) -> Result<Self, WeightsError> {
        let encoding =
            Self::from_code(shape.encoding).ok_or(WeightsError::UnknownEncoding(shape.encoding))?;
        shape.expect(encoding.inputs(), encoding.active(), 5, room).map(|()| encoding)
    }

    /// How many inputs there are.
    pub const fn inputs(self) -> usize {
        match self {
            Self::Board => BOARD_INPUTS,
            Self::Tactical => BOARD_INPUTS + TACTICAL_INPUTS,
        }
    }

    /// How many rows are added for any one position.
    pub const fn active(self) -> usize {
        match self {
            Self::Board => 30,
            Self::Tactical => 30 + TACTICS,
        }
    }
}
