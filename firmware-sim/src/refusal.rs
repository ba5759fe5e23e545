//! Why a request is not carried out.

use sheshbesh_engine::backgammon::game::{GameError, IdError};
use sheshbesh_engine::backgammon::{DiceError, PositionError, StakesError};
use sheshbesh_engine::net::WeightsError;

/// Why a request is not carried out. Whatever the cause, the weights in use stay as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("the request is unknown, or has the wrong length or an unknown option")]
    Unreadable,
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error(transparent)]
    Stakes(#[from] StakesError),
    #[error("the board is impossible, or has no move")]
    Board,
    #[error("this firmware was built without that game")]
    UnknownGame,
    #[error("it has no weights yet: flash some")]
    NoWeights,
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error("it is too large: {length} bytes, and a slot holds {room}")]
    TooLarge { length: u32, room: u32 },
    #[error("the update is out of order: begin it again")]
    OutOfOrder,
    #[error("the flash memory failed")]
    Flash,
    #[error("each half of the flash must be whole sectors")]
    Sectors,
    #[error(transparent)]
    Game(#[from] GameError),
    #[error(transparent)]
    Id(#[from] IdError),
    #[error("the bytes of the match are damaged, or from a newer version")]
    Match,
}

impl Refusal {
    /// The number that stands for it on the serial line and in C.
    pub fn code(&self) -> u8 {
        match self {
            Self::Unreadable => 1,
            Self::Position(_) | Self::Dice(_) | Self::Stakes(_) | Self::Board | Self::Id(_) => 2,
            Self::Game(GameError::Length(_)) => 2,
            Self::NoWeights => 3,
            Self::Weights(_) => 4,
            Self::TooLarge { .. } => 5,
            Self::OutOfOrder => 6,
            Self::Flash | Self::Sectors => 7,
            Self::UnknownGame => 8,
            Self::Game(_) => 9,
            Self::Match => 10,
        }
    }
}
