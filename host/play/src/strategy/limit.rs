//! How long a search may go on.

use std::time::{Duration, Instant};

use sheshbesh_engine::strategy::{Budget, Thought};

/// What a move may cost. Whichever runs out first ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Limit {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

impl Limit {
    /// So many nodes, which gives the same move on every machine.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// So many iterations.
    pub fn depth(depth: u8) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// So much time.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// Slots for a table that suits it. A larger one would only miss the processor's cache.
    pub(crate) fn table_entries(self) -> usize {
        let by_time = self.time.map(|time| time.as_micros().min(1 << 30) as u64);
        let by_depth = self.depth.map(|depth| 256 << (2 * depth.min(5)));
        let nodes = self.nodes.into_iter().chain(by_time).chain(by_depth).min().unwrap_or(1 << 18);
        nodes.saturating_mul(2).clamp(1 << 10, 1 << 21) as usize
    }

    /// Runs a search within the limit, and until `stop` says so. `report` is told of each iteration.
    pub(crate) fn spend<Move, T>(
        self,
        analysing: bool,
        stop: &dyn Fn() -> bool,
        report: &dyn Fn(&Thought<Move>),
        search: impl FnOnce(Budget<Move>) -> T,
    ) -> T {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline) || stop();
        let go_on = |thought: &Thought<Move>| {
            report(thought);
            true
        };
        let mut budget = Budget::nodes(self.nodes.unwrap_or(u64::MAX));
        budget.depth = self.depth.unwrap_or(u8::MAX);
        budget.analysing = analysing;
        budget.stop = &is_late;
        budget.go_on = &go_on;
        search(budget)
    }
}
