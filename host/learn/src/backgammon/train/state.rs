//! A run's checkpoint, and the state from which it resumes.

use faer::Mat;
use serde::{Deserialize, Serialize};

use super::Run;
use crate::backgammon::curve::Exam;
use crate::backgammon::{FloatBrain, Recipe};
use crate::checkpoint::{CheckpointError, Tensors, malformed};
use crate::driver::provenance::{Provenance, Traced};
use crate::{Progress, Training};

/// The name of the weights that the optimizer moves, when `main` is their average.
const LATEST: &str = "latest";

#[derive(Serialize, Deserialize)]
struct Notes {
    recipe: Recipe,
    progress: Progress,
    curve: Exam,
    /// Where it is missing, the pruner has made as many steps as the main network.
    pruner_steps: Option<u64>,
    #[serde(default)]
    inherited_hours: f64,
    #[serde(default)]
    is_branch: bool,
    provenance: Option<Provenance>,
}

impl Run {
    fn optimizer_state(&mut self) -> impl Iterator<Item = (String, &mut Mat<f32>)> {
        self.learners
            .iter_mut()
            .zip(["main", "pruner"])
            .flat_map(|(learner, name)| learner.state(name))
    }
}

impl Training for Run {
    type Recipe = Recipe;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        let (brain, mut tensors, notes) = FloatBrain::read::<Notes>(state)?;
        let mut run = Self {
            progress: notes.progress,
            exam: notes.curve,
            pruner_steps: notes.pruner_steps.unwrap_or(notes.progress.steps),
            inherited_hours: notes.inherited_hours,
            is_branch: notes.is_branch,
            provenance: notes.provenance,
            latest: tensors.take_like(LATEST, &brain.main)?,
            ..Self::with(notes.recipe.checked().map_err(malformed)?, brain)
        };
        run.optimizer_state().try_for_each(|(name, matrix)| tensors.fill(&name, matrix))?;
        Ok(run)
    }

    fn state(&mut self) -> Vec<u8> {
        let mut tensors = Tensors::default();
        self.optimizer_state().for_each(|(name, matrix)| tensors.put(name, matrix));
        if let Some(latest) = &self.latest {
            tensors.put_net(LATEST, latest);
        }
        let notes = Notes {
            recipe: self.recipe.clone(),
            progress: self.progress,
            curve: self.exam.clone(),
            pruner_steps: Some(self.pruner_steps),
            inherited_hours: self.inherited_hours,
            is_branch: self.is_branch,
            provenance: self.provenance,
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

impl Traced for Run {
    fn provenance(&mut self) -> &mut Option<Provenance> {
        &mut self.provenance
    }
}
