//! When a search stops.

use super::{PROVED, Thought, WIN};

/// Nodes between two looks at the caller's clock.
const GLANCE: u64 = 128;

/// What a search may cost. Depth and nodes give the same answer on every machine.
#[non_exhaustive]
pub struct Budget<'a, Move> {
    /// The deepest iteration.
    pub depth: u8,
    /// The most positions to visit.
    pub nodes: u64,
    /// Asked now and then whether to stop at once.
    pub stop: &'a dyn Fn() -> bool,
    /// Told of each iteration that another could follow, and says whether to begin that.
    pub go_on: &'a dyn Fn(&Thought<Move>) -> bool,
    /// Whether a move that is forced is searched all the same, for its score.
    pub analysing: bool,
}

impl<Move> Budget<'_, Move> {
    /// The deepest that any search goes.
    pub const DEEPEST: u8 = 60;

    /// So many nodes, to any depth.
    pub fn nodes(nodes: u64) -> Self {
        Self { depth: Self::DEEPEST, nodes, stop: &|| false, go_on: &|_| true, analysing: false }
    }
}

/// Counts a search's nodes against its budget.
pub(crate) struct Meter<'a, Move> {
    budget: Budget<'a, Move>,
    nodes: u64,
    next_glance: u64,
    stopped: bool,
}

impl<'a, Move: Copy> Meter<'a, Move> {
    pub(crate) fn new(budget: Budget<'a, Move>) -> Self {
        Self { budget, nodes: 0, next_glance: 0, stopped: false }
    }

    /// Counts a node, and says whether the search has to stop.
    #[inline(always)]
    pub(crate) fn spend(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes >= self.next_glance {
            self.next_glance = self.budget.nodes.min(self.nodes + GLANCE);
            self.stopped |= self.nodes >= self.budget.nodes || (self.budget.stop)();
        }
        self.stopped
    }

    #[inline(always)]
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// The depth that a thought may claim when the iteration of `depth` has ended, or been stopped.
    pub(crate) fn reached(&self, depth: u8) -> u8 {
        depth - u8::from(self.stopped && depth > 1)
    }

    /// The depth to search after `so_far`, which is brought up to date, if there is to be one.
    pub(crate) fn next_depth(&self, so_far: &mut Thought<Move>, is_forced: bool) -> Option<u8> {
        so_far.nodes = self.nodes;
        if so_far.depth > 0 && (self.stopped || !(self.budget.go_on)(so_far)) {
            return None;
        }
        let is_settled =
            so_far.score.abs() >= PROVED && WIN - so_far.score.abs() <= i32::from(so_far.depth);
        let is_idle = is_forced && !self.budget.analysing;
        let deepest = self.budget.depth.clamp(1, Budget::<Move>::DEEPEST);
        (so_far.depth == 0 || so_far.depth < deepest && !is_settled && !is_idle)
            .then_some(so_far.depth + 1)
    }
}
