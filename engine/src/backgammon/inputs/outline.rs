//! The little that the tactical measures need to know of a side.

use crate::backgammon::Position;
use crate::backgammon::side::{BAR, POINTS, Side};

/// Plain words, so that several positions can be worked on in the lanes of a vector.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    /// Points with a checker, and the bar if it has one.
    pub(super) occupied: u32,
    /// Points with two checkers or more.
    pub(super) made: u32,
    pub(super) on_bar: u32,
    pub(super) pips: u32,
}

impl Outline {
    #[inline(always)]
    pub(super) fn rearmost(self) -> u32 {
        31 - (self.occupied | 1).leading_zeros()
    }

    /// The places that the last checker has yet to pass.
    #[inline(always)]
    pub(super) fn ahead(self) -> u32 {
        (1 << self.rearmost()) - 1
    }

    #[inline(always)]
    pub(super) fn blots(self) -> u32 {
        self.occupied & !self.made & POINTS
    }
}

/// The outlines of `N` sides, field by field.
pub(super) struct Outlines<const N: usize>([[u32; N]; 4]);

impl<const N: usize> Outlines<N> {
    /// Those of the players on roll, and those of the others. Spare lanes have no checkers.
    #[inline(always)]
    pub(super) fn of<'p>(positions: impl IntoIterator<Item = &'p Position>) -> [Self; 2] {
        let mut on_roll = Self([[0; N]; 4]);
        let mut waiting = Self([[0; N]; 4]);
        for (lane, position) in (0..N).zip(positions) {
            on_roll.set(lane, position.on_roll());
            waiting.set(lane, position.waiting());
        }
        [on_roll, waiting]
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, side: &Side) {
        let [occupied, made, on_bar, pips] = &mut self.0;
        occupied[lane] = side.occupied();
        made[lane] = side.made();
        on_bar[lane] = side.on(BAR).into();
        pips[lane] = side.pips();
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Outline {
        let [occupied, made, on_bar, pips] = &self.0;
        Outline {
            occupied: occupied[lane],
            made: made[lane],
            on_bar: on_bar[lane],
            pips: pips[lane],
        }
    }
}
