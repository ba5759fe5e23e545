//! The engine's search as a PC runs it: with a cache, the bear-off table, threads and a clock.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon::prelude::*;
use sheshbesh_engine::backgammon::bearoff::WithBearoff;
use sheshbesh_engine::backgammon::{
    Branch, CacheEntry, Candidate, CubeVerdict, Dice, JudgedPlay, Limits, Lookahead, MAX_PLY,
    Position, SHORTLIST, Search, Stakes,
};

use super::{BoxedEvaluator, Brain, bearoff};

/// Slots in each thread's cache: more than the inner nodes of a 3-ply decision.
const CACHE_ENTRIES: usize = 4096;

/// How far to look ahead, and what a decision may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Depth {
    /// Rolls of lookahead, from 0 to 3. At 0 the network is used alone, without the bear-off table.
    pub ply: u8,
    /// The longest that a decision may take.
    pub time: Option<Duration>,
    /// The most rolls that a decision may play. Unlike time, it gives the same answer everywhere.
    pub rolls: Option<u32>,
    /// Whether lookahead uses the bear-off table. Without it, the answers are those of a chip.
    pub bearoff: bool,
}

impl Depth {
    /// This many plies, whatever they cost.
    pub fn ply(ply: u8) -> Self {
        Self { ply: ply.min(MAX_PLY), time: None, rolls: None, bearoff: true }
    }

    fn with_limits<T>(self, ask: impl FnOnce(Limits) -> T) -> T {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let out_of_time = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        ask(Limits::ply(self.ply).within_rolls(self.rolls.unwrap_or(u32::MAX)).until(&out_of_time))
    }
}

type HostSearch<'b> = Search<BoxedEvaluator<'b>, Vec<CacheEntry>>;

struct Team<'b> {
    lead: HostSearch<'b>,
    /// One for each thread of the pool, or none.
    helpers: Vec<Mutex<HostSearch<'b>>>,
}

impl<'b> Lookahead for Team<'b> {
    type Evaluator = BoxedEvaluator<'b>;
    type Cache = Vec<CacheEntry>;

    fn lead(&mut self) -> &mut HostSearch<'b> {
        &mut self.lead
    }

    fn share(
        &mut self,
        work: &(dyn Fn(&mut HostSearch<'b>, Dice) -> Branch + Sync),
        mut done: impl FnMut(Dice, Branch),
    ) {
        if self.helpers.is_empty() {
            return self.lead.share(work, done);
        }
        let branch = |&dice: &Dice| {
            let helper =
                &self.helpers[rayon::current_thread_index().unwrap_or(0) % self.helpers.len()];
            (dice, work(&mut helper.lock(), dice))
        };
        let branches: Vec<_> = Dice::ALL.par_iter().with_max_len(1).map(branch).collect();
        branches.into_iter().for_each(|(dice, branch)| done(dice, branch));
    }
}

/// Answers questions about positions with one network at one depth.
pub struct Analyst<'b> {
    team: Team<'b>,
    depth: Depth,
}

impl<'b> Analyst<'b> {
    /// An analyst that shares each deep decision among the threads of the rayon pool.
    pub fn new(brain: &'b dyn Brain, depth: Depth) -> Self {
        let mut analyst = Self::alone(brain, depth);
        if depth.ply >= 2 && rayon::current_num_threads() > 1 {
            let helper = || Mutex::new(search(brain, depth));
            analyst.team.helpers.resize_with(rayon::current_num_threads(), helper);
        }
        analyst
    }

    /// An analyst that works on the calling thread alone, and gives the same answers.
    pub fn alone(brain: &'b dyn Brain, depth: Depth) -> Self {
        Self { team: Team { lead: search(brain, depth), helpers: Vec::new() }, depth }
    }

    /// The play to make. One that has no close rival is not searched to full depth.
    pub fn choose(&mut self, position: &Position, dice: Dice, stakes: Stakes) -> JudgedPlay {
        self.depth.with_limits(|limits| self.team.rank_plays(position, dice, stakes, limits)[0])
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
        let rank =
            |limits: Limits| self.team.rank_plays(position, dice, stakes, limits.listing(top));
        let mut plays = self.depth.with_limits(rank).to_vec();
        if top > SHORTLIST && plays.len() == SHORTLIST {
            let shortlist = plays.clone();
            self.team.glance(position, dice, stakes, |play| {
                if shortlist.iter().all(|listed| listed.candidate != play.candidate) {
                    plays.push(play);
                }
            });
            plays[shortlist.len()..].sort_by_key(JudgedPlay::order);
        }
        plays.truncate(top);
        plays
    }

    /// The engine's whole shortlist, with at least `compared` plays searched to full depth.
    pub(crate) fn shortlist(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        compared: usize,
    ) -> Vec<JudgedPlay> {
        let compared = if self.depth.ply == 0 { SHORTLIST } else { compared };
        let rank = |limits: Limits| {
            self.team.rank_plays(position, dice, stakes, limits.comparing(compared))
        };
        self.depth.with_limits(rank).to_vec()
    }

    /// One play, searched to full depth.
    pub fn judge(&mut self, candidate: &Candidate, stakes: Stakes) -> JudgedPlay {
        self.depth.with_limits(|limits| self.team.judge_play(candidate, stakes, limits))
    }

    /// The cube decision of the player on roll.
    pub fn cube(&mut self, position: &Position, stakes: Stakes) -> CubeVerdict {
        self.depth.with_limits(|limits| self.team.judge_cube(position, stakes, limits))
    }

    /// The likely play of each of [`Dice::ALL`], judged without lookahead.
    pub(crate) fn every_roll(&mut self, position: &Position, stakes: Stakes) -> [JudgedPlay; 21] {
        Dice::ALL.map(|dice| self.team.likely_play(position, dice, stakes))
    }
}

fn search(brain: &dyn Brain, depth: Depth) -> HostSearch<'_> {
    let mut networks = brain.networks();
    if depth.ply == 0 {
        return Search::new(networks, Vec::new());
    }
    if depth.bearoff {
        networks.main = Box::new(WithBearoff::new(&bearoff::TABLE, networks.main));
    }
    Search::new(networks, vec![CacheEntry::EMPTY; CACHE_ENTRIES])
}
