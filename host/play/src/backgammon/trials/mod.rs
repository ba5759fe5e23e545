//! Rolling out several lines side by side with the same dice, until their order is clear.

mod dice;
mod trial;

use serde::Serialize;
use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::Chances;

use super::Depth;
use super::game::{Action, GameError, Situation};
use super::team::{HostSearch, Team};
use crate::Estimate;
use crate::statistics::Tally;
use dice::THROWS;
pub(super) use trial::closeness;
use trial::{Score, Trial};

/// Without early stopping, trials are added up this many at a time. That keeps many threads busy,
/// memory flat and the order of adding fixed.
const LONG_ROUND: u64 = 14 * THROWS;

/// What came of a rollout, for the player on roll in the situation that was asked about.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Rollout {
    /// Normalized equity, with the luck of every roll taken out.
    pub equity: Estimate,
    /// The same from the bare results, which is as true and far less sharp.
    pub plain_equity: Estimate,
    /// Win, gammon, backgammon, and losing a gammon and a backgammon. A game that ends with a
    /// pass, or is cut short, counts with the network's estimate of them.
    pub chances: [Estimate; 5],
}

impl Rollout {
    /// The means of the chances.
    pub fn mean_chances(&self) -> Chances {
        let means = self.chances.map(|chance| chance.mean.clamp(0.0, 1.0));
        Chances::from_array(means.map(Probability::from_num))
    }
}

/// One way to go on from a situation.
pub(super) struct Line {
    origin: Situation,
    start: Situation,
}

impl Line {
    /// Without any `actions`, the player on roll rolls without doubling.
    pub(super) fn new(origin: &Situation, actions: &[Action]) -> Result<Self, GameError> {
        let start = actions.iter().try_fold(*origin, |so_far, &action| so_far.after(action))?;
        Ok(Self { origin: *origin, start })
    }
}

/// How the players in a trial decide. Cube actions always look at least one roll ahead, since
/// measuring luck does that anyway.
#[derive(Clone, Copy)]
pub(super) enum Manner {
    At(Depth),
    /// With lookahead only where it counts most: between close plays in the first turns.
    Careful,
}

/// A difference needs no more trials when it would take so many standard `errors` for its sign to
/// be wrong by more than the `tolerance`.
#[derive(Clone, Copy)]
pub(super) struct Confidence {
    pub(super) errors: f64,
    pub(super) tolerance: f64,
    pub(super) fewest_trials: u64,
}

impl Confidence {
    fn is_clear(self, difference: Estimate) -> bool {
        difference.samples >= self.fewest_trials
            && difference.mean.abs() + self.tolerance >= self.errors * difference.standard_error
    }
}

#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// The most for each line.
    pub(super) trials: u64,
    pub(super) seed: u64,
    pub(super) manner: Manner,
    /// After so many rolls a trial is cut short, and judged at 1-ply.
    pub(super) truncation: Option<u32>,
    pub(super) stop: Option<Confidence>,
}

impl Terms {
    /// The trials between one look at the figures and the next.
    fn round(self) -> u64 {
        if self.stop.is_some() { THROWS } else { LONG_ROUND }
    }
}

/// Asked after each step of long work. If it says no, the results are those of some steps so far.
pub(super) type GoOn<'a> = &'a (dyn Fn() -> bool + Sync);

/// The trials of some lines.
pub(super) struct Trials {
    /// For each line: its equity, its plain equity and its five chances.
    figures: Vec<[Tally; 7]>,
    /// For each two lines, how far the first is ahead in the trials that both have had.
    leads: Vec<Vec<Tally>>,
    /// The lines that have had every trial so far.
    running: Vec<usize>,
}

impl Trials {
    /// Rolls out rival plays. With early stopping, each drops out once it is clearly not the best.
    pub(super) fn of_plays(team: &mut Team, lines: &[Line], terms: Terms, go_on: GoOn) -> Self {
        Self::run(team, lines, terms, terms.round(), go_on, |trials| {
            let Some(confidence) = terms.stop else { return false };
            let leader = trials.leader();
            let behind = &trials.leads[leader];
            trials
                .running
                .retain(|&line| line == leader || !confidence.is_clear(behind[line].estimate()));
            lines.len() > 1 && trials.running.len() == 1
        })
    }

    /// Rolls out rolling on and being taken. With early stopping, until both players know what to do.
    pub(super) fn of_cube(team: &mut Team, lines: &[Line; 2], terms: Terms, go_on: GoOn) -> Self {
        Self::run(team, lines, terms, terms.round(), go_on, |trials| {
            let Some(confidence) = terms.stop else { return false };
            let [rolling, taken] = [0, 1].map(|line| {
                let equity = trials.result(line).equity;
                Estimate { mean: equity.mean - 1.0, ..equity }
            });
            let to_double = if taken.mean < 0.0 { trials.leads[1][0].estimate() } else { rolling };
            confidence.is_clear(taken) && confidence.is_clear(to_double)
        })
    }

    /// Rolls out every line to the last trial, and has the figures so far shown after each round.
    pub(super) fn watched(
        team: &mut Team,
        lines: &[Line],
        terms: Terms,
        go_on: GoOn,
        show: impl Fn(&Self),
    ) {
        Self::run(team, lines, terms, THROWS, go_on, |trials| {
            show(trials);
            false
        });
    }

    fn run(
        team: &mut Team,
        lines: &[Line],
        terms: Terms,
        round: u64,
        go_on: GoOn,
        is_settled: impl Fn(&mut Self) -> bool,
    ) -> Self {
        let mut trials = Self {
            figures: vec![<_>::default(); lines.len()],
            leads: vec![vec![Tally::default(); lines.len()]; lines.len()],
            running: (0..lines.len()).collect(),
        };
        let stopped = std::sync::OnceLock::new();
        for first in (0..terms.trials).step_by(round as usize) {
            let play = |search: &mut HostSearch, &number: &u64| {
                let score = |&line: &usize| {
                    let trial = Trial::new(search, &lines[line], terms);
                    let score = stopped.get().is_none().then(|| trial.play(number))?;
                    if !go_on() {
                        _ = stopped.set(());
                    }
                    Some(score)
                };
                trials.running.iter().map(score).collect::<Option<Vec<Score>>>()
            };
            let numbers = Vec::from_iter(first..terms.trials.min(first + round));
            let scores: Option<Vec<_>> = team.map(&numbers, play).into_iter().collect();
            let Some(scores) = scores else { break };
            scores.iter().for_each(|scores| trials.add(scores));
            if is_settled(&mut trials) {
                break;
            }
        }
        trials
    }

    /// Adds one trial of each line that is running.
    fn add(&mut self, scores: &[Score]) {
        for (&line, score) in self.running.iter().zip(scores) {
            let figures = [score.equity, score.plain_equity].into_iter().chain(score.chances);
            self.figures[line]
                .iter_mut()
                .zip(figures)
                .for_each(|(tally, figure)| tally.add(figure));
            for (&other, other_score) in self.running.iter().zip(scores) {
                self.leads[line][other].add(score.equity - other_score.equity);
            }
        }
    }

    /// The best of the lines that are running, and the first of equals.
    fn leader(&self) -> usize {
        let loss = |line: usize| -self.result(line).equity.mean;
        self.running.iter().copied().min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(0)
    }

    pub(super) fn result(&self, line: usize) -> Rollout {
        let [equity, plain_equity, chances @ ..] = self.figures[line].map(|tally| tally.estimate());
        Rollout { equity, plain_equity, chances }
    }

    pub(super) fn count(&self, line: usize) -> u64 {
        self.result(line).equity.samples
    }

    /// The leader's equity, less its lead over this line. For a line that has dropped out, that is
    /// sharper than the mean of its own few trials, and it stays behind.
    pub(super) fn comparable_equity(&self, line: usize) -> f64 {
        const LEAST_LEAD: f64 = 1e-6;
        let leader = self.leader();
        let lead = self.leads[leader][line].estimate().mean.max(LEAST_LEAD);
        self.result(leader).equity.mean - if line == leader { 0.0 } else { lead }
    }
}
