//! Opening an SQLite file of ours, whose kind and version its header holds.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};

/// Why a database cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", path.display())]
pub struct DatabaseError {
    path: PathBuf,
    cause: String,
}

impl DatabaseError {
    /// For `map_err`.
    pub(crate) fn in_file<E: ToString>(path: &Path) -> impl Fn(E) -> Self {
        |cause| Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// One kind of database.
pub(crate) struct Schema {
    /// For messages, with its article.
    pub(crate) name: &'static str,
    /// SQLite's `application_id`.
    pub(crate) mark: [u8; 4],
    /// Each takes a file to the next version, the first from nothing to version 1.
    pub(crate) steps: &'static [&'static str],
}

impl Schema {
    /// Opens a file, making it or bringing it up to date if need be. A file of any other kind is
    /// left untouched.
    pub(crate) fn open(&self, path: &Path) -> Result<Connection, DatabaseError> {
        let open = || -> Result<Connection, Box<dyn std::error::Error>> {
            path.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
            let (mut connection, mark) = (Connection::open(path)?, i32::from_be_bytes(self.mark));
            connection.busy_timeout(Duration::from_secs(30))?;
            let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let number = |query| change.query_row(query, [], |row| row.get::<_, i32>(0));
            let version = number("PRAGMA user_version")? as usize;
            if number("PRAGMA application_id")? != mark
                && (version > 0 || number("SELECT count(*) FROM sqlite_schema")? > 0)
            {
                return Err(format!("it is a database, but not {}", self.name).into());
            }
            let steps = self
                .steps
                .get(version..)
                .ok_or("it is from a later release: upgrade this program")?;
            for (version, step) in (version + 1..).zip(steps) {
                change.execute_batch(&format!(
                    "{step}; PRAGMA application_id = {mark}; PRAGMA user_version = {version}"
                ))?;
            }
            change.commit()?;
            Ok(connection)
        };
        open().map_err(DatabaseError::in_file(path))
    }
}
