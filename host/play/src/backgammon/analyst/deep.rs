//! Settling close decisions by truncated rollouts.

use sheshbesh_engine::backgammon::{
    Basis, CubeVerdict, Dice, Equity, JudgedPlay, Lookahead, Position, Stakes,
};

use crate::backgammon::depth::Clock;
use crate::backgammon::game::{Action, Situation};
use crate::backgammon::ranking::{Filter, Ranking};
use crate::backgammon::team::Team;
use crate::backgammon::trials::{Confidence, Line, Manner, Terms, Trials, closeness};

/// The plays that go on to 1-ply, and from there to full depth. Both are wider than the engine's.
const INTO_ONE_PLY: Filter = Filter { most: 16, margin: 0.16 };
const INTO_SEARCH: Filter = Filter { most: 7, margin: 0.06 };
/// The plays that are rolled out.
const INTO_ROLLOUT: Filter = Filter { most: 5, margin: 0.035 };
/// A cube decision is rolled out if either player's best two actions are this close.
const CLOSE_CUBE: Equity = Equity::lit("0.07");

/// The seed is fixed, so that a question always has the same answer.
const TERMS: Terms = Terms {
    trials: 360,
    seed: 0,
    manner: Manner::Careful,
    truncation: Some(6),
    stop: Some(Confidence { errors: 2.0, tolerance: 0.002, fewest_trials: 36 }),
};

/// Narrows the plays down by lookahead, and rolls out those that are left if there are several.
pub(super) fn settle_plays(
    team: &mut Team,
    position: &Position,
    dice: Dice,
    stakes: Stakes,
    ranking: &mut Ranking,
    clock: Clock,
) {
    for (filter, clock) in [(INTO_ONE_PLY, clock.at_ply(1)), (INTO_SEARCH, clock)] {
        ranking.deepen(filter, |candidate| {
            clock.with_limits(|limits| team.judge_play(candidate, stakes, limits))
        });
    }
    let rivals = ranking.narrow(INTO_ROLLOUT, 1);
    let situation = Situation::at(position, stakes);
    let line = |play: &JudgedPlay| {
        Line::new(&situation, &[Action::Roll(dice), Action::Play(play.candidate)]).ok()
    };
    let lines: Option<Vec<Line>> = rivals.iter().map(line).collect();
    let Some(lines) = lines.filter(|lines| lines.len() > 1) else { return };
    let trials = Trials::of_plays(team, &lines, TERMS, &|| !clock.is_out());
    if trials.count(0) == 0 {
        return;
    }
    for (line, play) in rivals.iter_mut().enumerate() {
        play.equity = Equity::saturating_from_num(trials.comparable_equity(line));
        play.chances = trials.result(line).mean_chances();
        play.basis = Basis::Rollout(trials.count(line) as u16);
    }
    rivals.sort_by_key(JudgedPlay::order);
}

/// Rolls out a cube decision, if either player's part in it is close.
pub(super) fn settle_cube(
    team: &mut Team,
    position: &Position,
    stakes: Stakes,
    verdict: &CubeVerdict,
    clock: Clock,
) -> Option<CubeVerdict> {
    if !stakes.may_double() || closeness(verdict) > CLOSE_CUBE {
        return None;
    }
    let situation = Situation::at(position, stakes);
    let rolling = Line::new(&situation, &[]).ok()?;
    let taken = Line::new(&situation, &[Action::Double, Action::Take]).ok()?;
    let trials = Trials::of_cube(team, &[rolling, taken], TERMS, &|| !clock.is_out());
    let equities = [0, 1].map(|line| Equity::saturating_from_num(trials.result(line).equity.mean));
    let chances = trials.result(0).mean_chances();
    let mut settled = CubeVerdict::reported(stakes, equities, chances, verdict.ply);
    settled.basis = Basis::Rollout(trials.count(0) as u16);
    (trials.count(0) > 0).then_some(settled)
}
