//! Reading files within a limit, and saving them whole or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Text files are small: a 25-point match with comments is under 1 MiB.
const TEXT_LIMIT: u64 = 16 << 20;

/// A failure to read or write, with the file's name.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// For `map_err`: `action` is a verb such as "read".
    pub fn on(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { action, path: path.to_owned(), cause }
    }
}

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let mut bytes = Vec::with_capacity(length.min(1 << 20) as usize + 1);
        // Pipes and devices have no length, so the reading is limited as well.
        if length > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(io::Error::other(format!("it is larger than {} MiB", limit >> 20)));
        }
        Ok(bytes)
    };
    read().map_err(FileError::on("read", path))
}

/// Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(decode(&read(path, TEXT_LIMIT)?))
}

/// Turns the bytes of a text file into lines that end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf8 = str::from_utf8(bytes).is_ok();
    // A byte-order mark overrules this guess.
    let guess = if utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Replaces `path` with `bytes` in one step, so that a crash leaves the old file or the new.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let save = || {
        let folder = make_parent(path)?;
        // `File::create_new` gives the user's usual permissions, where the default is private.
        let mut draft =
            tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    save().map_err(FileError::on("write", path))
}

fn make_parent(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).map(|()| folder)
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

    /// Gives it its name, which no folder with files in it may have. Then it removes any drafts of
    /// the same folder that killed programs have left.
    pub fn finish(self) -> Result<(), FileError> {
        std::fs::rename(self.draft.path(), &self.path)
            .map_err(FileError::on("write", &self.path))?;
        let (prefix, beside) = (draft_prefix(&self.path), self.draft.path().with_file_name(""));
        for entry in beside.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                // One that cannot be removed is hidden, and does no harm.
                _ = std::fs::remove_dir_all(entry.path());
            }
        }
        Ok(())
    }
}

fn draft_prefix(path: &Path) -> String {
    format!(".{}.draft-", path.file_name().unwrap_or_default().display())
}
