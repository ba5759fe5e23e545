//! Renaming a file that another program may be looking at.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::FileError;

/// Pauses between attempts, in milliseconds: about a second in all.
const PAUSES: [u64; 7] = [5, 10, 25, 60, 150, 300, 500];
/// Windows' ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
const HELD_BY_ANOTHER: [i32; 3] = [5, 32, 33];

/// On Windows, a virus scanner holds a file for a moment after it has been written.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let passing: &[i32] = if cfg!(windows) { &HELD_BY_ANOTHER } else { &[] };
    patiently(passing, || std::fs::rename(from, to))
}

/// Tries again, for a while, after each error of the system that has one of the `passing` codes.
fn patiently(passing: &[i32], mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| passing.contains(&code)) => {
                std::thread::sleep(Duration::from_millis(pause));
            }
            done => return done,
        }
    }
    attempt()
}

/// Moves a damaged file out of the way, to a name beside it that is not taken, and returns that.
pub fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let endings = (1u32..)
        .map(|number| if number == 1 { "damaged".into() } else { format!("damaged-{number}") });
    let mut names = endings.map(|ending| path.with_added_extension(ending));
    let aside = names
        .find(|name| name.symlink_metadata().is_err())
        .expect("a folder cannot hold every number");
    rename(path, &aside).map_err(FileError::on("set aside", path))?;
    Ok(aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attempts_with(codes: &[i32]) -> (bool, usize) {
        let mut made = 0;
        let done = patiently(&HELD_BY_ANOTHER, || {
            made += 1;
            codes.get(made - 1).map_or(Ok(()), |&code| Err(io::Error::from_raw_os_error(code)))
        });
        (done.is_ok(), made)
    }

    #[test]
    fn only_a_held_file_is_tried_again_and_not_for_ever() {
        assert_eq!(attempts_with(&[32, 5]), (true, 3));
        assert_eq!(attempts_with(&[2]), (false, 1));
        assert_eq!(attempts_with(&[32; 100]), (false, 8));
    }
}
