//! One player's fifteen checkers.

/// Where borne-off checkers are counted. Points run from 1 to 24, and checkers move downwards.
pub const OFF: u8 = 0;
/// Where checkers that were hit wait to enter.
pub const BAR: u8 = 25;
/// Checkers on each side.
pub const CHECKERS: u8 = 15;

/// Points 1 to 24 as a mask, bit `p` standing for point `p`.
pub(crate) const POINTS: u32 = 0x01ff_fffe;
/// Points 1 to 6.
pub(crate) const HOME: u32 = 0x7e;

/// The same points as the other player numbers them.
#[inline(always)]
pub(crate) fn mirror(points: u32) -> u32 {
    points.reverse_bits() >> 6
}

/// One player's checkers, with the points numbered from that player's home board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side {
    /// Longer than the board, so that an index masked to five bits needs no bounds check.
    counts: [u8; 32],
    occupied: u32,
    made: u32,
    pips: u32,
}

impl Side {
    /// The caller has checked that `counts` adds up to [`CHECKERS`].
    pub(crate) const fn new(counts: [u8; 26]) -> Self {
        let mut side = Self { counts: [0; 32], occupied: 0, made: 0, pips: 0 };
        let mut point = 0;
        while point < counts.len() {
            side.counts[point] = counts[point];
            side.occupied |= ((counts[point] > 0) as u32) << point;
            side.made |= ((counts[point] > 1) as u32) << point;
            side.pips += counts[point] as u32 * point as u32;
            point += 1;
        }
        side
    }

    /// Checkers on a point, on the [`BAR`] or [`OFF`].
    #[inline(always)]
    pub fn on(&self, point: u8) -> u8 {
        self.counts[usize::from(point.min(31))]
    }

    /// Checkers in every place, from [`OFF`] to the [`BAR`].
    pub fn counts(&self) -> [u8; 26] {
        core::array::from_fn(|point| self.counts[point])
    }

    #[inline(always)]
    pub(crate) fn padded_counts(&self) -> [u8; 32] {
        self.counts
    }

    /// The pips needed to bear everything off.
    #[inline(always)]
    pub fn pips(&self) -> u32 {
        self.pips
    }

    /// The place of the checker furthest from home; [`OFF`] when all are off.
    #[inline(always)]
    pub fn rearmost(&self) -> u8 {
        (self.occupied | 1).ilog2() as u8
    }

    /// Points with a checker, and the bar if it has one.
    #[inline(always)]
    pub(crate) fn occupied(&self) -> u32 {
        self.occupied & !1
    }

    /// Points with two checkers or more.
    #[inline(always)]
    pub(crate) fn made(&self) -> u32 {
        self.made & POINTS
    }

    /// Points with exactly one checker.
    #[inline(always)]
    pub(crate) fn blots(&self) -> u32 {
        self.occupied & !self.made & POINTS
    }

    /// Moves one checker, which must be there.
    #[inline(always)]
    pub(crate) fn shift(&mut self, from: u8, to: u8) {
        let from = usize::from(from & 31);
        let to = usize::from(to & 31);
        let left = self.counts[from] - 1;
        let reached = self.counts[to] + 1;
        self.counts[from] = left;
        self.counts[to] = reached;
        self.occupied = self.occupied & !(u32::from(left == 0) << from) | 1 << to;
        self.made = self.made & !(u32::from(left == 1) << from) | u32::from(reached > 1) << to;
        self.pips = self.pips + to as u32 - from as u32;
    }
}
