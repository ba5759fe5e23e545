//! Adding many files, on the threads of the rayon pool.

use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use rayon::prelude::*;
use serde::Serialize;
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::formats::MatchFile;
use sheshbesh_play::backgammon::game::{Record, Seat};
use sheshbesh_play::files::FileError;

use super::entry::{day_of_file, trace};
use super::{Added, Entry, History};
use crate::DatabaseError;

/// Why one file was not added.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum ImportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} holds no move to judge", .0.display())]
    NoMoves(PathBuf),
    #[error("{} is between {:?} and {:?}: say which of them you are", .0.display(), .1[0], .1[1])]
    Player(PathBuf, [String; 2]),
}

/// What became of one file.
#[derive(Debug)]
pub enum Imported {
    /// With what was skipped in it, each as a sentence that names the file.
    Added(Vec<String>),
    /// Its match was there already.
    Known,
    /// It is left out.
    Failed(ImportError),
}

/// What became of all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Matches that are new.
    pub added: usize,
    /// Matches that were there already.
    pub known: usize,
    /// Files that are left out.
    pub failed: usize,
}

impl History {
    /// Adds each file for whichever of its players has one of these `names`, in any letter case.
    /// With none, the names in the history serve. `tell` hears of each file, and says whether to go
    /// on. Every match is stored as soon as it is judged.
    ///
    /// # Errors
    /// If the history cannot be read or written. A bad file is no error.
    pub fn import(
        &mut self,
        files: Vec<Result<PathBuf, FileError>>,
        names: &[String],
        brain: &dyn Brain,
        tell: &(dyn Fn(Imported) -> bool + Sync),
    ) -> Result<Tally, DatabaseError> {
        let names = if names.is_empty() { &self.names()? } else { names };
        let importer = Importer { history: Mutex::new(self), names, brain };
        let tally = Mutex::new(Tally::default());
        let results = files.into_par_iter().map(|file| {
            let imported = match file {
                Ok(file) => importer.import(&file)?,
                Err(fault) => Imported::Failed(fault.into()),
            };
            match imported {
                Imported::Added(_) => tally.lock().added += 1,
                Imported::Known => tally.lock().known += 1,
                Imported::Failed(_) => tally.lock().failed += 1,
            }
            Ok(tell(imported))
        });
        let stop =
            results.find_any(|go_on: &Result<bool, DatabaseError>| !matches!(go_on, Ok(true)));
        stop.transpose()?;
        Ok(tally.into_inner())
    }
}

struct Importer<'a> {
    history: Mutex<&'a mut History>,
    names: &'a [String],
    brain: &'a dyn Brain,
}

impl Importer<'_> {
    fn import(&self, path: &Path) -> Result<Imported, DatabaseError> {
        let file = match MatchFile::open(path) {
            Ok(file) => file,
            Err(fault) => return Ok(Imported::Failed(fault.into())),
        };
        let record = &file.record;
        if file.position().is_some() || trace(record).is_empty() {
            return Ok(Imported::Failed(ImportError::NoMoves(path.into())));
        } else if self.history.lock().has(record)? {
            return Ok(Imported::Known);
        }
        let Some(seat) = self.seat_in(record) else {
            return Ok(Imported::Failed(ImportError::Player(path.into(), record.names().clone())));
        };
        let analysis = &Entry::analyze(record, seat, self.brain, &|| true);
        let day = file.date.clone().unwrap_or_else(|| day_of_file(path));
        let added = self.history.lock().add(&Entry { record, analysis, seat, day }, None)?;
        let skipped = file.skipped.iter().map(|skipped| format!("{}: {skipped}", path.display()));
        Ok(if added == Added::Known { Imported::Known } else { Imported::Added(skipped.collect()) })
    }

    /// It is `None` unless exactly one of the players has one of the names.
    fn seat_in(&self, record: &Record) -> Option<Seat> {
        let is_named = |player: &String| {
            self.names.iter().any(|name| name.trim().to_lowercase() == player.to_lowercase())
        };
        match record.names().each_ref().map(is_named) {
            [true, false] => Some(Seat::First),
            [false, true] => Some(Seat::Second),
            _ => None,
        }
    }
}
