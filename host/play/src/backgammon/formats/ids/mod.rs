//! Positions as one line of text.

mod gnubg_id;
mod pasted;
pub(super) mod xgid;

use sheshbesh_engine::backgammon::{Position, PositionIdError};

pub use gnubg_id::gnubg_id;
pub use xgid::xgid;

use crate::backgammon::game::{GameError, Situation};

/// Why a text names no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum IdError {
    #[error("bad Position ID: {0}")]
    PositionId(PositionIdError),
    #[error("bad Match ID: {0}")]
    MatchId(String),
    #[error("bad XGID: {0}")]
    Xgid(String),
    #[error("impossible position: {0}")]
    Impossible(GameError),
}

/// Not as a source, which would be printed a second time.
impl From<PositionIdError> for IdError {
    fn from(cause: PositionIdError) -> Self {
        Self::PositionId(cause)
    }
}

impl From<GameError> for IdError {
    fn from(cause: GameError) -> Self {
        Self::Impossible(cause)
    }
}

/// Reads an XGID, a GNUbg ID (`PositionID:MatchID`), `start`, or a Position ID, which stands for
/// money play with a centred cube and no Jacoby rule. The ID may come with its labels, with spaces,
/// or within the diagram that another program has copied.
///
/// # Errors
/// If the text is none of those, or its position is impossible.
pub fn read_position(text: &str) -> Result<Situation, IdError> {
    let text = &*pasted::bare_id(text);
    match (text.split_at_checked(5), text.split_once(':')) {
        (Some((prefix, rest)), _) if prefix.eq_ignore_ascii_case("XGID=") => xgid::read(rest),
        (Some((word, "")), _) if word.eq_ignore_ascii_case("start") => Ok(Position::START.into()),
        (_, Some((board, _))) if board.len() == xgid::BOARD_LENGTH => xgid::read(text),
        (_, Some((position, rest))) => gnubg_id::read(position.parse()?, rest),
        (_, None) => Ok(text.parse::<Position>()?.into()),
    }
}
