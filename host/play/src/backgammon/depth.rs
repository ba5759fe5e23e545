//! How hard an analyst thinks.

use std::time::{Duration, Instant};

use sheshbesh_engine::backgammon::{Limits, MAX_PLY};

/// Working out a race cannot be stopped, and takes up to about this long.
const LONGEST_RACE: Duration = Duration::from_millis(200);

/// How far to look ahead, and what a decision may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Depth {
    /// Rolls of lookahead, from 0 to 3. At 0 the network is used alone, without the bear-off table.
    pub ply: u8,
    /// The longest that a decision may take.
    pub time: Option<Duration>,
    /// The most rolls that a decision may play. Unlike time, it gives the same answer everywhere.
    /// With it there are no rollouts, and only the bear-off table helps with races.
    pub rolls: Option<u32>,
    /// Whether races are looked up or worked out, where they can be. Without that, the answers are
    /// those of a chip.
    pub bearoff: bool,
    /// Whether close decisions are settled by truncated rollouts.
    pub deep: bool,
}

impl Depth {
    /// 2-ply, and truncated rollouts where that leaves a decision close.
    pub const DEEP: Self = Self { ply: 2, time: None, rolls: None, bearoff: true, deep: true };

    /// This many plies, whatever they cost.
    pub const fn ply(ply: u8) -> Self {
        let ply = if ply < MAX_PLY { ply } else { MAX_PLY };
        Self { ply, deep: false, ..Self::DEEP }
    }

    pub(super) fn solves_races(self) -> bool {
        let has_time = self.time.is_none_or(|time| time >= LONGEST_RACE);
        self.bearoff && self.ply > 0 && self.rolls.is_none() && has_time
    }

    pub(super) fn rolls_out(self) -> bool {
        self.deep && self.ply > 0 && self.rolls.is_none()
    }

    /// Starts the clock for one decision.
    pub(super) fn start(self) -> Clock {
        Clock { depth: self, deadline: self.time.and_then(|time| Instant::now().checked_add(time)) }
    }
}

/// A decision's depth and its deadline.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) depth: Depth,
    deadline: Option<Instant>,
}

impl Clock {
    pub(super) fn is_out(self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The same deadline for a shallower search.
    pub(super) fn at_ply(self, ply: u8) -> Self {
        Self { depth: Depth { ply: ply.min(self.depth.ply), ..self.depth }, ..self }
    }

    pub(super) fn with_limits<T>(self, ask: impl FnOnce(Limits) -> T) -> T {
        let rolls = self.depth.rolls.unwrap_or(u32::MAX);
        ask(Limits::ply(self.depth.ply).within_rolls(rolls).until(&|| self.is_out()))
    }
}
