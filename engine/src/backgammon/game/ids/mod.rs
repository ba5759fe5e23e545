//! A situation as one line of text: GNU Backgammon's ID, or eXtreme Gammon's.

mod gnubg;
pub(crate) mod xgid;

use heapless::String;

use super::{GameError, Situation};
use crate::backgammon::{DiceError, Position, PositionIdError};
pub use xgid::XgidError;

/// The bytes in the longest ID of either kind.
pub const LONGEST_ID: usize = 80;

/// Why a text names no situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum IdError {
    #[error("bad Position ID: {0}")]
    PositionId(PositionIdError),
    #[error("bad Match ID: {0}")]
    MatchId(MatchIdError),
    #[error("bad XGID: {0}")]
    Xgid(XgidError),
    #[error("impossible position: {0}")]
    Impossible(GameError),
}

/// Why a text is not a Match ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum MatchIdError {
    #[error("it has 12 characters, and this has {0}")]
    Length(usize),
    #[error("only letters, digits, + and / can be in it")]
    Character,
    #[error(transparent)]
    Dice(DiceError),
}

impl Situation {
    /// Reads an XGID, a GNUbg ID (`PositionID:MatchID`), `start`, or a Position ID, which stands for
    /// money play with a centred cube and no Jacoby rule.
    ///
    /// # Errors
    /// If the text is none of those, or its situation is impossible.
    pub fn from_id(text: &str) -> Result<Self, IdError> {
        let position = |id: &str| id.parse::<Position>().map_err(IdError::PositionId);
        let setup = match (text.split_at_checked(5), split_at_colon(text)) {
            (Some((prefix, rest)), _) if prefix.eq_ignore_ascii_case("XGID=") => {
                xgid::read(rest).map_err(IdError::Xgid)?
            }
            (Some((word, "")), _) if word.eq_ignore_ascii_case("start") => {
                return Ok(Position::START.into());
            }
            (_, Some((board, _))) if board.len() == xgid::BOARD_LENGTH => {
                xgid::read(text).map_err(IdError::Xgid)?
            }
            (_, Some((id, rest))) => gnubg::read(position(id)?, rest).map_err(IdError::MatchId)?,
            (_, None) => return Ok(position(text)?.into()),
        };
        setup.checked().map_err(IdError::Impossible)
    }

    /// The Position ID and Match ID, joined by a colon. It has no place for beavers or a variant.
    pub fn gnubg_id(&self) -> String<LONGEST_ID> {
        gnubg::write(self)
    }

    /// The XGID, with its `XGID=` prefix. It has no place for a variant.
    pub fn xgid(&self) -> String<LONGEST_ID> {
        xgid::write(self)
    }
}

/// As `split_once` does, in a tenth of the flash.
fn split_at_colon(text: &str) -> Option<(&str, &str)> {
    let colon = text.bytes().position(|byte| byte == b':')?;
    text.get(..colon).zip(text.get(colon + 1..))
}
