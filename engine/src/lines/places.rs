//! The inputs that tell a network where each side's prospects lie.
//!
//! An attack needs its points close together, and away from the other side's. Two things show that:
//! the *heat* of each part of the board, and the *crossings*, which are the points that make
//! something on two lines at once.

use heapless::Vec;

use super::field::{by_class, highest};
use super::{Field, Point, STEPS, class_of};
use crate::strategy::Colour;

/// Points along a side of a cell. A window is two cells each way.
const CELL: usize = 3;
/// A row of them fills a vector, and leaves one to spare beyond the largest board.
const CELLS: usize = 8;
/// Of one side. Any more are left out.
const MOST_CROSSINGS: usize = 24;

/// What a point adds to its cell. A level counts for more where another crosses it.
static WARMTH: [i16; 64] = by_class!(|[first, second, third]| {
    const OF_LEVEL: [i16; 8] = [0, 1, 3, 3, 6, 5, 12, 12];
    OF_LEVEL[first as usize] + 2 * OF_LEVEL[second as usize] + 2 * OF_LEVEL[third as usize]
});

/// From 1 to 3 for a crossing, by how much it makes, and 0 for any other point.
static RANK: [u8; 64] = by_class!(|[first, second, _]| match (first, second) {
    (_, ..2) => 0,
    (..4, _) => 1,
    (_, 2) => 2,
    _ => 3,
});

/// How many of the steps a value has reached.
const fn grades<const N: usize, const VALUES: usize>(steps: [usize; N]) -> [u8; VALUES] {
    let mut table = [0; VALUES];
    let mut value = 0;
    let mut grade = 0;
    while value < VALUES {
        grade += (grade < N && value >= steps[grade]) as usize;
        table[value] = grade as u8;
        value += 1;
    }
    table
}

/// A window's heat, in six grades.
static GRADE: [u8; 128] = grades([8, 22, 42, 68, 100]);
/// A number of windows or of links, in seven.
static FEW: [u8; 16] = grades([1, 2, 3, 4, 6, 9]);

/// The warmth of one side's points, by cell.
pub(super) struct Heat([[i16; CELLS]; CELLS]);

impl Heat {
    pub(super) const COLD: Self = Self([[0; CELLS]; CELLS]);

    /// A point has gone from one class to another.
    #[inline(always)]
    pub(super) fn change(&mut self, point: usize, old: usize, new: usize) {
        self.0[point / 32 / CELL % CELLS][point % 32 / CELL % CELLS] += WARMTH[new] - WARMTH[old];
    }

    /// The heat of the windows that start in one row of cells.
    #[inline(always)]
    fn windows(&self, row: usize) -> [i16; CELLS - 2] {
        let column = |column: usize| self.0[row][column] + self.0[row + 1][column];
        core::array::from_fn(|first| column(first) + column(first + 1))
    }
}

/// Writes numbers one after another, each as so many ones in a field of its own.
struct Thermometers<const WORDS: usize> {
    words: [u64; WORDS],
    used: usize,
}

impl<const WORDS: usize> Thermometers<WORDS> {
    const EMPTY: Self = Self { words: [0; WORDS], used: 0 };

    #[inline(always)]
    fn push(&mut self, number: usize, width: usize) {
        if self.used % 64 + width > 64 {
            self.used = self.used.next_multiple_of(64);
        }
        self.words[self.used / 64] |= ((1 << number.min(width)) - 1) << (self.used % 64);
        self.used += width;
    }

    #[inline(always)]
    fn push_few(&mut self, count: u8, width: usize) {
        self.push(FEW[usize::from(count.min(15))].into(), width);
    }
}

/// How many windows have each pair of grades, and how far each side leads where it leads most.
/// The last two bits stay clear.
pub(super) fn of_heat([own, other]: [&Heat; 2]) -> [u64; 4] {
    let grade = |heat: i16| usize::from(GRADE[heat.clamp(0, 127) as usize]);
    let mut windows = [0; 36];
    let mut leads = [0; 2];
    for row in 0..CELLS - 2 {
        for (own, other) in own.windows(row).into_iter().zip(other.windows(row)) {
            windows[6 * grade(own) + grade(other)] += 1;
            leads = [leads[0].max(own - other), leads[1].max(other - own)];
        }
    }
    let mut inputs = Thermometers::EMPTY;
    // Windows in which nobody has anything would only tell the size of the board.
    windows[1..].iter().for_each(|&count| inputs.push_few(count, 5));
    leads.into_iter().for_each(|lead| inputs.push(lead as usize / 6, 30));
    inputs.words
}

/// The direction in which one point lies within four steps of a later one, if it does.
#[inline(always)]
fn direction(earlier: Point, later: Point) -> Option<usize> {
    static BY_GAP: [u8; 134] = {
        let mut table = [4; 134];
        let mut step = 0;
        while step < 16 {
            table[STEPS[step % 4] as usize * (step / 4 + 1)] = (step % 4) as u8;
            step += 1;
        }
        table
    };
    Some(usize::from(BY_GAP[usize::from(later.0 - earlier.0).min(133)])).filter(|&found| found < 4)
}

/// One side's crossings: which are linked by a line that has room for both, which the other side
/// wants as well, and which are near the edge.
pub(super) fn of_crossings(field: &Field, colour: Colour) -> [u64; 2] {
    let rank = |point, colour| usize::from(RANK[usize::from(field.class(point, colour) & 63)]);
    let mut crossings = Vec::<(Point, usize), MOST_CROSSINGS>::new();
    // By the sum of the two ranks, and by whether the line has an open two or better already.
    let mut links = [[0u8; 2]; 5];
    let mut wanted = [[0; 2]; 3];
    let mut near_edge = [[0; 2]; 3];
    for point in field.points_of(class_of([2, 2, 0]), colour) {
        let Some(own) = rank(point, colour).checked_sub(1).filter(|_| !crossings.is_full()) else {
            continue;
        };
        for &(earlier, its) in &crossings {
            if let Some(direction) = direction(earlier, point) {
                let level = field
                    .level(point, direction, colour)
                    .min(field.level(earlier, direction, colour));
                links[own + its][usize::from(level > 1)] += u8::from(level > 0);
            }
        }
        _ = crossings.push((point, own));
        let theirs = rank(point, colour.other());
        wanted[own][usize::from(theirs > 1)] += u8::from(theirs > 0);
        let margin = point.place().map(|place| place.min(field.lines.size - 1 - place));
        let margin = margin[0].min(margin[1]);
        near_edge[own][usize::from(margin > 1)] += u8::from(margin < 4);
    }
    let mut inputs = Thermometers::EMPTY;
    links.as_flattened().iter().for_each(|&count| inputs.push_few(count, 6));
    for counts in [wanted, near_edge] {
        counts.as_flattened().iter().for_each(|&count| inputs.push_few(count, 5));
    }
    inputs.words
}
