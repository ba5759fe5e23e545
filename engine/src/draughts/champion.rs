//! An evolved player, in integers. It scores each legal move, and looks at nothing further.

use super::patterns::{PATTERN_ENCODING, PATTERN_INPUTS, patterns};
use super::{Move, Position, Square};
use crate::net::{LayeredNetwork, WeightFile, WeightsError};
use crate::strategy::Colour;

/// The number that names a champion's inputs in a weight file.
pub const CHAMPION_ENCODING: u16 = 2;

/// A square's place among 50 inputs, for a side that sees itself as White.
pub fn input_of(square: Square, viewer: Colour) -> usize {
    usize::from(if viewer == Colour::White { square.number() - 1 } else { 50 - square.number() })
}

/// The squares of a board that hold a piece, from 0 to 49, as `viewer` would number them if it were
/// White. Its own men are 1 and its kings 2; the other side's are below zero.
pub fn board_values(position: &Position, viewer: Colour) -> impl Iterator<Item = (usize, i8)> {
    position.pieces().map(move |(square, piece)| {
        let sign = if piece.colour == viewer { 1 } else { -1 };
        (input_of(square, viewer), sign * (1 + i8::from(piece.is_king)))
    })
}

/// A network whose inputs are 50 values for a move, and 50 for each of the last boards; or else the
/// patterns of the board after the move.
#[derive(Clone, Debug)]
pub struct Champion<'w>(LayeredNetwork<'w>);

impl<'w> Champion<'w> {
    /// The champion of a file that holds one.
    ///
    /// # Errors
    /// If it holds none, or one with other inputs.
    pub fn of(file: &WeightFile<'w>) -> Result<Self, WeightsError> {
        match file.layered_network()? {
            network
                if (network.encoding(), network.inputs()) == (PATTERN_ENCODING, PATTERN_INPUTS) =>
            {
                Ok(Self(network.clone()))
            }
            network if network.encoding() != CHAMPION_ENCODING => {
                Err(WeightsError::UnknownEncoding(network.encoding()))
            }
            network if network.inputs() >= 100 && network.inputs() % 50 == 0 => {
                Ok(Self(network.clone()))
            }
            _ => Err(WeightsError::Malformed("its inputs do not fit its encoding")),
        }
    }

    /// The move to make, given a game's positions with the present one last.
    pub fn choose(&self, positions: &[Position]) -> Option<Move> {
        let now = positions.last()?;
        let mut best = None;
        let viewer = now.to_move();
        let boards = || {
            (50..self.0.inputs()).step_by(50).zip(positions.iter().rev()).flat_map(
                |(first, position)| {
                    board_values(position, viewer).map(move |(input, value)| (first + input, value))
                },
            )
        };
        now.for_each_result(|legal, next| {
            let [from, to] = [legal.from(), legal.to()].map(|square| input_of(square, viewer));
            let score = match self.0.encoding() {
                PATTERN_ENCODING => self.0.forward(patterns(&next, viewer).map(|input| (input, 1))),
                _ => self.0.forward([(from, -1), (to, 1)].into_iter().chain(boards())),
            };
            if best.is_none_or(|(highest, _)| score > highest) {
                best = Some((score, legal));
            }
        });
        best.map(|(_, legal)| legal)
    }
}
