//! Judging a position by playing it out many times.

use rayon::prelude::*;
use serde::Serialize;
use sheshbesh_engine::backgammon::{Chances, Dice, Equity};

use super::{Luck, value_of};
use crate::Estimate;
use crate::backgammon::duel::dice_for;
use crate::backgammon::game::{Action, Phase, Seat, Situation};
use crate::backgammon::players::{EnginePlayer, decide};
use crate::backgammon::{Analyst, Brain, Depth};
use crate::statistics::Tally;

/// Trials that are added up at a time, which keeps memory flat and the order of adding fixed.
const BATCH: u64 = 512;

/// What came of a rollout, for the player on roll in the situation that was asked about.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Rollout {
    /// Normalized equity, with the luck of every roll taken out.
    pub equity: Estimate,
    /// The same from the bare results, which is as true and far less sharp.
    pub plain_equity: Estimate,
    /// Win, gammon, backgammon, and losing a gammon and a backgammon. A game that ends with a
    /// pass counts with the network's estimate of them.
    pub chances: [Estimate; 5],
}

/// Plays `situation` out `trials` times after the given legal `actions`; without any, the player
/// on roll rolls without doubling. Equal seeds give equal dice, which sharpens comparisons.
/// `go_on` is asked after each trial. If it says no, the result is that of some of the trials so far.
pub fn rollout(
    situation: &Situation,
    actions: &[Action],
    brain: &dyn Brain,
    depth: Depth,
    (trials, seed): (u64, u64),
    go_on: &(dyn Fn() -> bool + Sync),
) -> Result<Rollout, crate::backgammon::game::GameError> {
    let start = actions.iter().try_fold(*situation, |so_far, &action| so_far.after(action))?;
    let (seat, even) = (situation.on_roll(), value_of(situation, 0.0));
    let unit = value_of(situation, 1.0) - even;
    let table = || Table {
        judge: Analyst::alone(brain, depth),
        player: EnginePlayer::new(Analyst::alone(brain, depth)),
        depth,
    };
    let mut tallies = [Tally::default(); 7];
    for first in (0..trials).step_by(BATCH as usize) {
        let play = |table: &mut Table, trial| {
            let result = table.play_out(start, actions.is_empty(), seat, (seed, trial));
            go_on().then_some(result)
        };
        let numbers = first..trials.min(first + BATCH);
        let batch: Option<Vec<Trial>> = numbers.into_par_iter().map_init(table, play).collect();
        let Some(batch) = batch else { break };
        for Trial { value, luck, chances } in batch {
            let figures =
                [(value - luck - even) / unit, (value - even) / unit].into_iter().chain(chances);
            tallies.iter_mut().zip(figures).for_each(|(tally, figure)| tally.add(figure));
        }
    }
    let [equity, plain_equity, chances @ ..] = tallies.map(|tally| tally.estimate());
    Ok(Rollout { equity, plain_equity, chances })
}

/// Rolls out the `top` plays of a roll, best first; or else rolling on and, if it is allowed, being
/// taken. Each comes with its name. `go_on` is asked after each trial, and told how many there
/// are to be.
pub fn rollout_lines(
    situation: &Situation,
    brain: &dyn Brain,
    depth: Depth,
    top: usize,
    (trials, seed): (u64, u64),
    go_on: &(dyn Fn(u64) -> bool + Sync),
) -> Vec<(String, Rollout)> {
    let rolled = matches!(situation.phase(), Phase::ToMove(_));
    let situation = if rolled { *situation } else { situation.before_roll() };
    let ways: Vec<(String, Vec<Action>)> = match situation.phase() {
        Phase::ToMove(dice) => {
            let plays = Analyst::new(brain, Depth::ply(2)).rank(
                situation.position(),
                dice,
                situation.stakes(),
                top,
            );
            let name =
                |notation: String| if notation.is_empty() { "No play".into() } else { notation };
            plays
                .iter()
                .map(|play| {
                    (name(play.candidate.play().to_string()), vec![Action::Play(play.candidate)])
                })
                .collect()
        }
        _ if situation.may_double() => vec![
            ("No double".into(), vec![]),
            ("Double, take".into(), vec![Action::Double, Action::Take]),
        ],
        _ => vec![("Roll".into(), vec![])],
    };
    let total = trials * ways.len() as u64;
    let line = |(name, actions): (String, Vec<Action>)| {
        Some((
            name,
            rollout(&situation, &actions, brain, depth, (trials, seed), &|| go_on(total)).ok()?,
        ))
    };
    let mut lines: Vec<_> = ways.into_iter().filter_map(line).collect();
    if rolled {
        lines.sort_by(|a, b| b.1.equity.mean.total_cmp(&a.1.equity.mean));
    }
    lines
}

struct Table<'b> {
    judge: Analyst<'b>,
    player: EnginePlayer<Analyst<'b>>,
    depth: Depth,
}

#[derive(Default)]
struct Trial {
    value: f64,
    luck: f64,
    /// With their luck taken out already.
    chances: [f64; 5],
}

impl Table<'_> {
    fn play_out(
        &mut self,
        mut now: Situation,
        mut must_roll: bool,
        seat: Seat,
        (seed, number): (u64, u64),
    ) -> Trial {
        let mut rng = dice_for(seed, number, 0);
        let mut trial = Trial::default();
        let after =
            |now: &Situation, action| now.after(action).expect("the engine keeps the rules");
        while now.outcome().is_none() {
            let may_choose = !(std::mem::take(&mut must_roll) && now.phase() == Phase::ToRoll);
            let decision =
                may_choose.then(|| decide(&mut self.player, &now).ok()).flatten().flatten();
            let action = decision.unwrap_or_else(|| match now.phase() {
                Phase::Opening => crate::backgammon::duel::opening(&mut rng),
                _ => Action::Roll(Dice::roll(&mut rng)),
            });
            let luck = Luck::of(&mut self.judge, &now, action);
            now = after(&now, action);
            if let Some(luck) = luck {
                trial.luck += luck.value_to(seat);
                trial
                    .chances
                    .iter_mut()
                    .zip(luck.chances_to(seat))
                    .for_each(|(sum, luck)| *sum -= luck);
                // Without lookahead, measuring the luck has found the play already.
                if self.depth.ply == 0 {
                    now = after(&now, Action::Play(luck.play.candidate));
                }
            }
        }
        let chances = self.final_chances(&now);
        let chances = if now.on_roll() == seat { chances } else { chances.turned() };
        trial
            .chances
            .iter_mut()
            .zip(chances.to_array())
            .for_each(|(sum, chance)| *sum += chance.to_num::<f64>());
        trial.value = final_value(&now) * if now.on_roll() == seat { 1.0 } else { -1.0 };
        trial
    }

    fn final_chances(&mut self, end: &Situation) -> Chances {
        match end.position().ending() {
            Some(ending) => ending.into(),
            None => self.judge.cube(end.position(), end.stakes()).chances,
        }
    }
}

/// What a finished game was worth to the player on roll.
fn final_value(end: &Situation) -> f64 {
    use crate::backgammon::game::Finish;
    let Some(outcome) = end.outcome() else { return 0.0 };
    let won = outcome.winner == end.on_roll();
    let stakes = if won { end.stakes() } else { end.stakes().turned() };
    let equity = if let Finish::BorneOff(win) = outcome.finish {
        stakes.equity_of(win)
    } else {
        Equity::ONE
    };
    value_of(end, equity.to_num::<f64>() * if won { 1.0 } else { -1.0 })
}
