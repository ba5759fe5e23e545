//! A match file of any format, and what is wrong with it.

use std::fmt;
use std::path::Path;

use super::{mat, sgf, xg};
use crate::backgammon::game::{Phase, Record, Session, Situation};
use crate::files::{self, FileError};
use crate::sgf_tree;

/// What is wrong with a match file, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordError {
    /// The game, counted from 1.
    pub game: Option<usize>,
    /// The move, as the file numbers it.
    pub move_number: Option<usize>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl RecordError {
    pub(super) fn whole_file(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), ..Self::default() }
    }

    pub(super) fn at_line(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::whole_file(cause) }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = [("game", self.game), ("move", self.move_number), ("line", self.line)];
        let places: Vec<_> =
            places.iter().filter_map(|(name, at)| Some(format!("{name} {}", (*at)?))).collect();
        let colon = if places.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", places.join(", "), self.cause)
    }
}

impl std::error::Error for RecordError {}

/// What a fault has cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// One illegal play, which stands but is not in the record.
    Play,
    /// The moves of the game from there on.
    RestOfGame,
    /// A result or a score. The moves are all there.
    Score,
    /// Whatever is on that line.
    Line,
    /// Everything from there on.
    RestOfFile,
}

/// A fault that reading has gone on past.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// What is wrong, and where.
    pub fault: RecordError,
    /// What is left out for it.
    pub extent: Extent,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let consequence = match self.extent {
            Extent::Play => "The play stands, and is not judged",
            Extent::RestOfGame => "The rest of that game is skipped",
            Extent::Score => "The moves are kept",
            Extent::Line => "That line is skipped",
            Extent::RestOfFile => "The rest of the file is skipped",
        };
        write!(f, "{}. {consequence}.", self.fault)
    }
}

/// As much of a match as its file allows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchFile {
    /// The games, with everything in them that is sound.
    pub record: Record,
    /// When it was played, as in `2026-03-15`, if the file says.
    pub date: Option<String>,
    /// The faults, in the order of the file.
    pub skipped: Vec<Skipped>,
    /// What is unusual but not wrong, such as a missing game.
    pub remarks: Vec<RecordError>,
}

impl MatchFile {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    /// If it cannot be read, is too large, or holds no game.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = files::read(path, xg::LARGEST_FILE)?;
        Self::from_bytes(&bytes).map_err(|fault| FileError::malformed(path, fault))
    }

    /// Reads a `.mat` file, GNU Backgammon's `.sgf`, eXtreme Gammon's `.xg` or `.xgp`, or a saved
    /// game. Their contents tell them apart.
    ///
    /// # Errors
    /// If the bytes are in no known format, are too many, or hold no game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        Self::decoded_by(files::OWN_TABLES, bytes)
    }

    pub(crate) fn decoded_by(decoder: files::Decoder, bytes: &[u8]) -> Result<Self, RecordError> {
        if bytes.starts_with(xg::MAGIC) {
            xg::read(bytes, decoder)
        } else if bytes.len() as u64 > files::TEXT_LIMIT {
            Err(RecordError::whole_file(format!(
                "it is larger than {} MiB",
                files::TEXT_LIMIT >> 20
            )))
        } else {
            Self::from_text(&files::decode_by(decoder, bytes))
        }
    }

    fn from_text(text: &str) -> Result<Self, RecordError> {
        if text.trim_start().starts_with('{') {
            let (session, _) = Session::open(text).map_err(RecordError::whole_file)?;
            let record = session.record().clone();
            Ok(Self { record, date: None, skipped: Vec::new(), remarks: Vec::new() })
        } else if let Some(start) = sgf_tree::start(text).filter(|&at| text[at..].contains("GM[")) {
            sgf::read(text, start)
        } else {
            mat::read(text)
        }
    }

    /// The record, if nothing had to be skipped.
    ///
    /// # Errors
    /// The first fault.
    pub fn whole(&self) -> Result<&Record, RecordError> {
        self.skipped.first().map_or(Ok(&self.record), |skipped| Err(skipped.fault.clone()))
    }

    /// Each fault and remark, as a sentence.
    pub fn notices(&self) -> Vec<String> {
        let remarks = self.remarks.iter().map(|remark| format!("{remark}."));
        let notices = self.skipped.iter().map(Skipped::to_string).chain(remarks);
        notices.map(|notice| notice[..1].to_ascii_uppercase() + &notice[1..]).collect()
    }

    /// The decision in a file that holds one position and no game, as an `.xgp` does.
    pub fn position(&self) -> Option<Situation> {
        let [game] = self.record.games() else { return None };
        let situations = game.history().iter().map(|(before, _)| before).chain([game.now()]);
        let mut turn = situations.clone().filter(|situation| situation.outcome().is_none());
        let is_one_turn = game.history().iter().filter(|(_, action)| action.is_roll()).count() <= 1;
        let rolled = turn.clone().find(|situation| matches!(situation.phase(), Phase::ToMove(_)));
        let decision = rolled.or(turn.next()).filter(|found| found.phase() != Phase::Opening);
        decision.copied().filter(|_| is_one_turn)
    }
}

/// Reads a `.mat` file, GNU Backgammon's `.sgf` or a saved game, and checks every move. Lines end in
/// `\n`, as [`crate::files::decode`] leaves them. [`MatchFile`] also reads `.xg`, and goes on past faults.
///
/// # Errors
/// If the text is in no known format, or a move is unreadable or illegal.
pub fn read_record(text: &str) -> Result<Record, RecordError> {
    MatchFile::from_text(text)?.whole().cloned()
}
