//! A training run: rounds of self-play, each learned from and then thrown away.

use std::marker::PhantomData;
use std::time::Instant;

use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sheshbesh_play::strategy::{Engine, Game, Limit, Network};

use super::curve::{Rating, rate};
use super::{FloatNetwork, Recipe, self_play};
use crate::checkpoint::{CheckpointError, Tensors, malformed};
use crate::driver::provenance::{Provenance, Traced};
use crate::net::{FloatNet, Learner, Pace, batch_size};
use crate::random::stream;
use crate::recipe::{games_left, rate_at, stage_at};
use crate::stopwatch::Stopwatch;
use crate::{Progress, RecipeError, TrainError, Training};

/// The shares of a run after which the network is kept, for the learning curve.
const MILESTONES: [f64; 9] = [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9];

#[derive(Serialize, Deserialize)]
struct Notes {
    recipe: Recipe,
    progress: Progress,
    milestones: Vec<Progress>,
    provenance: Option<Provenance>,
}

/// A run in progress. It uses the threads of the current rayon pool.
pub struct Run<G> {
    recipe: Recipe,
    progress: Progress,
    network: FloatNetwork<G>,
    learner: Learner,
    milestones: Vec<(Progress, FloatNetwork<G>)>,
    provenance: Option<Provenance>,
}

impl<G: Game> Run<G> {
    /// Starts from a trained network, which grows to the recipe's layers and to all of the game's
    /// inputs, or else from random weights.
    pub fn new(recipe: Recipe, from: Option<FloatNetwork<G>>) -> Result<Self, TrainError> {
        let random = || {
            FloatNet::random(G::ENCODING, (&recipe.layers, 1), &mut stream(recipe.seed, u64::MAX))
        };
        let mut network = from.unwrap_or_else(|| FloatNetwork(random(), PhantomData));
        if !network.0.can_grow_to(&recipe.layers, 1) {
            return Err(TrainError::OtherShape(format!("the layers {:?}", network.0.widths())));
        }
        network.0.see_more(G::ENCODING);
        network.0.grow(&recipe.layers, 1, &mut stream(recipe.seed, u64::MAX));
        Ok(Self::with(recipe, network))
    }

    fn with(recipe: Recipe, network: FloatNetwork<G>) -> Self {
        let learner = Learner::new(&network.0);
        let progress = Progress::default();
        Self { recipe, progress, network, learner, milestones: Vec::new(), provenance: None }
    }

    fn rounded(&self, network: &FloatNetwork<G>) -> Result<Network<G>, TrainError> {
        let rounded = network.0.is_sound().then(|| Network::new(&network.quantize()).ok());
        rounded.flatten().ok_or(TrainError::Diverged(self.progress.games))
    }

    /// The learning curve: the network of each milestone plays so many games against the latest.
    pub fn curve(&self, games: usize) -> Result<Vec<Rating>, TrainError> {
        let mut earlier = self.selves()?;
        let latest = earlier.pop().expect("the last is the network itself");
        Ok(rate(earlier, latest, games))
    }

    /// The network at each milestone, and as it is now.
    pub(crate) fn selves(&self) -> Result<Vec<(Progress, Network<G>)>, TrainError> {
        let earlier = self.milestones.iter().map(|(progress, network)| (*progress, network));
        let all = earlier.chain([(self.progress, &self.network)]);
        all.map(|(progress, network)| Ok((progress, self.rounded(network)?))).collect()
    }

    pub(crate) fn network(&self) -> &FloatNetwork<G> {
        &self.network
    }

    /// Lengthens the last stage, so that the whole run is twice as long.
    pub(crate) fn double(&mut self) -> Result<(), RecipeError> {
        let mut longer = self.recipe.clone();
        longer.minutes = longer.minutes.map(|minutes| 2.0 * minutes);
        longer.stages.last_mut().expect("a recipe has a stage").games += self.recipe.games();
        self.recipe = longer.checked()?;
        Ok(())
    }

    /// Plays one round of games and learns from it.
    pub fn round(&mut self) -> Result<(), TrainError> {
        let started = Instant::now();
        let cpu = Stopwatch::start();
        let first = self.progress.games;
        let (stage, through) = stage_at(&self.recipe.stages, |stage| stage.games, self.done());
        let left = games_left(stage.games, through);
        let games = if self.recipe.minutes.is_some() { stage.round } else { stage.round.min(left) };
        let network = self.rounded(&self.network)?;
        let seed = self.recipe.seed;
        let inputs = self.network.0.encoding.inputs;
        let engine = || Engine::new(network.clone(), Limit::nodes(stage.nodes));
        let play = |engine: &mut Engine<G>, game| {
            self_play::game(engine, stage, inputs, &mut stream(seed, 2 * game))
        };
        let examples: Vec<_> =
            (first..first + games).into_par_iter().map_init(engine, play).flatten_iter().collect();

        let rate = rate_at(stage.rate, through);
        let pace = Pace { rate, decay: stage.decay, sparsity: stage.sparsity, ranking: 0.0 };
        let mut order: Vec<_> = examples.iter().collect();
        let rng = &mut stream(seed, 2 * first + 1);
        let size = batch_size(&order, stage.batch);
        let mut squared_error = 0.0;
        for pass in 0..stage.passes {
            order.shuffle(rng);
            for batch in order.chunks(size) {
                self.progress.steps += 1;
                let error =
                    self.learner.learn(&mut self.network.0, batch, pace, self.progress.steps);
                squared_error +=
                    if pass == 0 { error * batch.len() as f64 / order.len() as f64 } else { 0.0 };
            }
        }
        self.progress.error = squared_error.sqrt();
        self.progress.games += games;
        self.progress.seconds += started.elapsed().as_secs_f64();
        self.progress.cpu_seconds += cpu.elapsed().as_secs_f64();
        if MILESTONES
            .get(self.milestones.len())
            .is_some_and(|&share| (share..1.0).contains(&self.done()))
        {
            self.milestones.push((self.progress, self.network.clone()));
        }
        self.rounded(&self.network).map(drop)
    }
}

impl<G: Game> Training for Run<G> {
    type Recipe = Recipe;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        let (network, mut tensors, Notes { recipe, progress, milestones, provenance }) =
            FloatNetwork::read(state)?;
        let mut run = Self {
            progress,
            provenance,
            ..Self::with(recipe.checked().map_err(malformed)?, network)
        };
        run.learner.state("main").try_for_each(|(name, matrix)| tensors.fill(&name, matrix))?;
        for (number, progress) in milestones.into_iter().enumerate() {
            let net = tensors.take_net(
                &format!("milestone-{number}"),
                Some(run.network.0.encoding),
                1,
            )?;
            run.milestones.push((progress, FloatNetwork(net, PhantomData)));
        }
        Ok(run)
    }

    fn state(&mut self) -> Vec<u8> {
        let mut tensors = Tensors::default();
        self.learner.state("main").for_each(|(name, matrix)| tensors.put(name, matrix));
        for (number, (_, network)) in self.milestones.iter().enumerate() {
            tensors.put_net(&format!("milestone-{number}"), &network.0);
        }
        let milestones = self.milestones.iter().map(|(progress, _)| *progress).collect();
        self.network.write(
            tensors,
            Notes {
                recipe: self.recipe.clone(),
                progress: self.progress,
                milestones,
                provenance: self.provenance,
            },
        )
    }

    fn checkpoint(&self) -> Vec<u8> {
        let notes = serde_json::json!({ "recipe": self.recipe, "games": self.progress.games });
        self.network.write(Tensors::default(), notes)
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

impl<G: Game> Traced for Run<G> {
    fn provenance(&mut self) -> &mut Option<Provenance> {
        &mut self.provenance
    }
}
