//! A file of one game or many.

use std::marker::PhantomData;
use std::path::Path;

use super::{Game, NotationError, Record};
use crate::files::{self, FileError};

/// The text of a file that holds at least one game, sound or not.
#[derive(Clone, Debug)]
pub struct GameFile<G> {
    pub(super) text: String,
    game: PhantomData<G>,
}

impl<G: Game> GameFile<G> {
    /// Reads it as [`files::read_text`] does.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = files::read_text(path)?;
        if G::read_games(&text).next().is_none() {
            return Err(FileError::malformed(path, format!("it holds no game of {}", G::GAME)));
        }
        Ok(Self { text, game: PhantomData })
    }

    /// Each game, or what is wrong with it. They are replayed one at a time, so memory stays flat.
    pub fn games(&self) -> impl Iterator<Item = Result<Record<G>, NotationError>> {
        G::read_games(&self.text)
    }
}
