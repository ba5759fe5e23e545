//! What the commands of every game check and look up.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub fn game_counts() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(4..=1_000_000_000)
}

/// Refuses to go on if `file` would be overwritten unasked.
pub fn check_free(file: &Path, force: bool) -> Result<()> {
    if file.is_dir() {
        bail!("{} is a folder: give the name of a file", file.display());
    } else if file.exists() && !force {
        bail!(
            "{} exists already: choose another name, or pass --force to replace it",
            file.display()
        );
    }
    Ok(())
}

/// A file's name as it is typed at a prompt, where no shell has seen to a `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let within_home = Path::new(text.trim()).strip_prefix("~").ok().zip(std::env::home_dir());
    within_home.map_or(text.trim().into(), |(rest, home)| home.join(rest))
}

pub fn data_folder() -> Result<PathBuf> {
    #[cfg(windows)]
    let data = std::env::var_os("APPDATA").map(PathBuf::from);
    #[cfg(not(windows))]
    let data = directories::BaseDirs::new().map(|folders| folders.data_dir().to_owned());
    Ok(data.context("there is no home folder to keep games in")?.join("sheshbesh"))
}
