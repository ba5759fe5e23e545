//! What one colour sees from a point along a line, in twelve bits.
//!
//! Nothing beyond an enemy stone or the edge can matter. So each side of the point is its own
//! stones, nearest first, and then a 1 where it is blocked or out of reach. That makes tables of
//! every view small enough for a chip, and quick enough to work out while compiling.

use super::{REACH, Run};

/// How many views there are.
pub(crate) const VIEWS: usize = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View(pub(crate) u16);

/// One side of a view, by five bits of own stones and then five of blocked points: for the side
/// before the middle, whose nearest point is the highest bit, and for the side after it.
static SIDES: [[u8; 1 << 10]; 2] = {
    const fn side(own: u8, blocked: u8) -> u8 {
        let end = (blocked | 32) & (blocked | 32).wrapping_neg();
        own & (end - 1) | end
    }
    let mut table = [[0; _]; 2];
    let mut bits = 0;
    while bits < 1 << 10 {
        let own = bits as u8 & 31;
        let blocked = (bits >> 5) as u8;
        table[0][bits] = side(own.reverse_bits() >> 3, blocked.reverse_bits() >> 3);
        table[1][bits] = side(own, blocked);
        bits += 1;
    }
    table
};

impl View {
    /// From a line's own stones and its blocked points, at one of its bits.
    #[inline(always)]
    pub(crate) fn at(own: u32, blocked: u32, bit: u32) -> Self {
        let own = own >> (bit - REACH);
        let blocked = blocked >> (bit - REACH);
        let before = SIDES[0][(own & 31 | (blocked & 31) << 5) as usize];
        let after = SIDES[1][(own >> 6 & 31 | blocked >> 1 & 31 << 5) as usize];
        Self(u16::from(before) << 6 | u16::from(after))
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % VIEWS
    }

    /// Whether any line looks like this.
    pub(crate) const fn is_possible(self) -> bool {
        self.0 >> 6 != 0 && self.0 & 63 != 0
    }

    /// How many points it takes in before the middle, and after it.
    pub(crate) const fn room(self) -> [i32; 2] {
        [15 - (self.0 >> 6).leading_zeros() as i32, 15 - (self.0 & 63).leading_zeros() as i32]
    }

    /// Whether the point so many steps away is within its room and has no stone. The middle counts
    /// as having one.
    pub(crate) const fn is_free(self, step: i32) -> bool {
        let onwards = if step < 0 { self.0 >> (5 - step) } else { (self.0 & 63) << 1 >> step };
        step != 0 && onwards > 1 && onwards & 1 == 0
    }

    /// With a stone on a free point, which is a higher number.
    pub(crate) const fn with(self, step: i32) -> Self {
        Self(self.0 | 1 << if step < 0 { 5 - step } else { step - 1 })
    }

    /// The stones that adjoin the middle before it, and after it.
    pub(crate) const fn adjoining(self) -> [i32; 2] {
        let [before, after] = self.room();
        [
            ((self.0 >> 6) ^ 1 << before).trailing_ones() as i32,
            ((self.0 & 63) ^ 1 << after).trailing_ones() as i32,
        ]
    }

    pub(super) fn run(self) -> Run {
        let [before, after] = self.adjoining();
        let room = self.room();
        let is_blocked = |stones, room| u8::from(stones == room && room < REACH as i32);
        Run {
            length: (before + after) as u8,
            blocked: is_blocked(before, room[0]) + is_blocked(after, room[1]),
        }
    }
}
