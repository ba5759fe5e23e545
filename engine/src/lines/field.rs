//! What a stone on each free point would make, for both colours, as a search needs it.
//!
//! Along each line a stone makes a *level* from 0 to 7, which each game defines. A point's *class*
//! is its three highest levels. The network sees how many points of each class each side has, and
//! how they lie to one another, so one network serves every size of board.

use core::ops::Range;

use super::counts::of_counts;
use super::places::{self, Heat};
use super::{LARGEST, Lines, Point, VIEWS, View};
use crate::strategy::{Colour, Encoding, Evaluator, Inputs, Score, bits, mix};

/// The counts alone. Only a large board that is crowded with threats which nobody has answered has
/// 240 of them on.
pub(crate) const COUNTS: Encoding = Encoding { code: 1, inputs: 512, active: 240 };
/// The counts, and then the inputs of `places`.
pub(crate) const ENCODING: Encoding = Encoding { code: 3, inputs: 1024, active: 400 };

const POINTS: usize = 32 * LARGEST as usize;
pub(super) const CLASSES: usize = 58;

/// From 0 for a point that makes nothing.
pub(crate) type Class = u8;

/// The class of three levels up to 5, highest first; or of a level of 6 or 7, whatever is beside it.
pub(crate) const fn class_of([first, second, third]: [u8; 3]) -> Class {
    match first {
        ..=5 => first * (first + 1) * (first + 2) / 6 + second * (second + 1) / 2 + third,
        _ => 50 + first,
    }
}

/// The three highest of four levels of three bits each.
pub(super) const fn highest(packed: usize) -> [u8; 3] {
    let mut top = [0; 3];
    let mut direction = 0;
    while direction < 4 {
        let mut level = (packed >> (3 * direction) & 7) as u8;
        let mut place = 0;
        while place < 3 {
            if level > top[place] {
                core::mem::swap(&mut level, &mut top[place]);
            }
            place += 1;
        }
        direction += 1;
    }
    top
}

static CLASS: [Class; 1 << 12] = {
    let mut table = [0; 1 << 12];
    let mut packed = 0;
    while packed < table.len() {
        table[packed] = class_of(highest(packed));
        packed += 1;
    }
    table
};

/// A table by class, of what `$value` makes of the three levels of each.
macro_rules! by_class {
    (|$levels:pat_param| $value:expr) => {{
        let mut table = [0; 64];
        let mut packed = 0;
        while packed < 1 << 9 {
            let levels = highest(packed);
            let $levels = if levels[0] > 5 { [levels[0], 0, 0] } else { levels };
            table[class_of(levels) as usize] = $value;
            packed += 1;
        }
        table
    }};
}
pub(super) use by_class;

/// For ordering moves: what each class is worth, from what each level is. Two together are worth
/// more than their sum.
pub(crate) const fn worths(of_level: [u16; 8]) -> [u16; 64] {
    by_class!(|levels| {
        let first = of_level[levels[0] as usize];
        let second = of_level[levels[1] as usize];
        let third = of_level[levels[2] as usize];
        first + second + third + first * second / 5
    })
}

/// How one colour's views become levels: a game's shape for each view, and each shape's level.
pub(crate) type Levels = (&'static [u8; VIEWS], &'static [u8; 16]);

/// One colour's part of a field.
struct Prospects {
    tables: Levels,
    /// Three bits for each direction. They are stale under a stone, and right again once it is lifted.
    levels: [u16; POINTS],
    /// Zero under a stone and off the board.
    classes: [Class; POINTS],
    counts: [u16; 64],
    heat: Heat,
}

impl Prospects {
    #[inline(always)]
    fn set_levels(&mut self, point: usize, levels: u16) {
        self.levels[point] = levels;
        self.classify(point, CLASS[usize::from(levels) % CLASS.len()]);
    }

    /// A point's levels, once it has this view in one direction.
    #[inline(always)]
    fn levels_with(&self, point: usize, direction: usize, view: View) -> u16 {
        let level = u16::from(self.tables.1[usize::from(self.tables.0[view.index()] & 15)]);
        self.levels[point] & !(7 << (3 * direction)) | level << (3 * direction)
    }

    #[inline(always)]
    fn classify(&mut self, point: usize, class: Class) {
        let old = usize::from(self.classes[point] & 63);
        let new = usize::from(class & 63);
        self.classes[point] = class;
        self.heat.change(point, old, new);
        self.counts[new] = self.counts[new].wrapping_add(1);
        self.counts[old] = self.counts[old].wrapping_sub(1);
    }
}

/// A point, plus [`POINTS`] for Black, and its levels.
type Change = [u16; 2];
/// Of one stone: ten points in each direction for each colour, and their number.
const MOST_CHANGES: usize = 81;
/// Some thirty stones, in 3 KiB.
const JOURNAL: usize = 768;

pub(crate) struct Field {
    pub(crate) lines: Lines,
    pub(crate) key: u64,
    /// How far along a line a stone changes levels.
    reach: u32,
    sides: [Prospects; 2],
    /// What the stones that are placed have changed, so that lifting them need not look at any line.
    /// Each stone's changes are followed by their number.
    journal: [Change; JOURNAL],
    recorded: usize,
    /// The last stones that were placed, if the journal had no room for them.
    unrecorded: usize,
}

impl Field {
    /// How promising a point is by what each side would make there, given each class's worth.
    #[inline(always)]
    pub(crate) fn promise(&self, point: Point, mover: Colour, worths: &[u16; 64]) -> u16 {
        let worth = |colour| worths[usize::from(self.class(point, colour) & 63)];
        1 + 5 * worth(mover) + 4 * worth(mover.other())
    }

    /// `tables` are White's and Black's, and `key` sets these rules apart from others.
    pub(crate) fn new(lines: &Lines, tables: [Levels; 2], reach: u32, key: u64) -> Self {
        let side = |tables| Prospects {
            tables,
            levels: [0; _],
            classes: [0; _],
            counts: [0; _],
            heat: Heat::COLD,
        };
        let mut field = Self {
            lines: lines.clone(),
            key: mix(key, lines.size.into()),
            reach,
            sides: tables.map(side),
            journal: [[0; 2]; _],
            recorded: 0,
            unrecorded: 0,
        };
        for point in lines.points() {
            match lines.on(point) {
                Some(colour) => field.key ^= Self::key_of(point, colour),
                None => field.look_at(point),
            }
        }
        field
    }

    #[inline(always)]
    pub(crate) fn key_of(point: Point, colour: Colour) -> u64 {
        mix(mix(1, 2 * u64::from(point.0) + colour.index() as u64), 0)
    }

    fn look_at(&mut self, point: Point) {
        let at = usize::from(point.0);
        for (side, colour) in self.sides.iter_mut().zip(Colour::BOTH) {
            for direction in 0..4 {
                side.levels[at] =
                    side.levels_with(at, direction, self.lines.view(point, direction, colour));
            }
            side.set_levels(at, side.levels[at]);
        }
    }

    /// Lists the new levels along one line through a point, from `end` of the journal on, and returns
    /// the new end. Whether a level has changed is hard to predict, so that takes no branch.
    #[inline(always)]
    fn list_changes(&mut self, point: Point, direction: usize, mut end: usize) -> usize {
        let (line, bit) = point.on_line(direction);
        let [white, black, wall] = self.lines.bits[direction][line];
        let sights = [(white, black | wall), (black, white | wall)];
        for (colour, (side, (own, blocked))) in self.sides.iter().zip(sights).enumerate() {
            for seen in bits((in_sight(blocked, bit, self.reach) & !own).into()) {
                let at =
                    usize::from(point.step(direction, seen as i32 - bit as i32).0).min(POINTS - 1);
                let levels = side.levels_with(at, direction, View::at(own, blocked, seen));
                self.journal[end.min(JOURNAL - 1)] = [(colour * POINTS + at) as u16, levels];
                end += usize::from(levels != side.levels[at]);
            }
        }
        end
    }

    /// Gives each point in this part of the journal its levels there, and leaves its old ones instead.
    #[inline(always)]
    fn exchange(&mut self, changes: Range<usize>) {
        for [place, levels] in &mut self.journal[changes] {
            let is_black = usize::from(*place) >= POINTS;
            let at = (usize::from(*place) - POINTS * usize::from(is_black)).min(POINTS - 1);
            let side = &mut self.sides[usize::from(is_black)];
            let old = side.levels[at];
            side.set_levels(at, *levels);
            *levels = old;
        }
    }

    /// Brings the lines through a point up to date, and returns the end of their changes.
    fn look_around(&mut self, point: Point) -> usize {
        let mut end = self.recorded;
        end = self.list_changes(point, 0, end);
        end = self.list_changes(point, 1, end);
        end = self.list_changes(point, 2, end);
        end = self.list_changes(point, 3, end);
        self.exchange(self.recorded..end);
        end
    }

    /// The point must be free.
    pub(crate) fn place(&mut self, point: Point, colour: Colour) {
        self.key ^= Self::key_of(point, colour);
        self.lines.place(point, colour);
        self.sides.iter_mut().for_each(|side| side.classify(point.0.into(), 0));
        let end = self.look_around(point);
        if self.unrecorded == 0 && end + MOST_CHANGES < JOURNAL {
            self.journal[end][0] = (end - self.recorded) as u16;
            self.recorded = end + 1;
        } else {
            self.unrecorded += 1;
        }
    }

    /// Takes back the last stone that was placed.
    pub(crate) fn lift(&mut self, point: Point, colour: Colour) {
        self.key ^= Self::key_of(point, colour);
        self.lines.lift(point, colour);
        let at = usize::from(point.0);
        self.sides.iter_mut().for_each(|side| side.set_levels(at, side.levels[at]));
        if self.unrecorded > 0 {
            self.unrecorded -= 1;
            self.look_around(point);
        } else {
            let end = self.recorded - 1;
            self.recorded = end - usize::from(self.journal[end][0]);
            self.exchange(self.recorded..end);
        }
    }

    #[inline(always)]
    pub(crate) fn class(&self, point: Point, colour: Colour) -> Class {
        self.sides[colour.index()].classes[usize::from(point.0)]
    }

    #[inline(always)]
    pub(crate) fn level(&self, point: Point, direction: usize, colour: Colour) -> u8 {
        (self.sides[colour.index()].levels[usize::from(point.0)] >> (3 * direction) & 7) as u8
    }

    /// How many points have this class, which is above zero, or a higher one.
    #[inline(always)]
    pub(crate) fn count_from(&self, lowest: Class, colour: Colour) -> u16 {
        self.sides[colour.index()].counts[usize::from(lowest)..CLASSES].iter().sum()
    }

    /// The points at which White or Black has at least its class in `lowest`, which is from 1 to 64.
    #[inline(always)]
    pub(crate) fn points_from(&self, lowest: [Class; 2]) -> impl Iterator<Item = Point> {
        let rows = 0..u16::from(self.lines.size);
        rows.flat_map(move |row| {
            bits(self.row_from(row.into(), lowest))
                .map(move |column| Point(32 * row + column as u16))
        })
    }

    /// The same for one row, as a bit for each column. Eight are tested at a time.
    #[inline(always)]
    fn row_from(&self, row: usize, lowest: [Class; 2]) -> u64 {
        const EACH: u64 = u64::MAX / 255;
        /// Gathers the highest bit of each byte into the highest byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let eight = |part: usize| {
            let over = |side: usize| {
                let classes = self.sides[side].classes.as_chunks::<8>().0
                    [4 * row.min(LARGEST as usize - 1) + part];
                let is_wanted = lowest[side] < 64;
                if is_wanted {
                    u64::from_le_bytes(classes) + EACH * u64::from(128 - lowest[side])
                } else {
                    0
                }
            };
            (((over(0) | over(1)) & EACH << 7).wrapping_mul(GATHER) >> 56) << (8 * part)
        };
        eight(0) | eight(1) | if self.lines.size > 16 { eight(2) } else { 0 }
    }

    /// The points at which `colour` has at least this class.
    #[inline(always)]
    pub(crate) fn points_of(&self, lowest: Class, colour: Colour) -> impl Iterator<Item = Point> {
        self.points_from(if colour == Colour::White { [lowest, 64] } else { [64, lowest] })
    }

    /// How many stones are next to a point, counted twice, or two steps from it.
    #[inline(always)]
    pub(crate) fn company(&self, point: Point) -> u16 {
        const NEAR: [u8; 4] = [0, 2, 1, 3];
        let along = |direction| {
            let (line, bit) = point.on_line(direction);
            let stones = (self.lines.bits[direction][line][0]
                | self.lines.bits[direction][line][1])
                >> (bit - 2);
            u16::from(NEAR[(stones >> 3 & 3) as usize] + (stones & 3) as u8)
        };
        along(0) + along(1) + along(2) + along(3)
    }

    #[inline(always)]
    fn counts(&self, to_move: Colour) -> [u64; 8] {
        let [own, other] =
            [to_move, to_move.other()].map(|colour| of_counts(&self.sides[colour.index()].counts));
        [own[0], own[1], own[2], own[3], other[0], other[1], other[2], other[3]]
    }

    pub(crate) fn inputs(&self, to_move: Colour) -> Inputs {
        let [own, other] = [to_move, to_move.other()];
        let heat = [own, other].map(|colour| &self.sides[colour.index()].heat);
        let mut inputs = [0; _];
        inputs[..8].copy_from_slice(&self.counts(to_move));
        inputs[8..12].copy_from_slice(&places::of_heat(heat));
        // Only in renju have the two sides different rules, and then Black has the harder ones.
        let is_unequal = self.sides[0].tables.1 != self.sides[1].tables.1;
        inputs[11] |= u64::from(is_unequal) << (62 + to_move.index());
        inputs[12..14].copy_from_slice(&places::of_crossings(self, own));
        inputs[14..].copy_from_slice(&places::of_crossings(self, other));
        inputs
    }

    /// The network's estimate. No more inputs are worked out than it has.
    #[inline(always)]
    pub(crate) fn value(&self, network: &mut Evaluator, to_move: Colour) -> Score {
        if network.inputs() == COUNTS.inputs {
            network.value(to_move, &self.counts(to_move))
        } else {
            network.value(to_move, &self.inputs(to_move))
        }
    }
}

/// The other bits of a line that are within `reach` of this one, with no blocked bit there or between.
#[inline(always)]
fn in_sight(blocked: u32, bit: u32, reach: u32) -> u32 {
    let after = (blocked >> (bit + 1) | 1 << reach).trailing_zeros();
    let before = (blocked << (32 - bit) | 1 << (31 - reach)).leading_zeros();
    (((2 << (before + after)) - 1) << (bit - before)) ^ 1 << bit
}

#[cfg(all(test, feature = "gomoku"))]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::gomoku::{Gomoku, Rule};

    /// So many stones overflow the journal.
    #[test]
    fn placing_and_lifting_give_the_field_that_a_fresh_look_does() {
        for (seed, rule) in (0..).zip(Rule::ALL) {
            let mut field = Gomoku::new(20, rule).unwrap().field();
            let check = |field: &Field| {
                let tables = field.sides.each_ref().map(|side| side.tables);
                let fresh = Field::new(&field.lines, tables, field.reach, 0);
                assert_eq!(field.inputs(Colour::Black), fresh.inputs(Colour::Black));
                assert!(field.sides.iter().zip(&fresh.sides).all(|(a, b)| a.classes == b.classes));
            };
            let mut points: heapless::Vec<Point, 400> = field.lines.points().collect();
            points.shuffle(&mut rand_xoshiro::SplitMix64::seed_from_u64(seed));
            let stones = points[..160]
                .iter()
                .enumerate()
                .map(|(turn, &point)| (point, Colour::BOTH[turn % 2]));
            for (point, colour) in stones.clone() {
                field.place(point, colour);
                check(&field);
            }
            assert!(field.unrecorded > 0);
            for (point, colour) in stones.rev() {
                field.lift(point, colour);
                check(&field);
            }
        }
    }
}
