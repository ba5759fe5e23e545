//! A person's session, which is kept in a file after every move.

use std::path::Path;

use super::Session;
use crate::backgammon::formats::{CannotExport, write_mat};
use crate::backgammon::players::Level;
use crate::files::shelf::Shelf;
use crate::files::{self, Claim, FileError};

/// What a saved game calls an opponent that is no level.
const PERSON: &str = "person";

/// A session, and where it is saved.
#[derive(Clone, Debug)]
pub struct Sitting {
    /// The match or the money games.
    pub session: Session,
    /// None when two people share the board.
    pub opponent: Option<Level>,
    /// It is written whole after every move.
    pub file: Claim,
}

impl Sitting {
    /// Whether it is saved in this file.
    pub fn is_in(&self, file: &Path) -> bool {
        self.file.is_on(file)
    }

    /// Of a saved game.
    pub const EXTENSION: &str = "json";

    /// Where saved games go within the user's data folder.
    pub fn shelf(data: &Path) -> Shelf {
        Shelf(data.join("games"))
    }

    /// The session in a saved game, and its opponent.
    pub fn read(path: &Path) -> Result<(Session, Option<Level>), FileError> {
        let (session, note) = Session::open(&files::read_text(path)?)
            .map_err(|fault| FileError::malformed(path, fault))?;
        Ok((session, (note != PERSON).then(|| Level::named(&note).unwrap_or(Level::USUAL))))
    }

    /// Goes on with a saved game.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let (session, opponent) = Self::read(path)?;
        Ok(Self { session, opponent, file: Claim::for_game(path)? })
    }

    /// Whether a file's name is that of a saved game.
    pub fn is_saved_game(file: &Path) -> bool {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Self::EXTENSION))
    }

    /// The contents for another file: a saved game if its name says so, and else a `.mat` file.
    pub fn text_for(&self, file: &Path) -> Result<String, CannotExport> {
        if Self::is_saved_game(file) { Ok(self.text()) } else { write_mat(self.session.record()) }
    }

    fn text(&self) -> String {
        self.session.save(&self.opponent.map_or(PERSON.into(), |level| level.to_string()))
    }

    /// Writes the session to its file.
    pub fn save(&self) -> Result<(), FileError> {
        self.file.save(self.text())
    }
}
