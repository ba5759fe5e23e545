//! GNU Backgammon's Position ID: 80 bits, written as 14 characters of base 64.
//!
//! Each side in turn, the one not on roll first, gives its 24 points and its bar as one set bit a
//! checker followed by a clear bit.

use core::{fmt, str::FromStr};

use super::quoted::Quoted;
use super::{BAR, Position, PositionError, base64};

const LENGTH: usize = 14;

/// Why a text is not a Position ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionIdError {
    /// The text has this many characters.
    #[error("a Position ID has 14 characters, and this has {0}")]
    Length(usize),
    /// This character, counted from 1, is not base 64.
    #[error("character {}, {}, cannot be in a Position ID", .0, Quoted(*.1))]
    Character(usize, char),
    /// Bits are set after the last point.
    #[error("it holds checkers beyond the last point of the board")]
    Leftover,
    /// The ID is well formed, but its position is impossible.
    #[error(transparent)]
    Impossible(#[from] PositionError),
}

impl Position {
    /// The 80 bits of the Position ID: a compact key that differs for every position.
    pub fn key(&self) -> u128 {
        let [waiting, on_roll] = [&self.waiting, &self.on_roll].map(|side| {
            (1..=BAR).fold((0u64, 0), |(bits, length), point| {
                let count = side.on(point);
                (bits | ((1 << count) - 1) << length, length + count + 1)
            })
        });
        u128::from(waiting.0) | u128::from(on_roll.0) << waiting.1
    }

    /// The position that has this [`key`](Self::key).
    ///
    /// # Errors
    /// If none has.
    pub fn from_key(bits: u128) -> Result<Self, PositionIdError> {
        // A checker's place is the number of clear bits before its own.
        let mut places = [0u8; 128];
        let mut checkers = 0;
        for (first, mut word) in [(0, bits as u64), (64, (bits >> 64) as u64)] {
            while word != 0 {
                places[(first + word.trailing_zeros() - checkers) as usize % 128] += 1;
                checkers += 1;
                word &= word - 1;
            }
        }
        let side = |first: usize| {
            let mut counts = [0; 26];
            counts[1..].copy_from_slice(&places[first..first + 25]);
            counts
        };
        let position = Self::new(side(25), side(0))?;
        if places[50..] == [0; 78] { Ok(position) } else { Err(PositionIdError::Leftover) }
    }
}

/// Writes the Position ID.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&base64::encode::<LENGTH>(self.key()))
    }
}

/// Reads a Position ID.
impl FromStr for Position {
    type Err = PositionIdError;

    fn from_str(id: &str) -> Result<Self, Self::Err> {
        let bits = base64::decode::<LENGTH>(id).map_err(|fault| match fault {
            base64::Fault::Length(length) => PositionIdError::Length(length),
            base64::Fault::Character(place, found) => PositionIdError::Character(place, found),
        })?;
        Self::from_key(bits)
    }
}
