//! The folder in which games are saved unless the player names a file.

use std::path::PathBuf;

use super::Claim;

/// A folder of saved games. It need not exist yet.
#[derive(Clone, Debug)]
pub struct Shelf(pub PathBuf);

impl Shelf {
    /// A name that no game on the shelf has, and no other program is about to use.
    pub fn free_file(&self, extension: &str) -> Claim {
        let files = (1u64..).map(|number| self.0.join(format!("game-{number}.{extension}")));
        let mut claims =
            files.filter(|file| !file.exists()).flat_map(|file| Claim::for_game(&file));
        claims.find(|claim| !claim.path().exists()).expect("a folder cannot hold every number")
    }

    /// The file for the game after the one in `last`, which is kept unless nothing happened in it.
    pub(crate) fn file_after(&self, last: &Claim, is_blank: bool, extension: &str) -> Claim {
        let is_spare = is_blank && last.path().starts_with(&self.0);
        if is_spare { last.clone() } else { self.free_file(extension) }
    }

    /// The game with this extension that was saved last.
    pub fn latest(&self, extension: &str) -> Option<PathBuf> {
        let files = self.0.read_dir().ok()?.flatten().map(|entry| entry.path());
        let games = files.filter(|file| file.extension().is_some_and(|found| found == extension));
        games.max_by_key(|file| file.metadata().and_then(|facts| facts.modified()).ok())
    }
}
