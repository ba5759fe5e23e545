//! What a stone on each free point would make, for both colours, as a search needs it.
//!
//! Along each line a stone makes a *level* from 0 to 7, which each game defines. A point's *class*
//! is its three highest levels. The network sees how many points of each class each side has, so
//! one network serves every size of board.

use super::{LARGEST, Lines, Point, VIEWS};
use crate::strategy::{Colour, Encoding, Inputs, bits, mix};

/// Only a large board that is crowded with threats which nobody has answered has 240 inputs on.
pub(crate) const ENCODING: Encoding = Encoding { code: 1, inputs: 512, active: 240 };

const POINTS: usize = 32 * LARGEST as usize;
const CLASSES: usize = 58;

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
const fn highest(packed: usize) -> [u8; 3] {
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

/// For ordering moves: what each class is worth, from what each level is. Two together are worth
/// more than their sum.
pub(crate) const fn worths(of_level: [u16; 8]) -> [u16; 64] {
    let mut table = [0; 64];
    let mut packed = 0;
    while packed < 1 << 9 {
        let levels = highest(packed);
        let [a, b, c] = [
            of_level[levels[0] as usize],
            of_level[levels[1] as usize],
            of_level[levels[2] as usize],
        ];
        table[class_of(levels) as usize] = if levels[0] > 5 { a } else { a + b + c + a * b / 5 };
        packed += 1;
    }
    table
}

/// For each class, the input that its n-th point switches on; 256 for none. Classes of one level
/// are common and get twelve inputs, those of two get six, and those of three get three.
static INPUT: [[u16; 32]; 64] = {
    let mut table = [[256; 32]; 64];
    let mut next = 0;
    let mut packed = 1;
    while packed < 1 << 9 {
        let levels = highest(packed);
        let counts: &[usize] = match levels {
            _ if table[class_of(levels) as usize][1] < 256 => &[],
            [7, ..] => &[],
            [6, ..] => &[1],
            [_, 0, _] => &[1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 30],
            [_, _, 0] => &[1, 2, 3, 4, 6, 8],
            _ => &[1, 2, 3],
        };
        let mut place = 0;
        while place < counts.len() {
            table[class_of(levels) as usize][counts[place]] = next;
            next += 1;
            place += 1;
        }
        packed += 1;
    }
    assert!(next == 256);
    table
};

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
    /// The last word takes the changes that belong to no input.
    inputs: [u64; 5],
}

impl Prospects {
    #[inline(always)]
    fn classify(&mut self, point: usize, class: Class) {
        let old = usize::from(self.classes[point] & 63);
        let new = usize::from(class & 63);
        self.classes[point] = class;
        self.counts[new] = self.counts[new].wrapping_add(1);
        for class in [new, old] {
            let input = INPUT[class][usize::from(self.counts[class].min(31))];
            self.inputs[usize::from(input / 64).min(4)] ^= 1 << (input % 64);
        }
        self.counts[old] = self.counts[old].wrapping_sub(1);
    }
}

pub(crate) struct Field {
    pub(crate) lines: Lines,
    pub(crate) key: u64,
    /// How far along a line a stone changes levels.
    reach: u32,
    sides: [Prospects; 2],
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
            inputs: [0; _],
        };
        let mut field = Self {
            lines: lines.clone(),
            key: mix(key, lines.size.into()),
            reach,
            sides: tables.map(side),
        };
        for point in lines.points() {
            match lines.on(point) {
                Some(colour) => field.key ^= Self::key_of(point, colour),
                None => (0..4).for_each(|direction| field.look(point, direction)),
            }
        }
        field
    }

    #[inline(always)]
    pub(crate) fn key_of(point: Point, colour: Colour) -> u64 {
        mix(mix(1, 2 * u64::from(point.0) + colour.index() as u64), 0)
    }

    /// Brings a free point up to date in one direction.
    #[inline(always)]
    fn look(&mut self, point: Point, direction: usize) {
        for (side, colour) in self.sides.iter_mut().zip(Colour::BOTH) {
            let shape = side.tables.0[self.lines.view(point, direction, colour).index()];
            let at = usize::from(point.0);
            let level = u16::from(side.tables.1[usize::from(shape & 15)]);
            let levels = side.levels[at] & !(7 << (3 * direction)) | level << (3 * direction);
            if levels != side.levels[at] {
                side.levels[at] = levels;
                side.classify(at, CLASS[usize::from(levels) % CLASS.len()]);
            }
        }
    }

    fn look_around(&mut self, point: Point, colour: Colour) {
        self.key ^= Self::key_of(point, colour);
        for direction in 0..4 {
            for by in self.lines.free_steps(point, direction, self.reach) {
                self.look(point.step(direction, by), direction);
            }
        }
    }

    /// The point must be free.
    pub(crate) fn place(&mut self, point: Point, colour: Colour) {
        self.lines.place(point, colour);
        self.sides.iter_mut().for_each(|side| side.classify(point.0.into(), 0));
        self.look_around(point, colour);
    }

    /// Takes back the last stone that was placed.
    pub(crate) fn lift(&mut self, point: Point, colour: Colour) {
        self.lines.lift(point, colour);
        for side in &mut self.sides {
            side.classify(
                point.0.into(),
                CLASS[usize::from(side.levels[usize::from(point.0)]) % CLASS.len()],
            );
        }
        self.look_around(point, colour);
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
    /// Eight are tested at a time.
    #[inline(always)]
    pub(crate) fn points_from(&self, lowest: [Class; 2]) -> impl Iterator<Item = Point> {
        const EACH: u64 = u64::MAX / 255;
        let [white, black] = self.sides.each_ref().map(|side| side.classes.as_chunks::<8>().0);
        let words = white.iter().zip(black).take(4 * usize::from(self.lines.size));
        (0..).step_by(8).zip(words).flat_map(move |(first, (&white, &black))| {
            let over = |classes, lowest: Class| {
                u64::from_le_bytes(classes) + EACH * u64::from(128 - lowest)
            };
            bits((over(white, lowest[0]) | over(black, lowest[1])) & EACH << 7)
                .map(move |bit| Point(first + bit as u16 / 8))
        })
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
    pub(crate) fn inputs(&self, to_move: Colour) -> Inputs {
        let [own, other] =
            [to_move, to_move.other()].map(|colour| &self.sides[colour.index()].inputs);
        [own[0], own[1], own[2], own[3], other[0], other[1], other[2], other[3]]
    }
}
