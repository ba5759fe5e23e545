//! Reading files within a limit, and saving them whole or not at all.

pub(crate) mod autosave;
mod claim;
pub(crate) mod draft;
pub(crate) mod rename;
pub(crate) mod shelf;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

pub use claim::Claim;
pub use draft::save;

/// Text files are small: a 25-point match with comments is under 1 MiB.
pub(crate) const TEXT_LIMIT: u64 = 16 << 20;

/// A failure to read or write, with the file's name.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display().to_string().replace(char::is_control, "\u{fffd}"))]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// What went wrong: `InvalidData` if the contents are to blame, and `ResourceBusy` if the file is
    /// [claimed](Claim).
    pub fn kind(&self) -> io::ErrorKind {
        self.cause.kind()
    }

    /// For a file whose contents are wrong.
    pub(crate) fn malformed(path: &Path, fault: impl ToString) -> Self {
        Self::on("use", path)(io::Error::new(io::ErrorKind::InvalidData, fault.to_string()))
    }

    /// For `map_err`: `action` is a verb such as "read".
    pub fn on(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { action, path: path.to_owned(), cause }
    }
}

/// Reads a file of at most `limit` bytes.
///
/// # Errors
/// If it cannot be read, or is larger.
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
///
/// # Errors
/// If it cannot be read, or is larger than 16 MiB.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(decode(&read(path, TEXT_LIMIT)?))
}

/// Turns the bytes of a text file into lines that end in `\n`. SGF may name its own encoding.
pub fn decode(bytes: &[u8]) -> String {
    decode_by(OWN_TABLES, bytes)
}

/// Turns bytes of a known encoding into text, without any byte-order mark.
pub(crate) type Decoder<'a> = &'a dyn Fn(&'static Encoding, &[u8]) -> String;

pub(crate) const OWN_TABLES: Decoder =
    &|encoding, bytes| encoding.decode_with_bom_removal(bytes).0.into();

pub(crate) fn decode_by(decoder: Decoder, bytes: &[u8]) -> String {
    decoder(encoding_of(bytes), bytes).replace("\r\n", "\n").replace('\r', "\n")
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let utf8 = str::from_utf8(bytes).is_ok();
    let guess = if utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let declared = crate::sgf_tree::declared_encoding(bytes).and_then(Encoding::for_label);
    // Editors save as they please, and leave the usual label where it is.
    let declared = declared.filter(|encoding| encoding.output_encoding() != encoding_rs::UTF_8);
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or(declared).unwrap_or(guess)
}
