//! The engine as a PC runs it: with threads and a clock, races worked out, and rollouts.

mod deep;

use std::cmp::Reverse;

use sheshbesh_engine::backgammon::{
    Basis, CacheEntry, Candidate, CubeVerdict, Dice, Equity, JudgedPlay, Lookahead, Networks,
    Position, SHORTLIST, Search, Stakes,
};

use super::game::Situation;
use super::race::{RaceEvaluator, Solution};
use super::ranking::{Filter, Ranking, Wanted};
use super::team::{CACHE_ENTRIES, Team};
use super::{Brain, Depth};

/// The most pairs of boards in a bear-off that is solved for a cube decision: any five checkers
/// each. That takes up to a tenth of a second, and 20 MB in a long match.
const PAIRS_FOR_CUBE: usize = 220_000;
/// The same for a play, which the rolls that each side needs get right until the very end.
const PAIRS_FOR_PLAY: usize = 10_000;
/// The plays of a race that are worked out, by the network's estimate of them.
const INTO_RACE: Filter = Filter { most: 12, margin: 0.05 };
/// Those of them that are taken to full depth.
const INTO_RACE_SEARCH: Filter = Filter { most: 3, margin: 0.005 };

type RaceSearch = Search<RaceEvaluator, Vec<CacheEntry>>;

/// A roll whose plays are all within this of the best is no decision, as eXtreme Gammon counts.
const MEANINGLESS: Equity = Equity::lit("0.001");
/// Plays that are this far apart without lookahead are not the same with it.
const BEYOND_NOISE: Equity = Equity::lit("0.05");

/// Answers questions about positions with one network at one depth.
pub struct Analyst<'b> {
    team: Team<'b>,
    /// Made when the first race comes.
    races: Option<RaceSearch>,
    depth: Depth,
}

impl<'b> Analyst<'b> {
    /// An analyst that shares each deep decision among the threads of the rayon pool.
    pub fn new(brain: &'b dyn Brain, depth: Depth) -> Self {
        if depth.ply < 2 && !depth.rolls_out() {
            return Self::alone(brain, depth);
        }
        Self { team: Team::of_pool(brain, depth), races: None, depth }
    }

    /// An analyst that works on the calling thread alone, and gives the same answers.
    pub fn alone(brain: &'b dyn Brain, depth: Depth) -> Self {
        Self { team: Team::alone(brain, depth), races: None, depth }
    }

    /// The play to make. One that has no close rival is not searched to full depth.
    pub fn choose(&mut self, position: &Position, dice: Dice, stakes: Stakes) -> JudgedPlay {
        match self.beyond_search(position, dice, stakes, Wanted::default()) {
            Some(plays) => plays[0],
            None => self.search(position, dice, stakes, 0)[0],
        }
    }

    /// Up to `top` plays, best first. The best is searched to full depth, and so is the second if
    /// it is asked for; any other, as far as it stayed in the running.
    pub fn rank(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        top: usize,
    ) -> Vec<JudgedPlay> {
        let best = if self.depth.ply == 0 { top } else { top.min(2) };
        let beyond = self.beyond_search(position, dice, stakes, Wanted { best, play: None });
        let mut plays = beyond.unwrap_or_else(|| self.search(position, dice, stakes, best));
        if top > SHORTLIST && plays.len() == SHORTLIST {
            let shortlist = plays.clone();
            self.team.glance(position, dice, stakes, |play| {
                if shortlist.iter().all(|listed| listed.candidate != play.candidate) {
                    plays.push(play);
                }
            });
            // A chip's pruner may have kept a better play out of the shortlist.
            plays.sort_by_key(JudgedPlay::order);
        }
        plays.truncate(top);
        plays
    }

    /// The `top` plays and `made`, best first, every one of them searched to full depth. `go_on` is
    /// asked after each, and told how many there are.
    pub(crate) fn rank_evenly(
        &mut self,
        situation: &Situation,
        dice: Dice,
        top: usize,
        made: Option<&Candidate>,
        go_on: impl Fn(u64) -> bool,
    ) -> Option<Vec<JudgedPlay>> {
        let stakes = situation.stakes();
        let is_made =
            |play: &JudgedPlay| made.is_some_and(|made| made.result() == play.candidate.result());
        let all = self.rank(situation.position(), dice, stakes, usize::MAX);
        let listed =
            all.into_iter().enumerate().filter(|(rank, play)| *rank < top || is_made(play));
        let mut plays: Vec<JudgedPlay> = listed.map(|(_, play)| play).collect();
        let count = plays.len() as u64;
        for play in &mut plays {
            if play.ply < self.depth.ply && play.basis == Basis::Search {
                *play = self.judge(&play.candidate, stakes);
            }
            if !go_on(count) {
                return None;
            }
        }
        plays.sort_by_key(|play| Reverse((play.equity, play.chances.equity())));
        Some(plays)
    }

    /// The best plays, best first, with `made` among them and judged as closely as the best.
    pub(crate) fn compare(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        made: &Candidate,
    ) -> Vec<JudgedPlay> {
        let wanted = Wanted { best: 0, play: Some(made) };
        if let Some(plays) = self.beyond_search(position, dice, stakes, wanted) {
            return plays;
        }
        let listed = if self.depth.ply == 0 { SHORTLIST } else { 0 };
        let mut plays = self.search(position, dice, stakes, listed);
        if !wanted.is(&plays[0]) {
            plays = self.search(position, dice, stakes, listed.max(1));
            if !plays.iter().any(|play| wanted.is(play) && play.ply == plays[0].ply) {
                plays.retain(|play| !wanted.is(play));
                plays.push(self.judge(made, stakes));
                plays.sort_by_key(JudgedPlay::order);
            }
        }
        plays
    }

    /// Whether it matters which play is made, given the best ones as `compare` has `judged` them.
    pub(crate) fn is_a_decision(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        judged: &[JudgedPlay],
    ) -> bool {
        let best = judged[0];
        let is_worse = |play: &JudgedPlay| best.equity.abs_diff(play.equity) > MEANINGLESS;
        if judged.iter().any(|play| play.depth() == best.depth() && is_worse(play)) {
            return true;
        }
        let mut glanced = Vec::new();
        self.team.glance(position, dice, stakes, |play| glanced.push(play));
        glanced.sort_by_key(JudgedPlay::order);
        let worst = glanced[glanced.len() - 1];
        if glanced[0].equity.abs_diff(worst.equity) > BEYOND_NOISE {
            return true;
        }
        let is_judged =
            |play: &JudgedPlay| play.candidate == worst.candidate && play.depth() == best.depth();
        !judged.iter().any(is_judged) && is_worse(&self.judge(&worst.candidate, stakes))
    }

    /// One play, searched to full depth. With no rival, it is never rolled out.
    pub fn judge(&mut self, candidate: &Candidate, stakes: Stakes) -> JudgedPlay {
        let clock = self.depth.start();
        match self.races_for(candidate.result()) {
            Some(races) => clock.with_limits(|limits| races.judge_play(candidate, stakes, limits)),
            None => clock.with_limits(|limits| self.team.judge_play(candidate, stakes, limits)),
        }
    }

    /// The cube decision of the player on roll.
    pub fn cube(&mut self, position: &Position, stakes: Stakes) -> CubeVerdict {
        let clock = self.depth.start();
        if let Some(solution) = self.solve(position, stakes, PAIRS_FOR_CUBE) {
            return solution.verdict(self.depth.ply);
        }
        let verdict = match self.races_for(position) {
            Some(races) => clock.with_limits(|limits| races.judge_cube(position, stakes, limits)),
            None => clock.with_limits(|limits| self.team.judge_cube(position, stakes, limits)),
        };
        if !self.depth.rolls_out() {
            return verdict;
        }
        deep::settle_cube(&mut self.team, position, stakes, &verdict, clock).unwrap_or(verdict)
    }

    /// The likely play of each of [`Dice::ALL`], judged without lookahead.
    pub(crate) fn every_roll(&mut self, position: &Position, stakes: Stakes) -> [JudgedPlay; 21] {
        Dice::ALL.map(|dice| self.team.likely_play(position, dice, stakes))
    }

    /// The engine's shortlist, with at least `compared` plays searched to full depth.
    fn search(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        compared: usize,
    ) -> Vec<JudgedPlay> {
        self.depth.start().with_limits(|limits| {
            self.team.rank_plays(position, dice, stakes, limits.comparing(compared)).to_vec()
        })
    }

    /// Every play, best first, if there is a better way to rank them than the engine's search.
    fn beyond_search(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        wanted: Wanted,
    ) -> Option<Vec<JudgedPlay>> {
        if self.races_for(position).is_none() && !self.depth.rolls_out() {
            return None;
        }
        let clock = self.depth.start();
        let mut ranking = Ranking::new(&mut self.team, position, dice, stakes, wanted);
        if let Some(solution) = self.solve(position, stakes, PAIRS_FOR_PLAY) {
            let all = Filter { most: usize::MAX, margin: f64::from(i8::MAX) };
            ranking.deepen(all, |candidate| solution.judge(candidate, clock.depth.ply));
        } else if let Some(races) = self.races_for(position) {
            for (filter, clock) in [(INTO_RACE, clock.at_ply(1)), (INTO_RACE_SEARCH, clock)] {
                ranking.deepen(filter, |candidate| {
                    clock.with_limits(|limits| races.judge_play(candidate, stakes, limits))
                });
            }
        } else {
            deep::settle_plays(&mut self.team, position, dice, stakes, &mut ranking, clock);
        }
        Some(ranking.plays)
    }

    fn solve(&self, position: &Position, stakes: Stakes, most_pairs: usize) -> Option<Solution> {
        self.depth.solves_races().then(|| Solution::of(position, stakes, most_pairs))?
    }

    /// The search that needs no network, if it can judge this position.
    fn races_for(&mut self, position: &Position) -> Option<&mut RaceSearch> {
        let search = || {
            let networks = Networks { main: RaceEvaluator::new(), pruner: None };
            Search::new(networks, vec![CacheEntry::EMPTY; CACHE_ENTRIES])
        };
        let is_covered = self.depth.solves_races() && RaceEvaluator::covers(position);
        is_covered.then(|| self.races.get_or_insert_with(search))
    }
}
