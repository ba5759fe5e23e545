//! What is to be labelled, and the writing of one shard of it.

use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::backgammon::MAX_PLY;
use sheshbesh_play::backgammon::IntegerBrain;
use sheshbesh_play::files::FileError;
use sheshbesh_play::internal::DraftFolder;

use super::file::{self, BOARDS, JobMark};
use super::folder::{Shard, read_shard};
use super::{ShardError, labels};
use crate::RecipeError;
use crate::recipe::{from_toml, require};

/// Games that are labelled at a time, which keeps memory flat.
const BATCH: u64 = 256;

/// Who plays the games and labels their boards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Labeller {
    Dummy,
    Lookahead,
    Rollout,
}

/// How to label boards. `docs/many-machines.md` explains each setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct JobRecipe {
    pub(super) seed: u64,
    pub(super) games: u64,
    pub(super) labels: Labeller,
    pub(super) playouts: u32,
    pub(super) ply: u8,
    pub(super) studied: f64,
    pub(super) rivals: usize,
    pub(super) explore: f64,
    pub(super) odd_starts: f64,
}

impl Default for JobRecipe {
    fn default() -> Self {
        Self {
            seed: 1,
            games: 1000,
            labels: Labeller::Lookahead,
            playouts: 30,
            ply: 1,
            studied: 0.5,
            rivals: 2,
            explore: 0.15,
            odd_starts: 0.1,
        }
    }
}

impl JobRecipe {
    /// The job of 2002: every board of 40,000 of the dummy's games, each played out 30 times.
    pub fn classic() -> Self {
        Self { games: 40_000, labels: Labeller::Dummy, ..Self::default() }
    }

    /// Reads a recipe file. Whatever it leaves out has its default.
    pub fn parse(text: &str) -> Result<Self, RecipeError> {
        from_toml::<Self>(text)?.changed(None, None)
    }

    /// The same recipe with another number of games or another seed, where one is given.
    pub fn changed(self, games: Option<u64>, seed: Option<u64>) -> Result<Self, RecipeError> {
        let recipe =
            Self { games: games.unwrap_or(self.games), seed: seed.unwrap_or(self.seed), ..self };
        require([
            ((1..=1_000_000_000_000).contains(&recipe.games), "`games` must be from 1 to 10^12"),
            ((1..=100_000).contains(&recipe.playouts), "`playouts` must be from 1 to 100000"),
            (recipe.ply <= MAX_PLY, "`ply` must be from 0 to 3"),
            ((0.0001..=1.0).contains(&recipe.studied), "`studied` must be from 0.0001 to 1"),
            (recipe.rivals <= 15, "`rivals` must be from 0 to 15"),
            ((0.0..=1.0).contains(&recipe.explore), "`explore` must be from 0 to 1"),
            ((0.0..=1.0).contains(&recipe.odd_starts), "`odd-starts` must be from 0 to 1"),
        ])?;
        Ok(recipe)
    }

    /// The games of all shards together.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Whether a network plays and labels, and not the dummy.
    pub fn needs_weights(&self) -> bool {
        self.labels != Labeller::Dummy
    }
}

/// A recipe with its weights, cut into shards.
pub struct Job<'b> {
    recipe: JobRecipe,
    brain: &'b IntegerBrain,
    mark: JobMark,
}

/// What became of a shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The boards in it.
    pub boards: u64,
    /// Whether it had to be made, and was not there already.
    pub is_new: bool,
}

impl<'b> Job<'b> {
    /// The most shards that a job may have.
    pub const MOST_SHARDS: u32 = 1_000_000;

    /// The weights are integers, so that every machine gives the same labels. The dummy ignores them.
    pub fn new(recipe: JobRecipe, brain: &'b IntegerBrain, shards: u32) -> Self {
        let mut digest = crc32fast::Hasher::new();
        digest.update(&serde_json::to_vec(&recipe).expect("a recipe is plain data"));
        if recipe.needs_weights() {
            digest.update(brain.bytes());
        }
        let shards = shards.clamp(1, Self::MOST_SHARDS);
        let mark = JobMark { fingerprint: digest.finalize(), shards, games: recipe.games };
        Self { recipe, brain, mark }
    }

    /// The numbers of the games in a shard, which is counted from 1.
    pub fn games_of(&self, shard: u32) -> std::ops::Range<u64> {
        let end = |shard: u32| self.mark.games * u64::from(shard) / u64::from(self.mark.shards);
        let shard = shard.clamp(1, self.mark.shards);
        end(shard - 1)..end(shard)
    }

    /// Puts a shard into `folder`, unless it is there and whole. `advance` is told of games done.
    pub fn write(
        &self,
        folder: &Path,
        shard: u32,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<Written, ShardError> {
        let path = folder.join(format!("shard-{shard:04}"));
        let games = self.games_of(shard);
        let found = || match read_shard(&path) {
            Ok(Shard { job, number, boards, .. }) if (job, number) == (self.mark, shard) => {
                Ok(Some(Written { boards, is_new: false }))
            }
            Ok(Shard { job, .. }) if job != self.mark => Err(ShardError::OtherJob(path.clone())),
            Err(newer @ ShardError::Newer(_)) => Err(newer),
            _ => Ok(None),
        };
        if let Some(written) = found()? {
            advance(games.end - games.start);
            return Ok(written);
        }
        self.check_neighbour(folder)?;
        let made = self.draft(&path, shard, advance);
        // Another worker may have been given the same shard, and finished first.
        if let Some(written) = found()? {
            return Ok(written);
        }
        let (draft, boards) = made?;
        remove_boards(&path).map_err(FileError::on("replace", &path))?;
        match draft.finish() {
            Ok(()) => Ok(Written { boards, is_new: true }),
            Err(fault) => found()?.ok_or(fault.into()),
        }
    }

    /// The first shard that a folder holds says whose folder it is.
    fn check_neighbour(&self, folder: &Path) -> Result<(), ShardError> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let shards =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("shard-"));
        let Some(first) = shards.map(|entry| entry.path()).min() else { return Ok(()) };
        match file::BoardFile::read(&first.join(file::name(1))) {
            Ok(boards) if boards.header.job != self.mark => Err(ShardError::OtherJob(first)),
            _ => Ok(()),
        }
    }

    fn draft(
        &self,
        path: &Path,
        shard: u32,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<(DraftFolder, u64), FileError> {
        let draft = DraftFolder::new(path)?;
        let games = self.games_of(shard);
        let mut waiting = Vec::new();
        let mut files = 0;
        let mut total = 0;
        let mut save = |boards: &[_], is_last| {
            files += 1;
            total += boards.len() as u64;
            draft.add(&file::name(files), &file::write(self.mark, [shard, files], is_last, boards))
        };
        for first in games.clone().step_by(BATCH as usize) {
            let batch = (first..games.end.min(first + BATCH)).into_par_iter();
            let label = |game| labels::game(&self.recipe, self.brain, game);
            waiting.par_extend(batch.map(label).inspect(|_| advance(1)).flatten_iter());
            while waiting.len() > BOARDS {
                save(&waiting[..BOARDS], false)?;
                waiting.drain(..BOARDS);
            }
        }
        save(&waiting, true)?;
        Ok((draft, total))
    }
}

/// Clears away a damaged shard. If anything else lies in its folder, that stays, and this fails.
fn remove_boards(folder: &Path) -> std::io::Result<()> {
    let Ok(entries) = folder.read_dir() else { return Ok(()) };
    for entry in entries {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == file::EXTENSION) {
            std::fs::remove_file(path)?;
        }
    }
    std::fs::remove_dir(folder)
}
