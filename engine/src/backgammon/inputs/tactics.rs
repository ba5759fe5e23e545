//! Measures that a first layer is slow to work out from the checkers. Each picks one row.

use super::board::BOARD_INPUTS;
use super::shots::{Obstacles, shots};
use crate::backgammon::Position;
use crate::backgammon::side::{BAR, HOME, Side};

/// How many measures there are.
pub(super) const TACTICS: usize = STEADY + RESTLESS;
pub(super) const STEADY: usize = 8;
pub(super) const RESTLESS: usize = 4;

/// The rows of each measure, in the order of [`tactical_rows`].
const ROWS: [u32; TACTICS] = [29, 16, 12, 13, 13, 6, 6, 8, 8, 13, 13, 32];

const FIRST_ROW: [u32; TACTICS] = {
    let mut first = [BOARD_INPUTS as u32; TACTICS];
    let mut measure = 1;
    while measure < TACTICS {
        first[measure] = first[measure - 1] + ROWS[measure - 1];
        measure += 1;
    }
    first
};

/// How many inputs the measures have in all.
pub(super) const TACTICAL_INPUTS: usize =
    (FIRST_ROW[TACTICS - 1] + ROWS[TACTICS - 1]) as usize - BOARD_INPUTS;

/// The row of every measure.
pub(super) struct Tactics {
    /// Of those that a play seldom changes, whose rows are cheaper to swap when it does.
    pub(super) steady: [u16; STEADY],
    /// Of shots and the race, whose rows are added for every play.
    pub(super) restless: [u16; RESTLESS],
}

impl Tactics {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let [throws, pips, threat, steady @ .., lead] = tactical_rows(position);
        Self { steady, restless: [throws, pips, threat, lead] }
    }
}

#[inline(always)]
fn tactical_rows(position: &Position) -> [u16; TACTICS] {
    let on_roll = position.on_roll();
    let waiting = position.waiting();
    let [for_roller, for_waiter] = Obstacles::of(position);
    let attack = shots::<true>(on_roll, for_roller);
    let threat = shots::<false>(waiting, for_waiter);
    let ahead_of_roller = blocks(on_roll, for_roller);
    let ahead_of_waiter = blocks(waiting, for_waiter);
    let measures = [
        // Single shots are counted exactly, since one more is often the whole difference.
        attack.throws.min(24) + attack.throws.saturating_sub(22) / 3,
        u32::from(ROOTS[(attack.pips as usize).div_ceil(3).min(255)]),
        threat.throws.div_ceil(3),
        free_throws(on_roll, ahead_of_roller).div_ceil(3),
        free_throws(waiting, ahead_of_waiter).div_ceil(3),
        longest_prime(ahead_of_roller),
        longest_prime(ahead_of_waiter),
        entry(on_roll, waiting),
        entry(waiting, on_roll),
        u32::from(on_roll.rearmost() / 2),
        u32::from(waiting.rearmost() / 2),
        race_lead(position),
    ];
    let mut rows = [0; TACTICS];
    for measure in 0..TACTICS {
        rows[measure] = (FIRST_ROW[measure] + measures[measure].min(ROWS[measure] - 1)) as u16;
    }
    rows
}

static ROOTS: [u8; 256] = {
    let mut roots = [0; 256];
    let mut square = 0;
    while square < roots.len() {
        roots[square] = square.isqrt() as u8;
        square += 1;
    }
    roots
};

/// The blocker's points that the runner's last checker has yet to pass.
#[inline(always)]
fn blocks(runner: &Side, blocker: Obstacles) -> u32 {
    blocker.made & ((1 << runner.rearmost()) - 1)
}

/// Throws out of 36 with which the last checker can play two dice.
#[inline(always)]
fn free_throws(runner: &Side, blocks: u32) -> u32 {
    u32::from(FREE_THROWS[((u64::from(blocks) << 12) >> runner.rearmost()) as usize & 0xfff])
}

/// Indexed by the next twelve points, with bit `12 - d` set when the one `d` away is blocked.
static FREE_THROWS: [u8; 4096] = {
    const fn open(blocks: usize, distance: usize) -> bool {
        blocks >> (12 - distance) & 1 == 0
    }
    let mut table = [0; 4096];
    let mut index = 0;
    while index < 36 * table.len() {
        let (blocks, first, second) = (index / 36, index % 36 / 6 + 1, index % 6 + 1);
        if (open(blocks, first) || open(blocks, second)) && open(blocks, first + second) {
            table[blocks] += 1;
        }
        index += 1;
    }
    table
};

/// The most points in a row, less one: a single point is no prime.
#[inline(always)]
fn longest_prime(mut blocks: u32) -> u32 {
    let mut length = 0;
    for _ in 0..5 {
        blocks &= blocks >> 1;
        length += u32::from(blocks != 0);
    }
    length
}

/// Zero when not on the bar, and otherwise one more than the points closed to entry.
#[inline(always)]
fn entry(entering: &Side, blocker: &Side) -> u32 {
    u32::from(entering.on(BAR) > 0) * (1 + (blocker.made() & HOME).count_ones())
}

/// Sixteen steps of the lead for a race, in proportion to its length, and sixteen for contact.
#[inline(always)]
fn race_lead(position: &Position) -> u32 {
    let (on_roll, waiting) = (position.on_roll().pips(), position.waiting().pips());
    // Being on roll is worth about four pips.
    let lead = waiting as i32 + 4 - on_roll as i32;
    let spread = u32::from(ROOTS[((on_roll + waiting) as usize / 2).min(255)]) as i32 + 1;
    let (first, step) = if position.is_race() { (0, spread) } else { (16, 2 * spread) };
    first + ((lead * 3 + 8 * step).max(0) / step).min(15) as u32
}
