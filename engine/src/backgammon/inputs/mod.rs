//! What a network sees of a position, and what its outputs mean.
//!
//! Every input is on or off, and an input that is on adds its row of weights to the first layer.
//! Trained weights depend on this numbering: a change to it needs a new [`Encoding`].
//!
//! Evaluators and the trainer never number the inputs themselves. They ask [`Encoding::rows`] about
//! a whole position, [`Inputs`] about the plays from one, and [`Encoding::read`] about the
//! outputs.

mod board;
mod encoding;
mod outline;
mod shots;
mod tactics;

use heapless::Vec;

use super::{Candidate, Play, Position};
use crate::net::{ABREAST, Difference};
use board::{CHECKER_ROWS, board_rows, for_each_swap};
pub(super) use encoding::scores;
pub use encoding::{EFFICIENCY_OFFSET, Encoding, Output, RANKING_SCALE};
use tactics::{RESTLESS, STEADY, TACTICS, Tactics, TacticsInLanes};

/// The most rows that one position has.
pub const MOST_ROWS: usize = CHECKER_ROWS + TACTICS;
/// A play moves four checkers at most, hits as many, and may change every steady measure.
const MOST_SWAPS: usize = 8 + STEADY;

/// From this many plays on, their tactics are quicker to work out together.
const WORTH_LANES: usize = 4;

/// Rows that are added up.
pub type Rows = Vec<u16, MOST_ROWS>;

/// The inputs of the plays from one position, as changes to rows that are summed once. This is the
/// accumulator of NNUE networks.
#[derive(Clone, Debug)]
pub struct Inputs {
    encoding: Encoding,
    prepared: Position,
    steady: [u16; STEADY],
}

impl Inputs {
    /// Inputs that have yet to be [prepared](Self::prepare).
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, prepared: Position::START, steady: [0; STEADY] }
    }

    /// The encoding that they follow.
    #[inline(always)]
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Gets ready for plays from `position`, and gives the rows to sum and keep.
    #[inline(always)]
    pub fn prepare(&mut self, position: &Position) -> Rows {
        self.prepared = *position;
        let turned = position.turned();
        let mut rows = Rows::from_array(board_rows(&turned));
        if self.encoding.has_tactics() {
            self.steady = Tactics::of(&turned).steady;
            // `MOST_ROWS` leaves room.
            _ = rows.extend_from_slice(&self.steady);
        }
        rows
    }

    /// How the kept rows become those of the position after a play.
    #[inline(always)]
    pub fn change(&self, candidate: &Candidate) -> Change {
        let mut change = [Change::NONE];
        self.write_changes(core::slice::from_ref(candidate), &mut change);
        change[0]
    }

    /// The same for up to `N` plays, over changes that these inputs have made before.
    #[inline(always)]
    pub(super) fn write_changes<const N: usize>(
        &self,
        candidates: &[Candidate],
        changes: &mut [Change; N],
    ) {
        for (change, candidate) in changes.iter_mut().zip(candidates) {
            self.move_checkers(candidate.play(), change);
        }
        if !self.encoding.has_tactics() {
            return;
        }
        if N >= WORTH_LANES && candidates.len() >= WORTH_LANES {
            let tactics = TacticsInLanes::<N>::of(candidates.iter().map(Candidate::result));
            for (lane, change) in changes.iter_mut().enumerate().take(candidates.len()) {
                self.add_tactics(&tactics.get(lane), change);
            }
        } else {
            for (change, candidate) in changes.iter_mut().zip(candidates) {
                self.add_tactics(&Tactics::of(candidate.result()), change);
            }
        }
    }

    #[inline(always)]
    fn add_tactics(&self, tactics: &Tactics, change: &mut Change) {
        let mut length = change.length;
        for (before, after) in self.steady.into_iter().zip(tactics.steady) {
            // Writing every pair and counting only some avoids a branch that is hard to predict.
            change.swaps[length % MOST_SWAPS] = [before, after];
            length += usize::from(before != after);
        }
        change.length = length;
        change.added = Some(tactics.restless);
    }

    /// Sets the swaps of `change` to those of the checkers. For an encoding without tactics that is
    /// all, and needs no position to be built.
    #[inline(always)]
    pub(super) fn move_checkers(&self, play: &Play, change: &mut Change) {
        let mut length = 0usize;
        let mut landed = u16::MAX;
        for_each_swap(&self.prepared, play, |[out, into]| {
            // A checker that moves on is one swap. That repays a branch only where rows are dear.
            if ABREAST == 1 && out == landed {
                change.swaps[length.wrapping_sub(1) % MOST_SWAPS][1] = into;
            } else {
                change.swaps[length % MOST_SWAPS] = [out, into];
                length += 1;
            }
            landed = into;
        });
        change.length = length;
    }
}

/// What one play does to the kept rows.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    swaps: [[u16; 2]; MOST_SWAPS],
    length: usize,
    added: Option<[u16; RESTLESS]>,
}

impl Change {
    pub(super) const NONE: Self = Self { swaps: [[0; 2]; MOST_SWAPS], length: 0, added: None };

    /// Pairs of a row to take away and a row to add.
    #[inline(always)]
    pub fn swaps(&self) -> &[[u16; 2]] {
        &self.swaps[..self.length.min(MOST_SWAPS)]
    }

    /// Rows to put on top.
    #[inline(always)]
    pub fn added(&self) -> &[u16] {
        self.added.as_slice().as_flattened()
    }
}

impl Difference for Change {
    #[inline(always)]
    fn rows(&self) -> (&[[u16; 2]], &[u16]) {
        (self.swaps(), self.added())
    }
}
