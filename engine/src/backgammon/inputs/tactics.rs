//! Measures that a first layer is slow to work out from the checkers. Each picks one row.

use super::board::BOARD_INPUTS;
use super::outline::{Outline, Outlines};
use super::shots::{Shots, shots};
use crate::backgammon::Position;
use crate::backgammon::side::{BAR, HOME, mirror};

/// How many measures there are.
pub(super) const TACTICS: usize = STEADY + RESTLESS;
pub(super) const STEADY: usize = 8;
pub(super) const RESTLESS: usize = 4;

/// The rows of each measure, in the order of [`measures`].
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
    // A PC needs it inlined into each set of instructions, and a chip has room for one copy.
    #[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), inline(always))]
    #[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), inline(never))]
    pub(super) fn of(position: &Position) -> Self {
        TacticsInLanes::<1>::of([position]).get(0)
    }
}

/// The tactics of `N` positions, worked out in the lanes of vectors.
pub(super) struct TacticsInLanes<const N: usize>([[u32; N]; TACTICS]);

impl<const N: usize> TacticsInLanes<N> {
    #[inline(always)]
    pub(super) fn of<'p>(positions: impl IntoIterator<Item = &'p Position>) -> Self {
        let [on_roll, waiting] = Outlines::<N>::of(positions);
        let attacks = shots::<true, N>(&on_roll, &waiting);
        let threats = shots::<false, N>(&waiting, &on_roll);
        let mut rows = [[0; N]; TACTICS];
        for lane in 0..N {
            let values = measures(
                on_roll.get(lane),
                waiting.get(lane),
                attacks.get(lane),
                threats.get(lane),
            );
            for (measure, rows) in rows.iter_mut().enumerate() {
                rows[lane] = FIRST_ROW[measure] + values[measure].min(ROWS[measure] - 1);
            }
        }
        Self(rows)
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Tactics {
        let mut rows = [0; TACTICS];
        for (row, rows) in rows.iter_mut().zip(&self.0) {
            *row = rows[lane] as u16;
        }
        let [throws, pips, threat, steady @ .., lead] = rows;
        Tactics { steady, restless: [throws, pips, threat, lead] }
    }
}

#[inline(always)]
fn measures(on_roll: Outline, waiting: Outline, attack: Shots, threat: Shots) -> [u32; TACTICS] {
    let ahead_of_roller = blocks(on_roll, waiting);
    let ahead_of_waiter = blocks(waiting, on_roll);
    [
        // Single shots are counted exactly, since one more is often the whole difference.
        attack.throws.min(24) + thirds(attack.throws.saturating_sub(24)),
        u32::from(ROOTS[thirds(attack.pips).min(255) as usize]),
        thirds(threat.throws),
        free_throws(on_roll, ahead_of_roller),
        free_throws(waiting, ahead_of_waiter),
        longest_prime(ahead_of_roller),
        longest_prime(ahead_of_waiter),
        entry(on_roll, waiting),
        entry(waiting, on_roll),
        on_roll.rearmost() / 2,
        waiting.rearmost() / 2,
        race_lead(on_roll, waiting),
    ]
}

/// A third of a small number, rounded up, in fewer steps than `div_ceil` takes.
#[inline(always)]
const fn thirds(number: u32) -> u32 {
    ((number + 2) * 43_691) >> 17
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
fn blocks(runner: Outline, blocker: Outline) -> u32 {
    mirror(blocker.made) & runner.ahead()
}

/// A third of the throws out of 36 with which the last checker can play two dice.
#[inline(always)]
fn free_throws(runner: Outline, blocks: u32) -> u32 {
    let next_twelve = ((u64::from(blocks) << 12) >> runner.rearmost()) as usize & 0xfff;
    FREE_THROWS[next_twelve / 8] >> (4 * (next_twelve % 8)) & 15
}

/// Indexed by the next twelve points, with bit `12 - d` set when the one `d` away is blocked. Eight
/// entries share a word, to save flash.
static FREE_THROWS: [u32; 512] = {
    const fn open(blocks: usize, distance: usize) -> bool {
        blocks >> (12 - distance) & 1 == 0
    }
    let mut table = [0; 512];
    let mut throws = 0;
    let mut index = 0;
    while index < 36 * 4096 {
        let blocks = index / 36;
        let first = index % 36 / 6 + 1;
        let second = index % 6 + 1;
        if (open(blocks, first) || open(blocks, second)) && open(blocks, first + second) {
            throws += 1;
        }
        if index % 36 == 35 {
            table[blocks / 8] |= thirds(throws) << (4 * (blocks % 8));
            throws = 0;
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
fn entry(entering: Outline, blocker: Outline) -> u32 {
    u32::from(entering.on_bar > 0) * (1 + (blocker.made & HOME).count_ones())
}

/// Sixteen steps of the lead for a race, in proportion to its length, and sixteen for contact.
#[inline(always)]
fn race_lead(on_roll: Outline, waiting: Outline) -> u32 {
    let is_race = on_roll.rearmost() + waiting.rearmost() <= u32::from(BAR);
    // Being on roll is worth about four pips.
    let lead = waiting.pips as i32 + 4 - on_roll.pips as i32;
    let spread = u32::from(ROOTS[((on_roll.pips + waiting.pips) as usize / 2).min(255)]) as i32 + 1;
    let (first, step) = if is_race { (0, spread) } else { (16, 2 * spread) };
    let scaled = (lead * 3 + 8 * step).max(0).min(15 * step) as u32;
    first + ((scaled * RECIPROCALS[step as usize % 64]) >> 16)
}

/// 65,536 over each step, rounded up. That divides exactly up to sixteen times the step, and
/// a division would hold up all that follows.
static RECIPROCALS: [u32; 64] = {
    let mut table = [0; 64];
    let mut step = 1;
    while step < table.len() {
        table[step] = 65_536u32.div_ceil(step as u32);
        step += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_divisions_are_exact() {
        assert!((0..36 * 25).all(|number| thirds(number) == number.div_ceil(3)));
        for (step, reciprocal) in (1..).zip(&RECIPROCALS[1..]) {
            assert!((0..=15 * step).all(|scaled| (scaled * reciprocal) >> 16 == scaled / step));
        }
    }
}
