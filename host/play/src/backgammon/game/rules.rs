//! The words of a game: seats, optional rules, actions and their results.

use serde::{Deserialize, Serialize};
use sheshbesh_engine::backgammon::{Candidate, Dice, LONGEST_MATCH, PlayError, StakesError, Win};

/// One of the two players. The first has the left column of a match file and is GNU Backgammon's
/// player 0; the second is the bottom player of an XGID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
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

/// What the players agree on before they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Rules {
    /// Money play with a cube, and without the Jacoby rule or beavers.
    pub const MONEY: Self =
        Self { length: 0, cube: true, crawford: true, jacoby: false, beavers: false };
    /// Money play without a cube.
    pub const CUBELESS: Self = Self { cube: false, ..Self::MONEY };

    /// A match with the Crawford rule; a length of 0 is money play.
    pub fn match_to(length: u32) -> Result<Self, GameError> {
        Self { length, ..Self::MONEY }.checked()
    }

    /// Whether this is a match, rather than money play.
    pub fn is_match(&self) -> bool {
        self.length > 0
    }

    /// Refuses a match that is too long, and drops the rules that do not apply.
    pub(crate) fn checked(self) -> Result<Self, GameError> {
        if self.length > u32::from(LONGEST_MATCH) {
            return Err(GameError::Length(self.length));
        }
        let money = self.cube && !self.is_match();
        Ok(Self { jacoby: self.jacoby && money, beavers: self.beavers && money, ..self })
    }
}

/// Something that happens in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Each player throws one die, and this seat wins the throw and plays both.
    Open(Seat, Dice),
    /// The player on roll throws.
    Roll(Dice),
    /// The player on roll moves, or passes a roll that cannot be played.
    Play(Candidate),
    /// The player on roll offers the cube.
    Double,
    /// The opponent takes it.
    Take,
    /// The opponent gives up the game instead.
    Pass,
    /// The opponent takes it and turns it once more.
    Beaver,
    /// This seat gives up the game for this many points, and the other agrees.
    Resign(Seat, u32),
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The opening roll.
    Opening,
    /// The player on roll to double or roll.
    ToRoll,
    /// The player on roll to play these dice.
    ToMove(Dice),
    /// The opponent to answer a double.
    Doubled,
    /// Nothing.
    Over(Outcome),
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won.
    pub winner: Seat,
    /// The points won, with the cube.
    pub points: u32,
    /// How it ended.
    pub finish: Finish,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// The winner bore off. Under the Jacoby rule this is the kind of win that counted.
    BorneOff(Win),
    /// The loser passed a double.
    Passed,
    /// The loser resigned.
    Resigned,
}

/// Why the rules do not allow something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum GameError {
    #[error("a match is to at most {LONGEST_MATCH} points, not {0}")]
    Length(u32),
    #[error("at {}-{} a match to {length} is already over", score[0], score[1])]
    MatchOver { score: [u32; 2], length: u32 },
    #[error("a game may have at most {} actions", super::record::LONGEST_GAME)]
    TooLong,
    #[error("a score is at most a billion points")]
    Score,
    #[error(transparent)]
    Stakes(#[from] StakesError),
    #[error("that is not possible now: {0}")]
    OutOfTurn(&'static str),
    #[error("doubling is not allowed: {0}")]
    MayNotDouble(&'static str),
    #[error("beavers are not allowed here")]
    NoBeavers,
    #[error("the opening roll is never a double")]
    OpeningDouble,
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error("with the cube at {cube}, a resignation cannot be for {points} points")]
    Resignation { cube: u32, points: u32 },
}
