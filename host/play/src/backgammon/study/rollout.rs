//! Judging a position by playing it out many times.

use std::fmt;

use sheshbesh_engine::backgammon::Candidate;

use crate::backgammon::game::{Action, GameError, Phase, Situation};
use crate::backgammon::team::Team;
use crate::backgammon::trials::{Confidence, Line, Manner, Rollout, Terms, Trials};
use crate::backgammon::{Analyst, Brain, Depth};

/// Early stopping looks at the lines again and again, so it asks for more than the usual two
/// standard errors.
const CLEAR: Confidence = Confidence { errors: 3.0, tolerance: 0.0, fewest_trials: 144 };

/// One way to go on from a situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alternative {
    /// This play of the dice.
    Play(Candidate),
    /// Rolling, where no double is possible.
    Roll,
    /// Rolling, though a double is possible.
    NoDouble,
    /// Doubling and being taken.
    DoubleTake,
}

impl fmt::Display for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(candidate) if candidate.play().steps().is_empty() => f.pad("No play"),
            Self::Play(candidate) => f.pad(&candidate.play().to_string()),
            Self::Roll => f.pad("Roll"),
            Self::NoDouble => f.pad("No double"),
            Self::DoubleTake => f.pad("Double, take"),
        }
    }
}

/// How to roll out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RolloutPlan {
    /// The trials of each line; with early stopping, the most.
    pub trials: u64,
    /// Fixes the dice. Every line has the same, which sharpens comparisons.
    pub seed: u64,
    /// How far the players look ahead. Cube actions look at least one roll ahead.
    pub depth: Depth,
    /// Cuts each trial short after so many rolls, and judges it there at 1-ply.
    pub truncation: Option<u32>,
    /// Drops each play once it is three standard errors behind the best, and ends the rollout of a
    /// cube decision once both players' actions are as clear.
    pub stop_early: bool,
}

impl RolloutPlan {
    /// The rollout of a person who asks for one and says no more: every pair of first rolls once.
    pub const USUAL: Self = Self::new(1296, 1);
    /// How many of a roll's best plays go into that.
    pub const USUAL_PLAYS: usize = 3;

    /// So many whole games for each line, played without lookahead.
    pub const fn new(trials: u64, seed: u64) -> Self {
        Self { trials, seed, depth: Depth::ply(0), truncation: None, stop_early: false }
    }

    /// Rolls out these legal plays, and gives them best first. `go_on` is asked after each trial.
    /// If it says no, the results are those of some of the trials so far.
    ///
    /// # Errors
    /// If a play is not legal.
    pub fn plays(
        &self,
        situation: &Situation,
        plays: &[Candidate],
        brain: &dyn Brain,
        go_on: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<(Alternative, Rollout)>, GameError> {
        let line = |&play: &Candidate| Line::new(situation, &[Action::Play(play)]);
        let lines: Vec<Line> = plays.iter().map(line).collect::<Result<_, _>>()?;
        let trials = Trials::of_plays(&mut self.team(brain), &lines, self.terms(), go_on);
        let mut order = Vec::from_iter(0..plays.len());
        order.sort_by(|&a, &b| trials.comparable_equity(b).total_cmp(&trials.comparable_equity(a)));
        Ok(order
            .into_iter()
            .map(|line| (Alternative::Play(plays[line]), trials.result(line)))
            .collect())
    }

    /// Rolls out the `top` plays of a roll, best first; or else rolling on and, if it is allowed,
    /// being taken. `go_on` is asked after each trial, and told how many
    /// there can be in all.
    pub fn lines(
        &self,
        situation: &Situation,
        top: usize,
        brain: &dyn Brain,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Vec<(Alternative, Rollout)> {
        let go_on = |lines: usize| go_on(self.trials.saturating_mul(lines as u64));
        if let Phase::ToMove(dice) = situation.phase() {
            let depth = Depth { bearoff: self.depth.bearoff, ..Depth::ply(2) };
            let mut analyst = Analyst::new(brain, depth);
            let best = analyst.rank(situation.position(), dice, situation.stakes(), top);
            let plays: Vec<Candidate> = best.iter().map(|play| play.candidate).collect();
            let lines = self.plays(situation, &plays, brain, &|| go_on(plays.len()));
            return lines.expect("the engine keeps the rules");
        }
        let situation = situation.before_roll();
        let line = |actions| Line::new(&situation, actions).expect("the actions are allowed");
        let team = &mut self.team(brain);
        if !situation.may_double() {
            let trials = Trials::of_plays(team, &[line(&[])], self.terms(), &|| go_on(1));
            return vec![(Alternative::Roll, trials.result(0))];
        }
        let lines = [line(&[]), line(&[Action::Double, Action::Take])];
        let trials = Trials::of_cube(team, &lines, self.terms(), &|| go_on(2));
        vec![(Alternative::NoDouble, trials.result(0)), (Alternative::DoubleTake, trials.result(1))]
    }

    /// Rolls out what follows each list of legal actions, and has the figures so far shown as they
    /// grow.
    pub(crate) fn watched(
        &self,
        situation: &Situation,
        lines: &[Vec<Action>],
        brain: &dyn Brain,
        go_on: &(dyn Fn() -> bool + Sync),
        show: impl Fn(Vec<Rollout>),
    ) {
        let line = |actions: &Vec<_>| Line::new(situation, actions).expect("the actions are legal");
        let lines: Vec<Line> = lines.iter().map(line).collect();
        Trials::watched(&mut self.team(brain), &lines, self.terms(), go_on, |trials| {
            show((0..lines.len()).map(|line| trials.result(line)).collect());
        });
    }

    fn team<'b>(&self, brain: &'b dyn Brain) -> Team<'b> {
        Team::of_pool(brain, Depth { bearoff: self.depth.bearoff, ..Depth::DEEP })
    }

    fn terms(&self) -> Terms {
        Terms {
            trials: self.trials,
            seed: self.seed,
            manner: Manner::At(self.depth),
            truncation: self.truncation,
            stop: self.stop_early.then_some(CLEAR),
        }
    }
}

/// Plays `situation` out `trials` times after the given legal `actions`; without any, the player
/// on roll rolls without doubling. Equal seeds give equal dice, which sharpens comparisons.
/// `go_on` is asked after each trial. If it says no, the result is that of some of the trials so far.
///
/// # Errors
/// If an action is not legal.
pub fn rollout(
    situation: &Situation,
    actions: &[Action],
    brain: &dyn Brain,
    depth: Depth,
    (trials, seed): (u64, u64),
    go_on: &(dyn Fn() -> bool + Sync),
) -> Result<Rollout, GameError> {
    let plan = RolloutPlan { depth, ..RolloutPlan::new(trials, seed) };
    let line = Line::new(situation, actions)?;
    Ok(Trials::of_plays(&mut plan.team(brain), &[line], plan.terms(), go_on).result(0))
}

/// [`RolloutPlan::lines`], with whole games and every trial, and with each alternative in words.
pub fn rollout_lines(
    situation: &Situation,
    brain: &dyn Brain,
    depth: Depth,
    top: usize,
    (trials, seed): (u64, u64),
    go_on: &(dyn Fn(u64) -> bool + Sync),
) -> Vec<(String, Rollout)> {
    let plan = RolloutPlan { depth, ..RolloutPlan::new(trials, seed) };
    let lines = plan.lines(situation, top, brain, go_on);
    lines.into_iter().map(|(alternative, result)| (alternative.to_string(), result)).collect()
}
