//! Changing where a run ends: later than planned, or soon and on a copy.

use super::Run;
use crate::backgammon::Recipe;
use crate::backgammon::curve::Exam;
use crate::backgammon::recipe::Stage;
use crate::{Progress, RecipeError, Training};

/// A cool-down has this share of the games so far, unless it is given another length.
const COOL_DOWN: f64 = 0.1;

impl Run {
    /// Lengthens the last stage, so that the whole run is as long as `longer`. Nothing else of that
    /// recipe is read. A rate that was falling goes back up to where it now belongs.
    pub fn extend(&mut self, longer: &Recipe) -> Result<(), RecipeError> {
        let refuse = |why: String| Err(RecipeError::Range(why));
        let games = self.recipe.games();
        let factor = match (self.recipe.minutes, longer.minutes) {
            (Some(old), Some(new)) if new >= old => new / old,
            (None, None) if longer.games() >= games => longer.games() as f64 / games as f64,
            (Some(old), _) => {
                return refuse(format!("it is a run of {old} minutes: give more minutes"));
            }
            (None, _) => return refuse(format!("it is a run of {games} games: give more games")),
        };
        let mut recipe = Recipe { minutes: longer.minutes, ..self.recipe.clone() };
        // In a run by the clock too, a stage's games are its share of the whole.
        let added = (games as f64 * factor).round() as u64 - games;
        recipe.stages.last_mut().expect("a recipe has a stage").games += added;
        self.recipe = recipe.checked()?;
        self.exam.stretch(factor);
        Ok(())
    }

    /// The recipe that finishes this run from where it stands: its present stage, with the rate
    /// falling from where it is to nothing.
    pub fn cool_down(&self) -> Recipe {
        let (stage, through) = self.recipe.stage_at(self.done());
        let games = ((COOL_DOWN * self.progress.games as f64) as u64).max(stage.round);
        let rate = [stage.rate_at(through), 0.0];
        let stages = vec![Stage { games, rate, average: 0, ..stage.clone() }];
        // With the same seed it would play the dice of this run's first games again.
        let seed = self.recipe.seed.wrapping_add(self.progress.games);
        Recipe { seed, minutes: None, stages, ..self.recipe.clone() }
    }

    /// Whether the rate has fallen to nothing, so that a cool-down would learn nothing.
    pub fn is_cold(&self) -> bool {
        self.cool_down().stages[0].rate[0] == 0.0
    }

    /// Whether it is the [`branch`](Self::branch) of another run.
    pub fn is_branch(&self) -> bool {
        self.is_branch
    }

    /// A new run with these networks and the optimizer's memory of them, for a recipe that is made
    /// from its [`cool_down`](Self::cool_down).
    #[must_use]
    pub fn branch(self, recipe: Recipe) -> Self {
        Self {
            recipe,
            progress: Progress { steps: self.progress.steps, ..Progress::default() },
            exam: Exam::default(),
            latest: None,
            inherited_hours: self.brain.cpu_hours,
            is_branch: true,
            provenance: None,
            shards: None,
            ..self
        }
    }
}
