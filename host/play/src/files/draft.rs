//! Writing under a hidden name first, so that a crash leaves the old contents or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::FileError;
use super::rename::rename;

/// Replaces `path` with `bytes` in one step. A link is followed, and the permissions are kept.
///
/// # Errors
/// If it cannot be written. The old contents are then still there.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    save_with(path, |draft| fs::write(draft, bytes)).map_err(FileError::on("write", path))
}

/// The same, for contents that `write` puts into the empty file that it is given.
pub fn save_with(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let real = real_path(path);
    let old = path.metadata().ok();
    // A pipe or a device, such as /dev/stdout, is not to be replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(path);
    }
    // `File::create_new` gives the user's usual permissions, where the default is private.
    let draft = tempfile::Builder::new()
        .prefix(&draft_prefix(&real))
        .make_in(make_parent(&real)?, |draft| File::create_new(draft))?;
    write(draft.path())?;
    // Some file systems have no permissions to set.
    _ = old.map(|old| draft.as_file().set_permissions(old.permissions()));
    draft.as_file().sync_all()?;
    // The draft is closed first, and removed if it cannot be renamed.
    rename(&draft.into_temp_path(), &real)
}

/// A folder that is being filled under a hidden name, and then appears whole or not at all.
pub struct DraftFolder {
    draft: tempfile::TempDir,
    path: PathBuf,
}

impl DraftFolder {
    /// Starts on the folder that will be `path`.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let start =
            || tempfile::Builder::new().prefix(&draft_prefix(path)).tempdir_in(make_parent(path)?);
        Ok(Self { draft: start().map_err(FileError::on("write", path))?, path: path.to_owned() })
    }

    /// Puts a file into it.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let add = || {
            let mut file = File::create_new(self.draft.path().join(name))?;
            file.write_all(bytes).and_then(|()| file.sync_all())
        };
        add().map_err(FileError::on("write", &self.path))
    }

    /// Gives it its name, which no folder with files in it may have.
    pub fn finish(self) -> Result<(), FileError> {
        rename(self.draft.path(), &self.path).map_err(FileError::on("write", &self.path))?;
        remove_drafts(&self.path);
        Ok(())
    }
}

/// Removes the drafts of `path` that killed programs have left.
pub(super) fn remove_drafts(path: &Path) {
    let prefix = draft_prefix(path);
    for entry in parent(path).read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            // One that cannot be removed is hidden, and does no harm.
            _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
    }
}

/// Where a link leads, or else the path itself.
pub(super) fn real_path(path: &Path) -> PathBuf {
    path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or(path.into())
}

pub(super) fn make_parent(path: &Path) -> io::Result<&Path> {
    fs::create_dir_all(parent(path)).map(|()| parent(path))
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A name for something of ours that lies beside `path`.
pub(super) fn hidden_name(path: &Path, ending: &str) -> String {
    format!(".{}.{ending}", path.file_name().unwrap_or_default().display())
}

fn draft_prefix(path: &Path) -> String {
    hidden_name(path, "draft-")
}
