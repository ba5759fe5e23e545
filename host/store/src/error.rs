//! A failure, with the name of the file.

use std::path::{Path, PathBuf};

use sheshbesh_play::PlayerError;

/// Why a database cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", path.display())]
pub struct DatabaseError {
    path: PathBuf,
    cause: String,
}

/// A player that learns fails when its database does.
impl From<DatabaseError> for PlayerError {
    fn from(error: DatabaseError) -> Self {
        Self(error.to_string())
    }
}

/// For `map_err`.
pub fn in_file<E: ToString>(path: &Path) -> impl Fn(E) -> DatabaseError {
    |cause| DatabaseError { path: path.to_owned(), cause: cause.to_string() }
}
