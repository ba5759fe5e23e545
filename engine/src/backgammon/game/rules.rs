//! The seats, and the optional rules.

use core::fmt;

use super::GameError;
use crate::backgammon::{Cube, LONGEST_MATCH, Owner, Position, Win};

/// One of the two players. The first has the left column of a match file and is GNU Backgammon's
/// player 0; the second is the bottom player of an XGID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[allow(missing_docs)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent's seat.
    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// The seat's place in any pair, such as the names or the score.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// A game that is played with backgammon's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Variant {
    /// The usual game.
    #[default]
    Backgammon,
    /// Each side starts with two more checkers at the back, on its 23-point.
    Nackgammon,
    /// There is no cube, and a backgammon pays no more than a gammon.
    Tavla,
}

impl Variant {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Backgammon, Self::Nackgammon, Self::Tavla];

    /// The variant of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.name().eq_ignore_ascii_case(name))
    }

    /// Where its games start.
    pub fn start(self) -> Position {
        if self == Self::Nackgammon { Position::NACKGAMMON } else { Position::START }
    }

    fn name(self) -> &'static str {
        ["backgammon", "nackgammon", "tavla"][self as usize]
    }

    #[cfg(feature = "serde")]
    fn is_usual(&self) -> bool {
        *self == Self::Backgammon
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the players agree on before they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rules {
    /// The points that win the match, or 0 for money play.
    pub length: u32,
    /// Whether there is a doubling cube.
    pub cube: bool,
    /// In a match: no doubling in the game after a player first comes within a point of winning.
    pub crawford: bool,
    /// For money: gammons count only once the cube has been turned.
    pub jacoby: bool,
    /// For money: a player who is doubled may redouble at once and keep the cube.
    pub beavers: bool,
    /// The value beyond which the cube is not turned, if one is agreed.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub cube_limit: Option<u32>,
    /// Which game it is.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Variant::is_usual"))]
    pub variant: Variant,
}

impl Rules {
    /// Money play with a cube, and without the Jacoby rule or beavers.
    pub const MONEY: Self = Self {
        length: 0,
        cube: true,
        crawford: true,
        jacoby: false,
        beavers: false,
        cube_limit: None,
        variant: Variant::Backgammon,
    };
    /// Money play without a cube.
    pub const CUBELESS: Self = Self { cube: false, ..Self::MONEY };

    /// A match with the Crawford rule; a length of 0 is money play.
    ///
    /// # Errors
    /// If it is longer than [`LONGEST_MATCH`].
    pub fn match_to(length: u32) -> Result<Self, GameError> {
        Self { length, ..Self::MONEY }.checked()
    }

    /// Whether this is a match, rather than money play.
    pub fn is_match(&self) -> bool {
        self.length > 0
    }

    /// What a win of this kind counts as, before the Jacoby rule.
    pub fn counted(&self, win: Win) -> Win {
        if self.variant == Variant::Tavla && win == Win::Backgammon { Win::Gammon } else { win }
    }

    pub(super) fn highest_cube(&self) -> u32 {
        self.cube_limit.unwrap_or(Cube::HIGHEST)
    }

    /// These rules without those that do not apply, such as beavers in a match.
    ///
    /// # Errors
    /// If the match is longer than [`LONGEST_MATCH`], or the cube cannot show its limit.
    pub fn checked(mut self) -> Result<Self, GameError> {
        if self.length > u32::from(LONGEST_MATCH) {
            return Err(GameError::Length(self.length));
        }
        Cube::new(self.highest_cube(), Owner::Centre)?;
        self.cube &= self.cube_limit != Some(1) && self.variant != Variant::Tavla;
        // Without a cube, the Crawford game would be like any other.
        self.crawford &= self.variant != Variant::Tavla || !self.is_match();
        self.cube_limit = self.cube_limit.filter(|_| self.cube);
        let money = self.cube && !self.is_match();
        Ok(Self { jacoby: self.jacoby && money, beavers: self.beavers && money, ..self })
    }
}
