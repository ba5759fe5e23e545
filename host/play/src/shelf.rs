//! The folder in which games are saved unless the player names a file.

use std::path::PathBuf;

/// A folder of saved games. It need not exist yet.
#[derive(Clone, Debug)]
pub struct Shelf(pub PathBuf);

impl Shelf {
    /// A name that no game on the shelf has.
    pub fn free_file(&self, extension: &str) -> PathBuf {
        let mut files = (1u64..).map(|number| self.0.join(format!("game-{number}.{extension}")));
        files.find(|file| !file.exists()).expect("a folder cannot hold every number")
    }

    /// The game with this extension that was saved last.
    pub fn latest(&self, extension: &str) -> Option<PathBuf> {
        let files = self.0.read_dir().ok()?.flatten().map(|entry| entry.path());
        let games = files.filter(|file| file.extension().is_some_and(|found| found == extension));
        games.max_by_key(|file| file.metadata().and_then(|facts| facts.modified()).ok())
    }
}
