//! One round of a run: gathering lessons, and learning them.

use std::time::Instant;

use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use sheshbesh_play::backgammon::Brain;

use super::self_play::SelfPlay;
use super::{Lessons, PRUNER, Run, reading};
use crate::backgammon::brain::{encoding_of, sizes_of};
use crate::backgammon::recipe::{Arithmetic, Labels, Stage};
use crate::net::{Pace, batch_size};
use crate::random::stream;
use crate::recipe::games_left;
use crate::stopwatch::Stopwatch;
use crate::{TrainError, Training};

/// An average of weights reaches back over no more than this share of the games so far, so that it
/// soon forgets how the run began.
const LONGEST_MEMORY: f32 = 0.1;
/// Groups of boards from shards that one thread takes at a time.
const SHARE: usize = 512;

impl Run {
    /// Plays one round of games and learns from it.
    pub fn round(&mut self, teacher: Option<&dyn Brain>) -> Result<(), TrainError> {
        let started = Instant::now();
        let cpu = Stopwatch::start();
        let (stage, through) = self.recipe.stage_at(self.done());
        let stage = stage.clone();
        let left = games_left(stage.games, through);
        let games = if self.recipe.minutes.is_some() { stage.round } else { stage.round.min(left) };
        let lessons = match stage.labels {
            Labels::Shards => self.read(&stage, games)?,
            _ => self.play(&stage, games, teacher)?,
        };
        let pace = Pace {
            rate: stage.rate_at(through),
            decay: stage.decay,
            sparsity: stage.sparsity,
            ranking: stage.ranking,
        };
        let rng = &mut stream(self.recipe.seed, 2 * self.progress.games + 1);
        self.progress.games += games;
        self.teach_main(&stage, games, &lessons, pace, rng);
        self.teach_pruner(&stage, &lessons, pace, rng);

        self.progress.seconds += started.elapsed().as_secs_f64();
        self.progress.cpu_seconds += cpu.elapsed().as_secs_f64();
        // Whole hundredths, so that the bytes of a checkpoint seldom depend on the clock.
        let hours = self.inherited_hours + self.progress.cpu_seconds / 3600.0;
        self.brain.cpu_hours = (100.0 * hours).round() / 100.0;
        if !self.brain.networks_held().chain(&self.latest).all(|net| net.is_sound()) {
            return Err(TrainError::Diverged(self.progress.games));
        }
        if self.exam.is_due(self.done()) {
            self.exam.sit(&self.rounded()?, self.done(), self.progress);
        }
        Ok(())
    }

    /// The boards of about so many games.
    fn read(&mut self, stage: &Stage, games: u64) -> Result<Vec<Lessons>, TrainError> {
        let (shards, order) = self.shards.as_mut().ok_or(TrainError::NoShards)?;
        let [first, end] = [self.progress.games, self.progress.games + games].map(|games| {
            (u128::from(games) * u128::from(shards.files()) / u128::from(shards.games())) as u64
        });
        let groups = shards.read(order, first..end, reading::groups)?.concat();
        let encoding = encoding_of(&self.brain.main);
        let seed = self.recipe.seed ^ self.progress.games;
        let lessons = |(index, groups)| {
            let player = &mut self.brain.networks().main;
            reading::lessons(
                groups,
                encoding,
                player,
                stage.ranked,
                &mut stream(!seed, index as u64),
            )
        };
        Ok(groups.par_chunks(SHARE).enumerate().map(lessons).collect())
    }

    fn play(
        &self,
        stage: &Stage,
        games: u64,
        teacher: Option<&dyn Brain>,
    ) -> Result<Vec<Lessons>, TrainError> {
        let rounded;
        let player: &dyn Brain = match stage.player {
            Arithmetic::Float => &self.brain,
            Arithmetic::Integer => {
                rounded = self.rounded()?;
                &rounded
            }
        };
        let labeller = match stage.labels {
            Labels::Teacher => teacher.ok_or(TrainError::NoTeacher)?,
            _ => player,
        };
        let table = || SelfPlay::new(stage, encoding_of(&self.brain.main), player, labeller);
        let play = |table: &mut SelfPlay, game| table.game(&mut stream(self.recipe.seed, 2 * game));
        let first = self.progress.games;
        Ok((first..first + games).into_par_iter().map_init(table, play).collect())
    }

    fn teach_main(
        &mut self,
        stage: &Stage,
        games: u64,
        lessons: &[Lessons],
        pace: Pace,
        rng: &mut Xoshiro256PlusPlus,
    ) {
        let mut lessons: Vec<_> = lessons.iter().flat_map(|lessons| &lessons.main).collect();
        let size = batch_size(&lessons, stage.batch);
        let steps = stage.passes * lessons.len().div_ceil(size);
        let memory = (stage.average as f32).min(LONGEST_MEMORY * self.progress.games as f32);
        let share = (games as f32 / steps as f32 / memory).min(1.0);
        let mut latest = self.latest.take().unwrap_or_else(|| self.brain.main.clone());
        for pass in 0..stage.passes {
            lessons.shuffle(rng);
            let mut squared_error = 0.0;
            for batch in lessons.chunks(size) {
                self.progress.steps += 1;
                let error = self.learners[0].learn(&mut latest, batch, pace, self.progress.steps);
                squared_error += error * batch.len() as f64 / lessons.len() as f64;
                if stage.average > 0 {
                    self.brain.main.approach(&latest, share);
                }
            }
            if pass == 0 {
                self.progress.error = squared_error.sqrt();
            }
        }
        match stage.average {
            0 => self.brain.main = latest,
            _ => self.latest = Some(latest),
        }
    }

    /// Its lessons cost next to nothing, so each is learned once.
    fn teach_pruner(
        &mut self,
        stage: &Stage,
        lessons: &[Lessons],
        pace: Pace,
        rng: &mut Xoshiro256PlusPlus,
    ) {
        let Some(pruner) = &mut self.brain.pruner else { return };
        let mut lessons: Vec<_> = lessons.iter().flat_map(|lessons| &lessons.pruner).collect();
        lessons.shuffle(rng);
        for batch in lessons.chunks(batch_size(&lessons, stage.batch)) {
            // A pruner of chances has the same shape, and its logits rank plays well enough to start from.
            pruner.encoding = sizes_of(PRUNER);
            self.pruner_steps += 1;
            let pace = Pace { sparsity: 0.0, ..pace };
            self.learners[1].learn(pruner, batch, pace, self.pruner_steps);
        }
    }
}
