//! Weights and a depth, as a program holds them from one question to the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Deserialize;
use serde_json::{Value, json};
use sheshbesh_engine::backgammon::MAX_PLY;

use super::{
    Hint, HintOptions, Match, QuestionError, RolloutOptions, Rollouts, analysis_json, dice_of,
};
use crate::backgammon::game::{Action, Situation};
use crate::backgammon::players::{EnginePlayer, Level};
use crate::backgammon::study::{Analysis, analyze, html_report_with};
use crate::backgammon::trials::GoOn;
use crate::backgammon::{Analyst, Brain, Depth, IntegerBrain};

/// How hard to think. [`Depth`] explains each.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct EngineOptions {
    pub ply: u8,
    pub deep: bool,
    pub bearoff: bool,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self { ply: Depth::DEEP.ply, deep: false, bearoff: true }
    }
}

pub(super) fn checked_depth(ply: u8) -> Result<Depth, QuestionError> {
    let too_deep = || QuestionError::Option(format!("ply must be from 0 to {MAX_PLY}"));
    (ply <= MAX_PLY).then(|| Depth::ply(ply)).ok_or_else(too_deep)
}

/// Answers questions. Those that take long use the threads of the rayon pool.
pub struct Engine {
    /// Its weights.
    pub brain: Arc<IntegerBrain>,
    depth: Depth,
}

impl Engine {
    /// With these weights.
    pub fn new(brain: IntegerBrain, options: &EngineOptions) -> Result<Self, QuestionError> {
        let &EngineOptions { ply, deep, bearoff } = options;
        if deep && ply != Depth::DEEP.ply {
            return Err(QuestionError::Option("deep has a depth of its own: leave out ply".into()));
        }
        Ok(Self { brain: brain.into(), depth: Depth { deep, bearoff, ..checked_depth(ply)? } })
    }

    /// The plays of a situation's dice, best first, on the calling thread.
    pub fn plays(
        &self,
        situation: &Situation,
        options: HintOptions,
    ) -> Result<Value, QuestionError> {
        dice_of(situation)?.ok_or(QuestionError::NoDice)?;
        Ok(self.hint(situation, options)?["plays"].take())
    }

    /// Rolls out. `go_on` is asked after each trial, and told how many there can be in all.
    pub fn rollout(
        &self,
        situation: &Situation,
        options: RolloutOptions,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<Rollouts, QuestionError> {
        RolloutOptions { bearoff: self.depth.bearoff, ..options }.ask(&self.brain, situation, go_on)
    }

    /// The cube decision that comes before its dice, on the calling thread.
    pub fn cube(
        &self,
        situation: &Situation,
        options: HintOptions,
    ) -> Result<Value, QuestionError> {
        dice_of(situation)?;
        Ok(self.hint(&situation.before_roll(), options)?["cube"].take())
    }

    fn hint(&self, situation: &Situation, options: HintOptions) -> Result<Value, QuestionError> {
        Ok(json!(options.ask(&mut Analyst::alone(&self.brain, self.depth), situation)?))
    }

    /// Many positions, in their order. If `go_on` says no, the last are left out.
    pub fn hints(
        &self,
        situations: &[Situation],
        options: HintOptions,
        go_on: GoOn,
    ) -> Vec<Result<Hint, QuestionError>> {
        // Each thread keeps one analyst, whose race tables take time to fill.
        let next = AtomicUsize::new(0);
        let by_thread = rayon::broadcast(|_| {
            let mut analyst = Analyst::alone(&self.brain, self.depth);
            let take = || Some(next.fetch_add(1, Ordering::Relaxed));
            let places = std::iter::from_fn(|| go_on().then(take)?);
            let answer = |place| Some((place, options.ask(&mut analyst, situations.get(place)?)));
            Vec::from_iter(places.map_while(answer))
        });
        let mut answers = Vec::from_iter(by_thread.into_iter().flatten());
        answers.sort_by_key(|(place, _)| *place);
        answers.into_iter().map(|(_, answer)| answer).collect()
    }

    /// Takes the next decision of a match, or rolls if that is what comes next. A `level` has its
    /// own depth, and makes mistakes.
    pub fn act(&self, game: &mut Match, level: Option<&str>) -> Result<Action, QuestionError> {
        dice_of(game.situation())?;
        let mut act = |brain: &dyn Brain, depth| {
            Ok(game.session.let_act(&mut EnginePlayer::new(Analyst::alone(brain, depth)))?)
        };
        let Some(name) = level else { return act(&self.brain, self.depth) };
        let level = Level::named(name).ok_or_else(|| {
            let names = Vec::from_iter(Level::LADDER.iter().map(Level::to_string)).join(", ");
            QuestionError::Option(format!("the levels are {names}"))
        })?;
        act(&level.cloud(self.brain.clone(), 0), level.depth())
    }

    /// Every decision and roll of a match, judged.
    pub fn analyze(&self, game: &Match, go_on: GoOn) -> Value {
        analysis_json(game.session.record(), &self.analysis(game, go_on), &game.notices)
    }

    /// The same as a web page.
    pub fn report(&self, game: &Match, go_on: GoOn) -> String {
        html_report_with(game.session.record(), &self.analysis(game, go_on), &game.notices)
    }

    fn analysis(&self, game: &Match, go_on: GoOn) -> Analysis {
        analyze(game.session.record(), &self.brain, self.depth, go_on)
    }
}
