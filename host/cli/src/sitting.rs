//! What `play` takes in every game: where the game is shown, and where it is kept.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use sheshbesh_play::files::Claim;
use sheshbesh_play::internal::Shelf;

use crate::options::claim;

#[derive(clap::Args)]
pub struct Place {
    /// Play in the terminal, instead of at the 3D table
    #[arg(long)]
    pub text: bool,
    /// What draws the table: auto prefers a graphics card, and gl takes any OpenGL 2.1
    #[cfg(feature = "table")]
    #[arg(long, default_value = "auto", conflicts_with = "text")]
    pub renderer: crate::table::Drawing,
    /// Your name in the record [default: Player]
    #[arg(long, conflicts_with = "resume")]
    name: Option<String>,
    /// Where to save the game after every move [default: a new file in your data folder]
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    save: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// Go on with a saved game [default: the latest in your data folder]
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,
}

impl Place {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("Player")
    }

    /// Without terms or a file of its own, the table goes on with the last game.
    pub fn names_a_game(&self) -> bool {
        self.text || self.name.is_some() || self.save.is_some() || self.resume.is_some()
    }

    /// The file of the game to go on with, if one is asked for.
    pub fn resumed(&self, shelf: &Shelf, extension: &str) -> Result<Option<PathBuf>> {
        let file = |named: &Option<PathBuf>| {
            let file = named.clone().or_else(|| shelf.latest(extension));
            file.with_context(|| format!("there is no saved game in {}", shelf.0.display()))
        };
        self.resume.as_ref().map(file).transpose()
    }

    /// The file for a new game.
    pub fn new_file(&self, shelf: &Shelf, extension: &str) -> Result<Claim> {
        let named = self.save.as_ref().map(|file| claim(file, self.force));
        named.unwrap_or_else(|| Ok(shelf.free_file(extension)))
    }
}

/// A seed that makes an opponent differ from one sitting to the next.
pub fn seed_from_clock() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64)
}
