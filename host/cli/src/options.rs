//! What the commands of every game check and look up.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::TypedValueParser;
use sheshbesh_play::files::Claim;

pub fn game_counts() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(4..=1_000_000_000)
}

pub fn test_games() -> impl TypedValueParser<Value = u16> {
    // Each opening is played with both colours.
    clap::value_parser!(u16).range(4..).map(|games| games.saturating_add(1) / 2 * 2)
}

/// Takes a file to write to before the work begins, unless that would overwrite it unasked.
pub fn claim(file: &Path, force: bool) -> Result<Claim> {
    let claim = Claim::new(file)?;
    let name = file.display();
    ensure!(!file.is_dir(), "{name} is a folder: give the name of a file");
    ensure!(
        force || !file.is_file(),
        "{name} exists already: choose another name, or pass --force to replace it"
    );
    Ok(claim)
}

/// The same for a file that is written only if it is named.
pub fn claim_any(file: &Option<PathBuf>, force: bool) -> Result<Option<Claim>> {
    file.as_ref().map(|file| claim(file, force)).transpose()
}

pub fn data_folder() -> Result<PathBuf> {
    #[cfg(windows)]
    let data = std::env::var_os("APPDATA").map(PathBuf::from);
    #[cfg(not(windows))]
    let data = directories::BaseDirs::new().map(|folders| folders.data_dir().to_owned());
    Ok(data.context("there is no home folder to keep games in")?.join("sheshbesh"))
}

/// A flag as it would be typed again, after a space; nothing if it was not given.
pub fn flag(name: &str, value: Option<impl std::fmt::Display>) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "./:-_".contains(letter);
    match value.map(|value| value.to_string()) {
        None => String::new(),
        Some(value) if value.chars().all(is_plain) => format!(" --{name} {value}"),
        Some(value) => format!(" --{name} \"{}\"", value.replace('"', "\\\"")),
    }
}
