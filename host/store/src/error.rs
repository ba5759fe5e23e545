//! A failure, with the name of the file.

use std::error::Error;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use sheshbesh_play::PlayerError;

/// Why a database cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", path.display())]
pub struct DatabaseError {
    path: PathBuf,
    cause: String,
    is_damaged: bool,
}

impl DatabaseError {
    /// Whether the file's own contents are to blame: it is no database, or a broken one.
    pub fn is_damaged(&self) -> bool {
        self.is_damaged
    }
}

/// A player that learns fails when its database does.
impl From<DatabaseError> for PlayerError {
    fn from(error: DatabaseError) -> Self {
        Self(error.to_string())
    }
}

/// For `map_err`.
pub fn in_file<E: Into<Box<dyn Error>>>(path: &Path) -> impl Fn(E) -> DatabaseError {
    |cause| {
        let cause = cause.into();
        let code = cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
        let is_damaged = matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase));
        DatabaseError { path: path.to_owned(), cause: cause.to_string(), is_damaged }
    }
}
