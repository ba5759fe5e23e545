//! Playing a position out.

use std::num::NonZero;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use sheshbesh_engine::backgammon::Candidate;

use super::engine::checked_depth;
use super::question::{QuestionError, dice_of, read_play};
use crate::backgammon::game::Situation;
use crate::backgammon::study::{Alternative, Rollout, RolloutPlan};
use crate::backgammon::{Brain, Depth};

/// What to roll out, and how. [`RolloutPlan`] explains most of them.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct RolloutOptions {
    pub trials: u64,
    /// With dice, how many of the best plays.
    pub top: NonZero<usize>,
    /// These plays, in place of the best.
    pub plays: Vec<String>,
    pub ply: u8,
    pub truncate: Option<NonZero<u32>>,
    pub stop_early: bool,
    pub cubeless: bool,
    pub seed: u64,
    /// An [`Engine`](super::Engine) has its own setting, which takes the place of this.
    #[serde(skip)]
    pub bearoff: bool,
}

/// What came of each way to go on.
pub struct Rollouts {
    /// How they were played out.
    pub plan: RolloutPlan,
    /// Plays come best first.
    pub lines: Vec<(Alternative, Rollout)>,
}

impl Default for RolloutOptions {
    fn default() -> Self {
        Self::USUAL
    }
}

impl RolloutOptions {
    /// Of somebody who says no more.
    pub const USUAL: Self = Self {
        trials: RolloutPlan::USUAL.trials,
        top: NonZero::new(RolloutPlan::USUAL_PLAYS).unwrap(),
        plays: Vec::new(),
        ply: RolloutPlan::USUAL.depth.ply,
        truncate: None,
        stop_early: false,
        cubeless: false,
        seed: RolloutPlan::USUAL.seed,
        bearoff: true,
    };

    /// One trial has no standard error.
    pub const TRIALS: RangeInclusive<u64> = 2..=1_000_000_000;

    /// Rolls out. `go_on` is asked after each trial, and told how many there can be in all.
    pub fn ask(
        &self,
        brain: &dyn Brain,
        situation: &Situation,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<Rollouts, QuestionError> {
        let plan = self.plan()?;
        let situation = &if self.cubeless { situation.cubeless() } else { *situation };
        dice_of(situation)?;
        let named = self.named_plays(situation)?;
        let lines = if named.is_empty() {
            plan.lines(situation, self.top.get(), brain, go_on)
        } else {
            plan.plays(situation, &named, brain, &|| go_on(plan.trials * named.len() as u64))?
        };
        Ok(Rollouts { plan, lines })
    }

    fn plan(&self) -> Result<RolloutPlan, QuestionError> {
        if !Self::TRIALS.contains(&self.trials) {
            let (least, most) = Self::TRIALS.into_inner();
            return Err(QuestionError::Option(format!("trials must be from {least} to {most}")));
        }
        Ok(RolloutPlan {
            depth: Depth { bearoff: self.bearoff, ..checked_depth(self.ply)? },
            truncation: self.truncate.map(NonZero::get),
            stop_early: self.stop_early,
            ..RolloutPlan::new(self.trials, self.seed)
        })
    }

    /// Each once, however it is written.
    fn named_plays(&self, situation: &Situation) -> Result<Vec<Candidate>, QuestionError> {
        let mut plays: Vec<Candidate> = Vec::new();
        for text in &self.plays {
            let play = read_play(situation, text)?;
            if plays.iter().all(|earlier| earlier.result() != play.result()) {
                plays.push(play);
            }
        }
        Ok(plays)
    }
}

impl Serialize for Rollouts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let named = |(line, result): &(Alternative, Rollout)| {
            let mut data = json!(result);
            data["line"] = line.to_string().into();
            data
        };
        let lines = Vec::from_iter(self.lines.iter().map(named));
        json!({ "trials": self.plan.trials, "truncate": self.plan.truncation, "lines": lines })
            .serialize(serializer)
    }
}
