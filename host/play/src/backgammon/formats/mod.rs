//! What players exchange: positions as IDs, and matches as `.mat` and `.sgf` files.

mod gnubg_id;
mod mat_reader;
mod mat_writer;
mod sgf;
mod transcript;
mod xgid;

use sheshbesh_engine::backgammon::{Position, PositionIdError};

pub use gnubg_id::gnubg_id;
pub use mat_writer::{CannotExport, write_mat};
pub use transcript::RecordError;
pub use xgid::xgid;

use crate::backgammon::game::{GameError, Record, Session, Situation};
use crate::sgf_tree;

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
/// money play with a centred cube and no Jacoby rule.
///
/// # Errors
/// If the text is none of those, or its position is impossible.
pub fn read_position(text: &str) -> Result<Situation, IdError> {
    let text = text.trim();
    match (text.split_at_checked(5), text.split_once(':')) {
        (Some((prefix, rest)), _) if prefix.eq_ignore_ascii_case("XGID=") => xgid::read(rest),
        (Some((word, "")), _) if word.eq_ignore_ascii_case("start") => Ok(Position::START.into()),
        (_, Some((board, _))) if board.len() == xgid::BOARD_LENGTH => xgid::read(text),
        (_, Some((position, rest))) => gnubg_id::read(position.parse()?, rest),
        (_, None) => Ok(text.parse::<Position>()?.into()),
    }
}

/// Reads a `.mat` file, GNU Backgammon's `.sgf` or a saved game, telling them apart by their
/// contents, and checks every move. Lines end in `\n`, as [`crate::files::decode`] leaves them.
///
/// # Errors
/// If the text is in no known format, or a move is unreadable or illegal.
pub fn read_record(text: &str) -> Result<Record, RecordError> {
    if text.trim_start().starts_with('{') {
        let (session, _) = Session::open(text).map_err(RecordError::whole_file)?;
        Ok(session.record().clone())
    } else if let Some(start) = sgf_tree::start(text).filter(|&at| text[at..].contains("GM[")) {
        sgf::read(text, start)
    } else {
        mat_reader::read(text)
    }
}
