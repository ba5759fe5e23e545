//! Telling a player once, and not after every move, that a game is not being saved.

use super::FileError;

#[derive(Default)]
pub(crate) struct Autosave {
    is_failing: bool,
}

impl Autosave {
    /// The failure of a save, unless the one before it failed as well.
    pub(crate) fn news(&mut self, saved: Result<(), FileError>) -> Option<FileError> {
        let was_failing = std::mem::replace(&mut self.is_failing, saved.is_err());
        saved.err().filter(|_| !was_failing)
    }
}
