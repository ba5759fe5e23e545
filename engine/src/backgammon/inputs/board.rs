//! One input for "the k-th checker of this side in this place".
//!
//! Each checker adds one row, so moving it takes one row away and adds another.

use crate::backgammon::{BAR, Play, Position, Side};

/// The checkers of a stack that have a row of their own; higher ones repeat the last row.
const fn rows_of(place: usize) -> u8 {
    match place {
        0 => 15,
        1..=6 => 6,
        7..=13 => 4,
        _ => 3,
    }
}

/// The row of the checker with `k` others under it, at `[place][k]`.
static ROW: [[u8; 16]; 32] = {
    let mut table = [[0; 16]; 32];
    let mut place = 0;
    let mut first = 0;
    while place <= BAR as usize {
        let mut under = 0;
        while under < 16 {
            let last = rows_of(place) - 1;
            table[place][under as usize] = first + if under < last { under } else { last };
            under += 1;
        }
        first += rows_of(place);
        place += 1;
    }
    table
};

const ON_ROLL: u16 = 0;
const WAITING: u16 = ROW[BAR as usize][15] as u16 + 1;

/// How many inputs describe the checkers.
pub(super) const BOARD_INPUTS: usize = 2 * WAITING as usize;
/// How many of them are on: one for each checker.
pub(super) const CHECKER_ROWS: usize = 30;

#[inline(always)]
fn row(side: u16, place: u8, under: u8) -> u16 {
    side + u16::from(ROW[usize::from(place & 31)][usize::from(under & 15)])
}

/// The row of every checker.
#[inline(always)]
pub(super) fn board_rows(position: &Position) -> [u16; CHECKER_ROWS] {
    let mut rows = [0; CHECKER_ROWS];
    rows[..15].copy_from_slice(&side_rows(ON_ROLL, position.on_roll()));
    rows[15..].copy_from_slice(&side_rows(WAITING, position.waiting()));
    rows
}

/// Writes a whole stack's rows for every place and keeps as many as it has checkers, because a
/// loop over the checkers would mispredict its end at nearly every point.
#[inline(always)]
fn side_rows(first: u16, side: &Side) -> [u16; 15] {
    let mut rows = [0; 32];
    let mut filled = 0;
    for place in 0..=BAR {
        rows[filled..filled + 16].copy_from_slice(&ROW[usize::from(place)]);
        filled = (filled + usize::from(side.on(place))) & 15;
    }
    core::array::from_fn(|checker| first + u16::from(rows[checker]))
}

/// Calls `swap` with the row to take away and the row to add, for each checker that `play` moves or
/// hits. They lead from `before.turned()` to the position after it.
#[inline(always)]
pub(super) fn for_each_swap(before: &Position, play: &Play, mut swap: impl FnMut([u16; 2])) {
    let mut counts = before.on_roll().padded_counts();
    let mut on_bar = before.waiting().on(BAR);
    for step in play.steps() {
        let from = usize::from(step.from & 31);
        let to = usize::from(step.to & 31);
        counts[from] = counts[from].wrapping_sub(1);
        swap([row(WAITING, step.from, counts[from]), row(WAITING, step.to, counts[to])]);
        counts[to] = counts[to].wrapping_add(1);
        if step.hits {
            swap([row(ON_ROLL, BAR - step.to, 0), row(ON_ROLL, BAR, on_bar)]);
            on_bar += 1;
        }
    }
}
