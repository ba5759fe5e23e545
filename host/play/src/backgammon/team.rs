//! The engine's search on each thread, with a cache and the bear-off table.

use parking_lot::Mutex;
use rayon::prelude::*;
use sheshbesh_engine::backgammon::{CacheEntry, Dice, Lookahead, Search};
use sheshbesh_engine::internal::backgammon::Branch;
use sheshbesh_engine::internal::backgammon::bearoff::WithBearoff;

use super::race::RECORDS;
use super::{BoxedEvaluator, Brain, Depth};

/// Slots in each thread's cache: more than the inner nodes of a 3-ply decision.
pub(super) const CACHE_ENTRIES: usize = 4096;
/// The same with rollouts, whose first turns come again and again among many that never do.
const ROLLOUT_CACHE_ENTRIES: usize = 32_768;

pub(super) type HostSearch<'b> = Search<BoxedEvaluator<'b>, Vec<CacheEntry>>;

pub(super) struct Team<'b> {
    lead: HostSearch<'b>,
    /// One for each thread of the pool, or none.
    helpers: Vec<Mutex<HostSearch<'b>>>,
}

impl<'b> Team<'b> {
    /// Works on the calling thread.
    pub(super) fn alone(brain: &'b dyn Brain, depth: Depth) -> Self {
        Self { lead: search(brain, depth), helpers: Vec::new() }
    }

    /// Works on the threads of the rayon pool.
    pub(super) fn of_pool(brain: &'b dyn Brain, depth: Depth) -> Self {
        let threads = rayon::current_num_threads();
        let helpers = (0..threads).filter(|_| threads > 1);
        let helpers = helpers.map(|_| Mutex::new(search(brain, depth))).collect();
        Self { lead: search(brain, depth), helpers }
    }

    /// Has `work` done for each item by one search or another, and keeps the order.
    pub(super) fn map<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&mut HostSearch<'b>, &I) -> T + Sync,
    ) -> Vec<T> {
        let helpers = &self.helpers;
        if helpers.is_empty() {
            return items.iter().map(|item| work(&mut self.lead, item)).collect();
        }
        let helper = || &helpers[rayon::current_thread_index().unwrap_or(0) % helpers.len()];
        items.par_iter().with_max_len(1).map(|item| work(&mut helper().lock(), item)).collect()
    }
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
        let branches = self.map(&Dice::ALL, |search, &dice| work(search, dice));
        Dice::ALL.into_iter().zip(branches).for_each(|(dice, branch)| done(dice, branch));
    }
}

fn search(brain: &dyn Brain, depth: Depth) -> HostSearch<'_> {
    let mut networks = brain.networks();
    if depth.ply == 0 {
        return Search::new(networks, Vec::new());
    }
    if depth.bearoff {
        networks.main = Box::new(WithBearoff::new(&RECORDS, networks.main));
    }
    let entries = if depth.deep { ROLLOUT_CACHE_ENTRIES } else { CACHE_ENTRIES };
    Search::new(networks, vec![CacheEntry::EMPTY; entries])
}
