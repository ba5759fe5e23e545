//! Keeping two copies of the program from writing to one file.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::FileError;
use super::draft::{hidden_name, make_parent, real_path, remove_drafts, save};

/// The right to write to a file, which lasts as long as this value or a clone of it.
#[derive(Clone, Debug)]
pub struct Claim {
    path: PathBuf,
    _lock: Option<Arc<Lock>>,
}

impl Claim {
    /// Claims a file, which need not exist yet.
    ///
    /// # Errors
    /// If the file is claimed already, or if its folder cannot be written to.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let is_special = path.metadata().is_ok_and(|facts| !facts.is_file());
        let lock = (!is_special).then(|| Lock::take(&real_path(path))).transpose();
        let lock = lock.map_err(FileError::on("write", path))?;
        Ok(Self { path: path.to_owned(), _lock: lock.map(Arc::new) })
    }

    /// Fails only if the file is claimed already: a game can be played though it cannot be saved.
    pub(crate) fn for_game(path: &Path) -> Result<Self, FileError> {
        match Self::new(path) {
            Err(fault) if fault.kind() != ErrorKind::ResourceBusy => {
                Ok(Self { path: path.to_owned(), _lock: None })
            }
            claim => claim,
        }
    }

    /// This claim if `path` is its own file, and else a new one.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn or_another(&self, path: &Path) -> Result<Self, FileError> {
        if self.is_on(path) { Ok(self.clone()) } else { Self::new(path) }
    }

    /// Whether `path` leads to its file, which must exist.
    pub(crate) fn is_on(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.path.canonicalize().ok() == Some(path))
    }

    /// The file, which need not exist yet.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// [Saves](save) the file.
    pub fn save(&self, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
        save(&self.path, bytes.as_ref())
    }
}

/// Saving replaces the file itself, so the lock is on an empty one beside it. The system lets go of
/// it when a program is killed.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn take(claimed: &Path) -> io::Result<Self> {
        let path = make_parent(claimed)?.join(hidden_name(claimed, "lock"));
        loop {
            let file = File::options().create(true).truncate(false).write(true).open(&path)?;
            // Any other failure means that the file system has no locks, and must do without.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                let why = "another copy of the program is using it";
                return Err(io::Error::new(ErrorKind::ResourceBusy, why));
            } else if !is_removed(&file) {
                remove_drafts(claimed);
                return Ok(Self { path, _file: file });
            }
        }
    }
}

/// Whether the last holder let go of it between our opening and locking it.
fn is_removed(_file: &File) -> bool {
    #[cfg(unix)]
    return _file.metadata().is_ok_and(|facts| std::os::unix::fs::MetadataExt::nlink(&facts) == 0);
    #[cfg(not(unix))]
    false
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays is hidden, and serves the next claim.
        _ = fs::remove_file(&self.path);
    }
}
