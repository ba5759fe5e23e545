//! A training run: rounds of self-play, each learned from and then thrown away.

mod length;
mod reading;
mod round;
mod self_play;
mod starts;
mod state;

use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::internal::backgammon::inputs::Encoding;
use sheshbesh_play::backgammon::{Brain, Depth, IntegerBrain};

use crate::backgammon::FloatBrain;
use crate::backgammon::brain::sizes_of;
use crate::backgammon::curve::{CurvePoint, Exam, Examiner, Marks};
use crate::backgammon::lessons::{Ranking, Rivals};
use crate::backgammon::recipe::Recipe;
use crate::backgammon::shards::{Order, Shards};
use crate::driver::provenance::Provenance;
use crate::net::{FloatNet, Learner};
use crate::random::stream;
use crate::{Progress, TrainError, Training};
pub(crate) use self_play::MOST_TURNS;
pub(crate) use starts::odd_start;

/// The kinds of network that training makes.
pub(super) const MAIN: Encoding = Encoding::Cubeful;
pub(super) const PRUNER: Encoding = Encoding::Ranking;

/// What some games teach each network.
#[derive(Default)]
struct Lessons {
    main: Vec<Rivals>,
    pruner: Vec<Ranking>,
}

/// A run in progress. It uses the threads of the current rayon pool.
pub struct Run {
    recipe: Recipe,
    progress: Progress,
    exam: Exam,
    brain: FloatBrain,
    /// The weights that the optimizer moves, in a stage whose main network is their average.
    latest: Option<FloatNet>,
    /// The main network's, and then the pruner's if there is one.
    learners: Vec<Learner>,
    pruner_steps: u64,
    /// The CPU-hours of the network that it started from.
    inherited_hours: f64,
    is_branch: bool,
    provenance: Option<Provenance>,
    shards: Option<(Shards, Order)>,
}

fn random_pruner(recipe: &Recipe, rng: &mut Xoshiro256PlusPlus) -> Option<FloatNet> {
    let random = || FloatNet::random(sizes_of(PRUNER), (&recipe.pruner, PRUNER.outputs()), rng);
    (!recipe.pruner.is_empty()).then(random)
}

impl Run {
    /// Starts from random weights.
    pub fn new(recipe: Recipe) -> Self {
        let rng = &mut stream(recipe.seed, u64::MAX);
        let mut main = FloatNet::random(sizes_of(MAIN), (&recipe.layers, PRUNER.outputs()), rng);
        // Cube efficiencies start at their usual value, and stay there if nothing teaches them.
        main.grow(&recipe.layers, MAIN.outputs(), rng);
        let pruner = random_pruner(&recipe, rng);
        Self::with(recipe, FloatBrain { main, pruner, cpu_hours: 0.0 })
    }

    /// Starts from a trained network, which must have the recipe's layers.
    pub fn continuing(recipe: Recipe, brain: FloatBrain) -> Result<Self, TrainError> {
        if brain.main.widths() != recipe.layers || brain.pruner_widths() != recipe.pruner {
            return Err(TrainError::OtherShape(brain.describe_shape()));
        }
        Self::growing(recipe, brain)
    }

    /// Starts from a trained network, which is widened and deepened to the recipe's layers and
    /// goes on giving the same estimates.
    pub fn growing(recipe: Recipe, mut brain: FloatBrain) -> Result<Self, TrainError> {
        // A main network that is not going to learn stays as it is.
        let main =
            if recipe.teaches_main() { MAIN } else { super::brain::encoding_of(&brain.main) };
        let fits = |net: &FloatNet, widths, encoding: Encoding| {
            net.encoding.inputs == encoding.inputs() && net.can_grow_to(widths, encoding.outputs())
        };
        brain.pruner.take_if(|_| recipe.pruner.is_empty());
        let pruner_fits = brain.pruner.as_ref().is_none_or(|net| fits(net, &recipe.pruner, PRUNER));
        if !fits(&brain.main, &recipe.layers, main) || !pruner_fits {
            return Err(TrainError::CannotGrow(brain.describe_shape()));
        }
        let rng = &mut stream(recipe.seed, u64::MAX);
        brain.main.encoding = sizes_of(main);
        brain.main.grow(&recipe.layers, main.outputs(), rng);
        match &mut brain.pruner {
            Some(pruner) => pruner.grow(&recipe.pruner, PRUNER.outputs(), rng),
            None => brain.pruner = random_pruner(&recipe, rng),
        }
        Ok(Self::with(recipe, brain))
    }

    fn with(recipe: Recipe, brain: FloatBrain) -> Self {
        Self {
            recipe,
            progress: Progress::default(),
            exam: Exam::default(),
            latest: None,
            learners: brain.networks_held().map(Learner::new).collect(),
            pruner_steps: 0,
            inherited_hours: brain.cpu_hours,
            is_branch: false,
            provenance: None,
            shards: None,
            brain,
        }
    }

    /// Keeps a learning curve, on positions from the games of `setter`. They are never learned from.
    #[must_use]
    pub fn with_exam(self, setter: &dyn Brain) -> Self {
        // Late in a long run the gains are small, and take more questions to show.
        let is_long = self
            .recipe
            .minutes
            .map_or(self.recipe.games() >= 1_000_000, |minutes| minutes >= 120.0);
        Self { exam: Exam::new(setter, if is_long { 8000 } else { 2000 }), ..self }
    }

    /// Gives it the boards for the stages that learn from shards.
    #[must_use]
    pub fn with_shards(self, shards: Shards) -> Self {
        Self { shards: Some((shards, Order::new(self.recipe.seed))), ..self }
    }

    /// The learning curve so far, as `judge` sees it.
    pub fn curve(&self, judge: &dyn Brain, depth: Depth) -> Vec<CurvePoint> {
        Marks::new(&self.exam, depth).curve(judge, &self.exam)
    }

    /// The learning curve up to this moment. Asking the same `examiner` again costs little.
    pub fn examine(&self, examiner: &mut Examiner) -> Result<Vec<CurvePoint>, TrainError> {
        Ok(examiner.mark(&self.exam, self.rounded()?, self.progress, self.done() >= 1.0))
    }

    /// The networks as they are now.
    pub fn brain(&self) -> &FloatBrain {
        &self.brain
    }

    fn rounded(&self) -> Result<IntegerBrain, TrainError> {
        IntegerBrain::new(&crate::backgammon::quantize(&self.brain))
            .map_err(|_| TrainError::Diverged(self.progress.games))
    }
}
