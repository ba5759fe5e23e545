//! Where the pieces stand.
//!
//! A set of squares is 54 bits. One is left out after every second row, so that each diagonal step
//! is a shift by 5 or 6 everywhere, and a step off the side lands on no square.

use core::fmt;

use crate::strategy::{Colour, bits};

pub(super) const SQUARES: u64 = ((1 << 54) - 1) ^ (1 << 10 | 1 << 21 | 1 << 32 | 1 << 43);
/// Where each colour's men are crowned.
pub(super) const LAST_ROW: [u64; 2] = [0x1f, 0x1f << 49];

/// One of the 50 dark squares. They are numbered from Black's side, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// The square with a number from 1 to 50.
    pub fn new(number: u8) -> Option<Self> {
        (1..=50).contains(&number).then(|| Self(number - 1 + (number - 1) / 10))
    }

    /// The square in a column from White's left and a row from Black's side, both counted from 0.
    pub fn at(column: u8, row: u8) -> Option<Self> {
        (column < 10 && row < 10 && (column + row) % 2 == 1)
            .then(|| Self::new(5 * row + column / 2 + 1))?
    }

    /// All of them, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        squares(SQUARES)
    }

    /// From 1 to 50.
    pub fn number(self) -> u8 {
        self.0 - self.0 / 11 + 1
    }

    /// The column and the row, as [`at`](Self::at) takes them.
    pub fn place(self) -> [u8; 2] {
        let row = (self.number() - 1) / 5;
        let along = (self.number() - 1) % 5;
        [2 * along + 1 - row % 2, row]
    }

    pub(super) fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

pub(super) fn squares(set: u64) -> impl Iterator<Item = Square> {
    bits(set).map(|bit| Square(bit as u8))
}

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Piece {
    pub colour: Colour,
    pub is_king: bool,
}

/// Why some pieces are not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum PositionError {
    #[error("square {0} is given twice")]
    Twice(Square),
    #[error("the man on {0} stands on its last row, where it would have been crowned")]
    Uncrowned(Square),
    #[error("{0:?} has more than 20 pieces")]
    TooMany(Colour),
}

/// The pieces, and whose move it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move, and of the other.
    pub(super) own: u64,
    pub(super) other: u64,
    pub(super) kings: u64,
    pub(super) to_move: Colour,
}

impl Position {
    /// The position that every game starts from.
    pub const START: Self = Self {
        own: SQUARES >> 33 << 33,
        other: SQUARES & ((1 << 21) - 1),
        kings: 0,
        to_move: Colour::White,
    };

    /// Checks some pieces.
    ///
    /// # Errors
    /// If no game can have them.
    pub fn new(
        to_move: Colour,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, PositionError> {
        let mut position = Self { own: 0, other: 0, kings: 0, to_move };
        for (square, Piece { colour, is_king }) in pieces {
            if position.on(square).is_some() {
                return Err(PositionError::Twice(square));
            } else if !is_king && LAST_ROW[colour.index()] & square.bit() != 0 {
                return Err(PositionError::Uncrowned(square));
            }
            let side = if colour == to_move { &mut position.own } else { &mut position.other };
            *side |= square.bit();
            position.kings |= square.bit() * u64::from(is_king);
        }
        match Colour::BOTH.into_iter().find(|&colour| position.of(colour).count_ones() > 20) {
            Some(colour) => Err(PositionError::TooMany(colour)),
            None => Ok(position),
        }
    }

    /// Whose move it is.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The piece on a square.
    pub fn on(&self, square: Square) -> Option<Piece> {
        let colour =
            Colour::BOTH.into_iter().find(|&colour| self.of(colour) & square.bit() != 0)?;
        Some(Piece { colour, is_king: self.kings & square.bit() != 0 })
    }

    /// Every piece, in the order of the squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        squares(self.own | self.other).filter_map(|square| Some((square, self.on(square)?)))
    }

    /// How many men a side has, and how many kings.
    pub fn material(&self, colour: Colour) -> [u32; 2] {
        [self.of(colour) & !self.kings, self.of(colour) & self.kings].map(u64::count_ones)
    }

    pub(super) fn of(&self, colour: Colour) -> u64 {
        if colour == self.to_move { self.own } else { self.other }
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> u64 {
        SQUARES & !(self.own | self.other)
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(super) fn turned(&self) -> Self {
        Self { own: self.other, other: self.own, kings: self.kings, to_move: self.to_move.other() }
    }

    /// The mover's men and kings and then the other side's, turned so that the mover plays upwards.
    #[inline(always)]
    pub(super) fn planes(&self) -> [u64; 4] {
        let turn =
            |set: u64| if self.to_move == Colour::White { set } else { set.reverse_bits() >> 10 };
        let own = turn(self.own);
        let other = turn(self.other);
        let kings = turn(self.kings);
        [own & !kings, own & kings, other & !kings, other & kings]
    }
}
