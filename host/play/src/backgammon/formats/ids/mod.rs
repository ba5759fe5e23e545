//! Positions as one line of text.

mod pasted;

use sheshbesh_engine::backgammon::PositionIdError;
use sheshbesh_engine::backgammon::game::{self, XgidError};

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
    let id = pasted::bare_id(text);
    Situation::from_id(&id).map_err(|fault| match fault {
        game::IdError::PositionId(cause) => cause.into(),
        game::IdError::Impossible(cause) => cause.into(),
        game::IdError::MatchId(cause) => IdError::MatchId(cause.to_string()),
        game::IdError::Xgid(
            cause @ (XgidError::Number { field, .. } | XgidError::Seat { field }),
        ) => {
            let found = id.split(':').nth(field).unwrap_or_default();
            IdError::Xgid(format!("{cause}, not {found:?}"))
        }
        game::IdError::Xgid(cause) => IdError::Xgid(cause.to_string()),
    })
}

/// The Position ID and Match ID, joined by a colon. It has no place for beavers.
pub fn gnubg_id(situation: &Situation) -> String {
    situation.gnubg_id().as_str().into()
}

/// The XGID, with its `XGID=` prefix.
pub fn xgid(situation: &Situation) -> String {
    situation.xgid().as_str().into()
}
