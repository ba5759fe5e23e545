//! The second program: passes over the boards, leaving snapshots for the tester.
//!
//! A snapshot is both networks as text, in a folder named by the files learned. The latest is all that
//! a stopped run needs.

use std::path::{Path, PathBuf};

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::internal::backgammon::classic::Inputs;
use sheshbesh_play::files;
use sheshbesh_play::files::{Claim, FileError};
use sheshbesh_play::internal::DraftFolder;

use super::network::{LARGEST_WEIGHT, Network};
use super::text::NAMES;
use super::{ClassicBrain, ClassicError};
use crate::backgammon::shards::{Board, Order, Shards};
use crate::random::stream;

/// Files whose boards are shuffled together.
const WINDOW: u64 = 32;
const VERSION: u32 = 1;

/// How long and how fast to learn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Schedule {
    /// Times that every board is learned.
    pub passes: u32,
    /// The learning rate.
    pub rate: f32,
    /// Fixes the first weights and the order of the boards.
    pub seed: u64,
}

impl Default for Schedule {
    /// The original's.
    fn default() -> Self {
        Self { passes: 160, rate: 0.2, seed: 1 }
    }
}

/// What `run.json` says, so that a run is not resumed with anything else.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    version: u32,
    job: u32,
    pub(super) games: u64,
    pub(super) files: u64,
    #[serde(flatten)]
    schedule: Schedule,
}

impl Terms {
    pub(super) fn read(folder: &Path) -> Result<Self, ClassicError> {
        let path = folder.join("run.json");
        let terms = serde_json::from_str::<Self>(&files::read_text(&path)?)
            .map_err(|fault| fault.to_string());
        let known = terms.and_then(|terms| match terms.version {
            ..=VERSION if terms.files > 0 => Ok(terms),
            _ => Err("it is damaged, or from a later release".into()),
        });
        known.map_err(|fault| ClassicError::Unreadable(path, fault))
    }
}

/// Each snapshot in a run's folder, with the files that had been learned, oldest first.
pub(super) fn snapshots(folder: &Path) -> Vec<(u64, PathBuf)> {
    let entries = folder.join("snapshots").read_dir().into_iter().flatten().flatten();
    let mut found: Vec<_> = entries
        .filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path())))
        .collect();
    found.sort();
    found
}

/// A run in progress.
pub struct ClassicRun<'s> {
    shards: &'s Shards,
    order: Order,
    folder: PathBuf,
    schedule: Schedule,
    brain: ClassicBrain,
    /// Files learned, over all passes.
    learned: u64,
    error: f64,
    _terms: Claim,
}

impl<'s> ClassicRun<'s> {
    /// Starts a run in `folder`, or takes up the one that is there.
    pub fn open(
        shards: &'s Shards,
        folder: &Path,
        schedule: Schedule,
    ) -> Result<Self, ClassicError> {
        let job = shards.fingerprint();
        let games = shards.games();
        let files = shards.files();
        let terms = Terms { version: VERSION, job, games, files, schedule };
        let file = folder.join("run.json");
        let claim = Claim::new(&file)?;
        if file.exists() && Terms::read(folder)? != terms
            || !file.exists() && NAMES.iter().any(|name| folder.join(name).exists())
        {
            return Err(ClassicError::OtherRun(folder.to_owned()));
        }
        claim.save(serde_json::to_vec_pretty(&terms).expect("they are plain data"))?;
        let (learned, brain) = match snapshots(folder).pop() {
            Some((learned, path)) => (learned, ClassicBrain::read(&path)?),
            None => {
                let rng = &mut stream(schedule.seed, u64::MAX);
                (0, ClassicBrain(Box::new([Network::random(rng), Network::random(rng)])))
            }
        };
        let order = Order::new(schedule.seed);
        let folder = folder.to_owned();
        Ok(Self { shards, order, folder, schedule, brain, learned, error: 0.0, _terms: claim })
    }

    fn end(&self) -> u64 {
        u64::from(self.schedule.passes) * self.shards.files()
    }

    /// The share of the run that is done, from 0 to 1.
    pub fn done(&self) -> f64 {
        (self.learned as f64 / self.end().max(1) as f64).min(1.0)
    }

    /// The root-mean-square difference between output and label, on the way to the last snapshot.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// Learns as far as the next snapshot, and saves that. They come often at first, when most
    /// changes. `advance` is told the share of the run that is done.
    pub fn go_on(&mut self, advance: &dyn Fn(f64)) -> Result<(), ClassicError> {
        let stride = (self.learned / 3).min(self.end() / 40).max(1);
        let goal = (self.learned + stride).min(self.end());
        let mut squares = 0.0;
        let mut boards = 0;
        while self.learned < goal {
            let end = goal.min(self.learned + WINDOW);
            let (window_squares, window_boards) = self.learn(end)?;
            squares += window_squares;
            boards += window_boards;
            self.learned = end;
            advance(self.done());
        }
        self.error = (squares / boards.max(1) as f64).sqrt();
        if !self
            .brain
            .0
            .iter()
            .flat_map(Network::weights)
            .all(|weight| weight.abs() <= LARGEST_WEIGHT)
        {
            return Err(ClassicError::Diverged);
        }
        let draft = DraftFolder::new(&self.folder.join(format!("snapshots/{:010}", self.learned)))?;
        self.brain.write(|name, text| draft.add(name, text))?;
        Ok(draft.finish()?)
    }

    /// Writes the networks as they are now into the run's folder, and returns them.
    pub fn finish(self) -> Result<ClassicBrain, FileError> {
        self.brain.write(|name, text| files::save(&self.folder.join(name), text))?;
        Ok(self.brain)
    }

    /// Learns the files up to `end`, and returns the sum of squared errors and the boards.
    fn learn(&mut self, end: u64) -> Result<(f64, usize), ClassicError> {
        let sort = |boards: &[Board]| {
            let mut kinds = [Vec::with_capacity(boards.len()), Vec::with_capacity(boards.len())];
            for board in boards {
                // White has just moved, and the stored chances are those of the player on roll.
                kinds[usize::from(board.is_race())]
                    .push((Inputs::of(&board.checkers), 1.0 - board.chances()[0]));
            }
            kinds
        };
        let files = self.shards.read(&mut self.order, self.learned..end, sort)?;
        let Schedule { rate, seed, .. } = self.schedule;
        let learn = |kind: usize, network: &mut Network| {
            let mut boards: Vec<_> = files.iter().flat_map(|kinds| &kinds[kind]).collect();
            boards.shuffle(&mut stream(seed, 2 * end + kind as u64));
            let squares = boards
                .iter()
                .map(|(inputs, label)| f64::from(network.learn(inputs.on(), *label, rate)));
            (squares.sum::<f64>(), boards.len())
        };
        let [contact, race] = &mut *self.brain.0;
        let (contact, race) = rayon::join(|| learn(0, contact), || learn(1, race));
        Ok((contact.0 + race.0, contact.1 + race.1))
    }
}
