//! What the rules refuse.

use crate::backgammon::{LONGEST_MATCH, PlayError, StakesError};

/// The most actions that a record of a game holds: hundreds of times as many as people need.
pub const LONGEST_GAME: usize = 50_000;

/// Why the rules do not allow something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum GameError {
    #[error("a match is to at most {LONGEST_MATCH} points, not {0}")]
    Length(u32),
    #[error("at {}-{} a match to {length} is already over", score[0], score[1])]
    MatchOver { score: [u32; 2], length: u32 },
    #[error("a game may have at most {LONGEST_GAME} actions")]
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
