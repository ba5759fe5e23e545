//! Where the checkers stand, seen by the player on roll.

use super::side::{BAR, CHECKERS, HOME, OFF, POINTS, Side, mirror};

/// A position that can arise on a board: fifteen checkers a side, and no point shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub(crate) on_roll: Side,
    pub(crate) waiting: Side,
}

/// Why a set of checkers is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The player on roll has this many checkers.
    #[error("the player on roll has {0} checkers, and a side has only 15")]
    TooManyOnRoll(u32),
    /// The other player has this many checkers.
    #[error("the player not on roll has {0} checkers, and a side has only 15")]
    TooManyWaiting(u32),
    /// Both sides stand on this point of the player on roll.
    #[error("both sides have checkers on point {0} of the player on roll")]
    SharedPoint(u8),
    /// Neither side has a checker left.
    #[error("the board is empty, but a game ends when one side has borne off")]
    Empty,
    /// Both sides are on the bar against a closed board.
    #[error("both sides are on the bar against a closed board, so the game could never go on")]
    Deadlock,
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Win {
    /// The loser has borne off a checker.
    Single = 1,
    /// The loser has borne off none.
    Gammon = 2,
    /// The loser has borne off none, and is still on the bar or in the winner's home board.
    Backgammon = 3,
}

impl Win {
    /// What the win pays, before the cube.
    pub fn points(self) -> u8 {
        self as u8
    }

    fn over(loser: &Side) -> Self {
        match (loser.on(OFF), loser.rearmost()) {
            (1.., _) => Self::Single,
            (0, ..=18) => Self::Gammon,
            (0, _) => Self::Backgammon,
        }
    }
}

/// The end of a game, for the player who would be on roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// That player has borne off.
    Won(Win),
    /// The other player has borne off.
    Lost(Win),
}

impl Position {
    /// The position that every game starts from.
    pub const START: Self = {
        let mut counts = [0; 26];
        counts[6] = 5;
        counts[8] = 3;
        counts[13] = 5;
        counts[24] = 2;
        Self { on_roll: Side::new(counts), waiting: Side::new(counts) }
    };

    /// The start of Nackgammon.
    pub(crate) const NACKGAMMON: Self = {
        let mut counts = [0; 26];
        counts[6] = 4;
        counts[8] = 3;
        counts[13] = 4;
        counts[23] = 2;
        counts[24] = 2;
        Self { on_roll: Side::new(counts), waiting: Side::new(counts) }
    };

    /// Checks a position given as each side's checkers on its own points 1 to 24 and the [`BAR`].
    /// Index [`OFF`] is not read: whatever is missing from fifteen has been borne off.
    ///
    /// # Errors
    /// If no game can have these checkers, as when both sides are on one point.
    pub fn new(on_roll: [u8; 26], waiting: [u8; 26]) -> Result<Self, PositionError> {
        let on_roll = complete(on_roll).map_err(PositionError::TooManyOnRoll)?;
        let waiting = complete(waiting).map_err(PositionError::TooManyWaiting)?;
        let shared = on_roll.occupied() & mirror(waiting.occupied()) & POINTS;
        if shared != 0 {
            return Err(PositionError::SharedPoint(shared.trailing_zeros() as u8));
        }
        if on_roll.pips() + waiting.pips() == 0 {
            return Err(PositionError::Empty);
        }
        let shut_out = |side: &Side, by: &Side| side.on(BAR) > 0 && by.made() & HOME == HOME;
        if shut_out(&on_roll, &waiting) && shut_out(&waiting, &on_roll) {
            return Err(PositionError::Deadlock);
        }
        Ok(Self { on_roll, waiting })
    }

    /// The checkers of the player on roll.
    #[inline(always)]
    pub fn on_roll(&self) -> &Side {
        &self.on_roll
    }

    /// The checkers of the other player, on that player's own point numbers.
    #[inline(always)]
    pub fn waiting(&self) -> &Side {
        &self.waiting
    }

    /// The same checkers with the other player on roll.
    #[must_use]
    #[inline(always)]
    pub fn turned(&self) -> Self {
        Self { on_roll: self.waiting, waiting: self.on_roll }
    }

    /// Whether the two sides have passed each other, so that nothing can be hit or blocked.
    #[inline(always)]
    pub fn is_race(&self) -> bool {
        self.on_roll.rearmost() + self.waiting.rearmost() <= BAR
    }

    /// How the game ended, if it has.
    #[inline(always)]
    pub fn ending(&self) -> Option<Ending> {
        if self.waiting.pips() == 0 {
            Some(Ending::Lost(Win::over(&self.on_roll)))
        } else if self.on_roll.pips() == 0 {
            Some(Ending::Won(Win::over(&self.waiting)))
        } else {
            None
        }
    }
}

/// Fills in the borne-off checkers, or returns a total that is too large.
fn complete(mut counts: [u8; 26]) -> Result<Side, u32> {
    let total: u32 = counts[1..].iter().copied().map(u32::from).sum();
    counts[usize::from(OFF)] = u32::from(CHECKERS).checked_sub(total).ok_or(total)? as u8;
    Ok(Side::new(counts))
}
