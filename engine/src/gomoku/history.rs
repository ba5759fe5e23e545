//! The history heuristic: a point that was best in one line is tried early in the next.

use crate::lines::{LARGEST, Point};
use crate::strategy::Colour;

/// For each colour and point, a running mean of how a stone there has done.
pub(super) struct History([[i8; 32 * LARGEST as usize]; 2]);

impl History {
    pub(super) const EMPTY: Self = Self([[0; _]; 2]);

    /// What it adds to a move's worth.
    #[inline(always)]
    pub(super) fn of(&self, mover: Colour, point: Point) -> i32 {
        self.0[mover.index()][usize::from(point.0)].into()
    }

    /// Moves the `best` point up, and those that were listed before it down. A deep search counts more.
    pub(super) fn learn(
        &mut self,
        mover: Colour,
        listed: impl Iterator<Item = Point>,
        best: Point,
        depth: i32,
    ) {
        let weight = (2 + depth).clamp(1, 64);
        for point in listed {
            let goal = if point == best { 127 } else { -127 };
            let record = &mut self.0[mover.index()][usize::from(point.0)];
            *record += ((goal - i32::from(*record)) * weight / 256) as i8;
            if point == best {
                break;
            }
        }
    }
}
