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

fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> FileError {
    move |cause| FileError { action, path: path.to_owned(), cause }
}

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        // Pipes and devices have no length, so the reading is limited as well.
        if file.metadata()?.len() > limit
            || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
        {
            return Err(io::Error::other(format!("it is larger than {} MiB", limit >> 20)));
        }
        Ok(bytes)
    };
    read().map_err(failed("read", path))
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
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // `File::create_new` gives the user's usual permissions, where the default is private.
        let mut draft =
            tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    save().map_err(failed("write", path))
}
