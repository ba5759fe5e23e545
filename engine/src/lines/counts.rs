//! The inputs that tell a network how many points of each class a side has.

use super::class_of;
use super::field::{CLASSES, highest};

/// A class's inputs, or those of them that are in one word.
#[derive(Clone, Copy)]
struct Piece {
    class: u8,
    /// Which of [`STEPS`] it has.
    steps: u8,
    /// Of those inputs, the word before has so many.
    skipped: u8,
    /// Where in the word the rest start.
    start: u8,
}

/// By word. Those that are left over have no steps.
const PIECES: [[Piece; 22]; 4] = {
    let mut table = [[Piece { class: 0, steps: 0, skipped: 0, start: 0 }; _]; 4];
    let mut lengths = [0; 4];
    let mut is_placed = [false; CLASSES];
    let mut next = 0;
    let mut packed = 1;
    while packed < 1 << 9 {
        let levels = highest(packed);
        let class = class_of(levels);
        let steps = match levels {
            _ if is_placed[class as usize] => 0,
            [7, ..] => 0,
            [6, ..] => 1,
            [_, 0, _] => 4,
            [_, _, 0] => 3,
            _ => 2,
        };
        is_placed[class as usize] = true;
        let mut skipped = 0;
        while skipped < STEPS[steps as usize].len() as u8 {
            if skipped == 0 || next % 64 == 0 {
                table[next / 64][lengths[next / 64]] =
                    Piece { class, steps, skipped, start: (next % 64) as u8 };
                lengths[next / 64] += 1;
            }
            skipped += 1;
            next += 1;
        }
        packed += 1;
    }
    assert!(next == 256);
    table
};

/// The counts at which another input comes on. Classes of one level are the most common.
const STEPS: [&[usize]; 5] =
    [&[], &[1], &[1, 2, 3], &[1, 2, 3, 4, 6, 8], &[1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 30]];

/// For each of those, the inputs that are on at each count.
static ON: [[u16; 32]; 5] = {
    let mut table = [[0; 32]; 5];
    let mut place = 0;
    while place < 5 * 32 {
        let steps = STEPS[place / 32];
        let mut step = 0;
        while step < steps.len() && steps[step] <= place % 32 {
            step += 1;
        }
        table[place / 32][place % 32] = (1 << step) - 1;
        place += 1;
    }
    table
};

#[inline(always)]
fn word<const WORD: usize>(counts: &[u16; 64]) -> u64 {
    PIECES[WORD].iter().fold(0, |word, piece| {
        let count = counts[usize::from(piece.class)].min(31);
        word | u64::from(ON[usize::from(piece.steps)][usize::from(count)] >> piece.skipped)
            << piece.start
    })
}

pub(super) fn of_counts(counts: &[u16; 64]) -> [u64; 4] {
    [word::<0>(counts), word::<1>(counts), word::<2>(counts), word::<3>(counts)]
}
