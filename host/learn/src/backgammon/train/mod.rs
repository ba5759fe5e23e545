//! A training run: rounds of self-play, each learned from and then thrown away.

mod self_play;

use std::time::Instant;

use cpu_time::ProcessTime;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::backgammon::inputs::Encoding;
use sheshbesh_play::backgammon::{Brain, Depth, IntegerBrain};

use crate::backgammon::FloatBrain;
use crate::backgammon::brain::{OUTPUTS, sizes_of};
use crate::backgammon::curve::{Curve, CurvePoint};
use crate::backgammon::example::Example;
use crate::backgammon::recipe::{Arithmetic, Labels, Recipe, Stage};
use crate::backgammon::shards::{Board, Order, Shards};
use crate::checkpoint::{CheckpointError, Tensors};
use crate::net::{FloatNet, Learner, Pace};
use crate::random::stream;
use crate::{Progress, TrainError, Training};
use self_play::SelfPlay;
pub(crate) use self_play::{MOST_TURNS, odd_start};

#[derive(Serialize, Deserialize)]
struct Notes {
    recipe: Recipe,
    progress: Progress,
    curve: Curve,
}

/// A run in progress. It uses the threads of the current rayon pool.
pub struct Run {
    recipe: Recipe,
    progress: Progress,
    curve: Curve,
    brain: FloatBrain,
    learners: [Learner; 2],
    shards: Option<(Shards, Order)>,
}

impl Run {
    /// Starts from random weights.
    pub fn new(recipe: Recipe) -> Self {
        let rng = &mut stream(recipe.seed, u64::MAX);
        let main = FloatNet::random(sizes_of(Encoding::Tactical), (&recipe.layers, OUTPUTS), rng);
        let pruner = FloatNet::random(sizes_of(Encoding::Board), (&recipe.pruner, OUTPUTS), rng);
        Self::with(recipe, FloatBrain { main, pruner })
    }

    /// Starts from a trained network.
    pub fn continuing(recipe: Recipe, brain: FloatBrain) -> Result<Self, TrainError> {
        let (layers, pruner) = (brain.main.widths(), brain.pruner.widths());
        if layers != recipe.layers || pruner != recipe.pruner {
            return Err(TrainError::OtherShape(format!(
                "the layers {layers:?} and the pruner {pruner:?}"
            )));
        }
        Ok(Self::with(recipe, brain))
    }

    fn with(recipe: Recipe, brain: FloatBrain) -> Self {
        let learners = [Learner::new(&brain.main), Learner::new(&brain.pruner)];
        let (progress, curve) = (Progress::default(), Curve::default());
        Self { recipe, progress, curve, brain, learners, shards: None }
    }

    /// Keeps a learning curve, on positions from the games of `setter`. They are never learned from.
    #[must_use]
    pub fn with_exam(self, setter: &dyn Brain) -> Self {
        Self { curve: Curve::new(setter), ..self }
    }

    /// Gives it the boards for the stages that learn from shards.
    #[must_use]
    pub fn with_shards(self, shards: Shards) -> Self {
        Self { shards: Some((shards, Order::new(self.recipe.seed))), ..self }
    }

    /// The learning curve so far, as `judge` sees it.
    pub fn curve(&self, judge: &dyn Brain, depth: Depth) -> Vec<CurvePoint> {
        self.curve.mark(judge, depth)
    }

    fn optimizer_state(&mut self) -> impl Iterator<Item = (String, &mut faer::Mat<f32>)> {
        let [main, pruner] = &mut self.learners;
        main.state("main").chain(pruner.state("pruner"))
    }

    /// The networks as they are now.
    pub fn brain(&self) -> &FloatBrain {
        &self.brain
    }

    /// Plays one round of games and learns from it.
    pub fn round(&mut self, teacher: Option<&dyn Brain>) -> Result<(), TrainError> {
        let (started, cpu) = (Instant::now(), ProcessTime::now());
        let (stage, through) = self.recipe.stage_at(self.done());
        let stage = stage.clone();
        let left = ((1.0 - through) * stage.games as f64).round() as u64;
        let games = if self.recipe.minutes.is_some() { stage.round } else { stage.round.min(left) };
        let groups = match stage.labels {
            Labels::Shards => self.read(games)?,
            _ => self.play(&stage, games, teacher)?,
        };
        let rate = stage.rate[0] + (stage.rate[1] - stage.rate[0]) * through as f32;
        self.learn(&stage, groups.iter().map(Vec::as_slice).collect(), rate);

        let seconds = started.elapsed().as_secs_f64();
        self.progress.games += games;
        self.progress.seconds += seconds;
        self.progress.cpu_seconds += cpu.elapsed().as_secs_f64();
        let Progress { games, cpu_seconds, .. } = self.progress;
        if !self.brain.main.is_sound() || !self.brain.pruner.is_sound() {
            return Err(TrainError::Diverged(games));
        }
        if self.curve.is_due(self.done()) {
            self.curve.sit(&self.rounded()?, self.done(), games, cpu_seconds);
        }
        Ok(())
    }

    fn rounded(&self) -> Result<IntegerBrain, TrainError> {
        IntegerBrain::new(&crate::backgammon::quantize(&self.brain))
            .map_err(|_| TrainError::Diverged(self.progress.games))
    }

    /// The boards of about so many games.
    fn read(&mut self, games: u64) -> Result<Vec<Vec<Example>>, TrainError> {
        let (shards, order) = self.shards.as_mut().ok_or(TrainError::NoShards)?;
        let [first, end] = [self.progress.games, self.progress.games + games].map(|games| {
            (u128::from(games) * u128::from(shards.files()) / u128::from(shards.games())) as u64
        });
        let example = |board: &Board| Some(Example::new(&board.position()?, board.chances()));
        let groups = |boards: &[Board]| -> Vec<Vec<Example>> {
            // No recipe has more than 15 rivals, and a file that claims more is not believed.
            let rivals =
                boards.chunk_by(|_, next| next.is_rival()).flat_map(|group| group.chunks(16));
            rivals.filter_map(|group| group.iter().map(example).collect()).collect()
        };
        Ok(shards.read(order, first..end, groups)?.into_iter().flatten().collect())
    }

    fn play(
        &self,
        stage: &Stage,
        games: u64,
        teacher: Option<&dyn Brain>,
    ) -> Result<Vec<Vec<Example>>, TrainError> {
        if stage.labels == Labels::Teacher && teacher.is_none() {
            return Err(TrainError::NoTeacher);
        }
        let first = self.progress.games;
        let rounded;
        let player: &dyn Brain = match stage.player {
            Arithmetic::Float => &self.brain,
            Arithmetic::Integer => {
                rounded = self.rounded()?;
                &rounded
            }
        };
        let table = || SelfPlay {
            stage,
            networks: player.networks(),
            teacher: teacher.map(|teacher| teacher.networks().main),
        };
        let play = |table: &mut SelfPlay, game| table.game(&mut stream(self.recipe.seed, 2 * game));
        Ok((first..first + games).into_par_iter().map_init(table, play).flatten_iter().collect())
    }

    fn learn(&mut self, stage: &Stage, mut groups: Vec<&[Example]>, rate: f32) {
        let rng = &mut stream(self.recipe.seed, 2 * self.progress.games + 1);
        let examples: usize = groups.iter().map(|group| group.len()).sum();
        // Equal batches, so that none is a small and noisy remainder.
        let size = groups.len().div_ceil((examples / stage.batch).max(1)).max(1);
        let pace =
            Pace { rate, decay: stage.decay, sparsity: stage.sparsity, ranking: stage.ranking };
        for pass in 0..stage.passes {
            groups.shuffle(rng);
            let mut squared_error = 0.0;
            for batch in groups.chunks(size) {
                self.progress.steps += 1;
                let step = self.progress.steps;
                let (FloatBrain { main, pruner }, [learner, helper]) =
                    (&mut self.brain, &mut self.learners);
                let (error, _) = rayon::join(
                    || learner.learn(main, batch, pace, step),
                    || helper.learn(pruner, batch, pace, step),
                );
                squared_error += error * batch.len() as f64 / groups.len() as f64;
            }
            if pass == 0 {
                self.progress.error = squared_error.sqrt();
            }
        }
    }
}

impl Training for Run {
    type Recipe = Recipe;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        let (brain, mut tensors, Notes { recipe, progress, curve }) = FloatBrain::read(state)?;
        let recipe =
            recipe.checked().map_err(|fault| CheckpointError::Malformed(fault.to_string()))?;
        let mut run = Self { progress, curve, ..Self::with(recipe, brain) };
        run.optimizer_state().try_for_each(|(name, matrix)| tensors.fill(&name, matrix))?;
        Ok(run)
    }

    fn state(&mut self) -> Vec<u8> {
        let mut tensors = Tensors::default();
        self.optimizer_state().for_each(|(name, matrix)| tensors.put(name, matrix));
        let notes = Notes {
            recipe: self.recipe.clone(),
            progress: self.progress,
            curve: self.curve.clone(),
        };
        self.brain.write(tensors, notes)
    }

    fn checkpoint(&self) -> Vec<u8> {
        let notes = serde_json::json!({ "recipe": self.recipe, "games": self.progress.games });
        self.brain.write(Tensors::default(), notes)
    }

    fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    fn progress(&self) -> Progress {
        self.progress
    }

    fn done(&self) -> f64 {
        self.progress.share_of(self.recipe.minutes, self.recipe.games())
    }
}
