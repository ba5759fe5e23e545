//! A backgammon player's history: matches, what they lost and where, and problems to practise.
//!
//! An `entry` is what is kept of one match, `adding` stores it, and `import` does that for files.
//! `progress` reads the sums, and `practice` keeps the schedule.

mod adding;
mod entry;
mod import;
mod practice;
mod progress;

use std::error::Error;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::error::{DatabaseError, in_file};
use crate::kinds::HISTORY;
pub use adding::Added;
pub use entry::{Entry, day_of_file, today};
pub use import::{ImportError, Imported, Tally};
pub use practice::Due;
pub use progress::{Leak, Month, Played, Progress};

/// A result whose error does not name the file yet.
type Unplaced<T> = Result<T, Box<dyn Error>>;

/// The history in one data folder.
pub struct History {
    connection: Connection,
    path: PathBuf,
}

impl History {
    /// Its name in the folder.
    pub const FILE: &str = "history.db";

    /// Opens it, and makes it if there is none.
    ///
    /// # Errors
    /// If the file is damaged, of another kind, or from a later release.
    pub fn open(folder: &Path) -> Result<Self, DatabaseError> {
        let path = folder.join(Self::FILE);
        Ok(Self { connection: HISTORY.open(&path)?, path })
    }

    /// Runs queries that see one state of the file.
    fn read<T>(
        &self,
        queries: impl FnOnce(&Connection) -> Unplaced<T>,
    ) -> Result<T, DatabaseError> {
        let transaction = self.connection.unchecked_transaction().map_err(in_file(&self.path))?;
        queries(&transaction).map_err(in_file(&self.path))
    }

    /// Makes changes, all of them or none.
    fn write<T>(
        &mut self,
        changes: impl FnOnce(&Connection) -> Unplaced<T>,
    ) -> Result<T, DatabaseError> {
        let write = || -> Unplaced<T> {
            let behaviour = rusqlite::TransactionBehavior::Immediate;
            let transaction = self.connection.transaction_with_behavior(behaviour)?;
            let result = changes(&transaction)?;
            transaction.commit()?;
            Ok(result)
        };
        write().map_err(in_file(&self.path))
    }
}
