//! Finding the match files in folders.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files::FileError;

/// What the names of match files end in.
pub const MATCH_EXTENSIONS: &[&str] = &["mat", "sgf", "txt", "xg", "xgp", "json"];

/// Each of these that is no folder, and the match files at any depth in those that are, by name.
/// What is hidden within a folder is left out, and links to folders there are not followed.
pub fn match_files(paths: &[PathBuf]) -> Vec<Result<PathBuf, FileError>> {
    paths
        .iter()
        .flat_map(|path| if path.is_dir() { within(path) } else { vec![Ok(path.clone())] })
        .collect()
}

fn within(folder: &Path) -> Vec<Result<PathBuf, FileError>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let visible =
        entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let found = visible.filter_map(|entry| match entry {
        Ok(entry) => is_match_file(entry.path()).then(|| Ok(entry.into_path())),
        Err(fault) => {
            let path = fault.path().unwrap_or(folder).to_owned();
            Some(Err(FileError::on("read", &path)(fault.into())))
        }
    });
    found.collect()
}

fn is_match_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    MATCH_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}
