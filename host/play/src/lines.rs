//! Lines from another program or a person, in bounded memory.

use std::io::{self, BufRead, Read};

/// Bytes in the longest line: a hundred times any real question.
const LONGEST: usize = 16 << 10;

/// The lines of a stream, trimmed of spaces, line endings, NULs and a byte-order mark.
///
/// A line that is too long is skipped, and gives an error of the kind `InvalidData`; reading can
/// go on after it. Bytes that are not UTF-8 become replacement characters.
pub struct Lines<R>(pub R);

impl<R: BufRead> Lines<R> {
    /// The lines that can be read, up to the end of the stream or its failure.
    pub fn readable(self) -> impl Iterator<Item = String> {
        let is_alive = |line: &io::Result<String>| {
            line.as_ref().err().is_none_or(|fault| fault.kind() == io::ErrorKind::InvalidData)
        };
        self.take_while(is_alive).flatten()
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Vec::new();
        match self.0.by_ref().take(LONGEST as u64).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(LONGEST) if !line.ends_with(b"\n") => {
                let too_long =
                    io::Error::new(io::ErrorKind::InvalidData, "the line is longer than 16 KiB");
                Some(self.0.skip_until(b'\n').and(Err(too_long)))
            }
            Ok(_) => {
                let padding = |c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}';
                Some(Ok(String::from_utf8_lossy(&line).trim_matches(padding).to_owned()))
            }
            Err(error) => Some(Err(error)),
        }
    }
}
