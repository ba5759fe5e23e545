//! Adding to the history from the table.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::formats::MatchFile;
use sheshbesh_play::backgammon::game::Seat;
use sheshbesh_play::internal::backgammon::match_files;
use sheshbesh_play::internal::desk::JudgedMatch;
use sheshbesh_store::internal::history::{Added, Entry, History, Imported, today};

use crate::words::{say, t};

/// The names that are offered to choose one's own from.
const NAMES: usize = 8;

/// A name that may be the player's.
pub struct Candidate {
    pub name: String,
    /// In how many of the files it plays.
    pub matches: usize,
    pub is_own: bool,
}

pub fn add(
    history: &mut History,
    judged: &JudgedMatch,
    seat: Seat,
    earlier: Option<i64>,
) -> Result<Added> {
    let day = judged.date.clone().unwrap_or_else(today);
    Ok(history
        .add(&Entry { record: &judged.record, analysis: &judged.analysis, seat, day }, earlier)?)
}

/// The names in some files: the `known` ones first, and then the most frequent.
pub fn players(paths: &[PathBuf], known: &[String]) -> Result<Vec<Candidate>> {
    let mut counts = BTreeMap::<String, usize>::new();
    let files = match_files(paths).into_iter().flatten().flat_map(|file| MatchFile::open(&file));
    for name in files.flat_map(|file| file.record.names().clone()) {
        *counts.entry(name).or_default() += 1;
    }
    ensure!(!counts.is_empty(), t("no-match-that-can-be"));
    let candidate = |(name, matches)| Candidate { is_own: known.contains(&name), name, matches };
    let mut players: Vec<Candidate> = counts.into_iter().map(candidate).collect();
    players.sort_by_key(|player| Reverse((player.is_own, player.matches)));
    players.truncate(NAMES);
    if let [first, second, ..] = &mut players[..] {
        first.is_own |= first.matches > second.matches;
    }
    Ok(players)
}

/// The state of adding files, of which there is one lot at a time.
#[derive(Default)]
pub struct Adding {
    /// How many are done, and how many there are.
    progress: Mutex<Option<[usize; 2]>>,
    is_stopped: AtomicBool,
}

impl Adding {
    pub fn progress(&self) -> Option<[usize; 2]> {
        *self.progress.lock()
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Returns a heading, and a line for whatever was wrong.
    pub fn run(
        &self,
        history: &mut History,
        paths: &[PathBuf],
        names: &[String],
        brain: &dyn Brain,
        refresh: &(dyn Fn() + Sync),
    ) -> Result<(String, Vec<String>)> {
        let files = match_files(paths);
        self.begin(files.len())?;
        let lines = Mutex::new(Vec::new());
        let tally = history.import(files, names, brain, &|imported| {
            match imported {
                Imported::Added(skipped) => lines.lock().extend(skipped),
                Imported::Known => {}
                Imported::Failed(fault) => lines.lock().push(say!("left-out", fault = fault)),
            }
            self.progress.lock().iter_mut().for_each(|[done, _]| *done += 1);
            refresh();
            !self.is_stopped.load(Ordering::Relaxed)
        });
        *self.progress.lock() = None;
        let tally = tally?;
        let mut lines = lines.into_inner();
        if tally.known > 0 {
            lines.insert(0, say!("in-your-history-already", count = tally.known));
        }
        Ok((say!("added-matches", count = tally.added), lines))
    }

    fn begin(&self, files: usize) -> Result<()> {
        let mut progress = self.progress.lock();
        ensure!(progress.is_none(), t("other-files-are-still-being"));
        *progress = Some([0, files]);
        self.is_stopped.store(false, Ordering::Relaxed);
        Ok(())
    }
}

/// When a problem comes back.
pub fn in_words(wait: Duration) -> String {
    let minutes = wait.as_secs().div_ceil(60);
    match minutes / (24 * 60) {
        0 => say!("back-in-minutes", minutes = minutes),
        days => say!("back-in-days", days = days),
    }
}
