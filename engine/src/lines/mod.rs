//! The geometry that gomoku and Connect6 share: stones on lines, kept up to date stone by stone.

mod counts;
mod field;
mod places;
mod view;

use core::fmt;

pub(crate) use field::{COUNTS, Class, ENCODING, Field, Levels, class_of, worths};
pub(crate) use view::{VIEWS, View};

use crate::strategy::{Colour, Packed};

/// The most points along a side of the board.
pub const LARGEST: u8 = 20;
/// What a step in each of the four directions adds to a point.
const STEPS: [i32; 4] = [1, 32, 33, 31];
/// How far along a line a stone matters. Each line has this many bits of wall at either end.
const REACH: u32 = 5;
const LINES: usize = 2 * LARGEST as usize;

/// A place for a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(crate) u16);

impl Point {
    /// From a column and a row below [`LARGEST`], counted from 0 at the top left.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < LARGEST && row < LARGEST).then_some(Self(u16::from(row) << 5 | u16::from(column)))
    }

    /// The column and the row.
    #[inline(always)]
    pub fn place(self) -> [u8; 2] {
        [self.0 as u8 & 31, (self.0 >> 5) as u8]
    }

    /// The same point on a board of this size that is turned or mirrored in one of eight ways.
    #[must_use]
    pub fn reflected(self, size: u8, way: u8) -> Self {
        let flip =
            |place: u8, is_flipped| if is_flipped { size.saturating_sub(place + 1) } else { place };
        let [column, row] = self.place();
        let column = flip(column, way & 1 != 0);
        let row = flip(row, way & 2 != 0);
        if way & 4 == 0 { Self::new(column, row) } else { Self::new(row, column) }.unwrap_or(self)
    }

    /// Which line of a direction it is on, and its bit there.
    #[inline(always)]
    fn on_line(self, direction: usize) -> (usize, u32) {
        let [x, y] = self.place().map(usize::from);
        let (line, along) =
            [(y, x), (x, y), (x + usize::from(LARGEST) - y, y), (x + y, y)][direction];
        (line, along as u32 + REACH)
    }

    /// So many points further in a direction. The caller has seen that it is on the board.
    #[inline(always)]
    pub(crate) fn step(self, direction: usize, by: i32) -> Self {
        Self((i32::from(self.0) + STEPS[direction] * by) as u16)
    }
}

impl From<Point> for u64 {
    fn from(point: Point) -> Self {
        point.0.into()
    }
}

/// A letter for the column and a number for the row, from `a1` at the top left.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.place()[0]), self.place()[1] + 1)
    }
}

/// The stones of one colour that adjoin a point along a line, on both sides of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Run {
    /// How many there are, up to five on each side.
    pub length: u8,
    /// How many of its two ends are at an enemy stone or the edge.
    pub blocked: u8,
}

/// A square board with stones on it, as one set of bits for each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines {
    size: u8,
    stones: u16,
    /// By direction and line: White's stones, Black's, and the points that are off the board.
    bits: [[[u32; 3]; LINES]; 4],
}

impl Lines {
    pub(crate) fn new(size: u8) -> Self {
        let mut lines = Self { size, stones: 0, bits: [[[0, 0, !0]; LINES]; 4] };
        lines.points().for_each(|point| lines.flip(point, 2));
        lines
    }

    /// The points along a side.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// How many stones there are.
    pub fn stones(&self) -> u16 {
        self.stones
    }

    /// Whether there is no room for another.
    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.stones == u16::from(self.size).pow(2)
    }

    /// Every point, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = u16::from(self.size);
        (0..size).flat_map(move |row| (0..size).map(move |column| Point(row << 5 | column)))
    }

    /// The point in the middle.
    pub fn centre(&self) -> Point {
        Point(33 * u16::from(self.size / 2))
    }

    /// The stone on a point.
    pub fn on(&self, point: Point) -> Option<Colour> {
        let (line, bit) = point.on_line(0);
        Colour::BOTH.into_iter().find(|colour| self.bits[0][line][colour.index()] >> bit & 1 == 1)
    }

    /// Whether a point is on the board, and empty.
    #[inline(always)]
    pub fn is_free(&self, point: Point) -> bool {
        self.free_around(point, 0) >> REACH & 1 == 1
    }

    /// The run that a stone of `colour` on this point would join, in each of the four directions.
    pub fn runs(&self, point: Point, colour: Colour) -> [Run; 4] {
        [0, 1, 2, 3].map(|direction| self.view(point, direction, colour).run())
    }

    /// The free points whose runs a stone on this point may have changed.
    pub fn run_ends(&self, point: Point) -> impl Iterator<Item = Point> {
        (0..4).flat_map(move |direction| {
            let (line, bit) = point.on_line(direction);
            let [white, black, wall] = self.bits[direction][line];
            let [after, before] = [
                (!(white | black) >> bit).trailing_zeros(),
                (!(white | black) << (31 - bit)).leading_zeros(),
            ];
            let ends = [after as i32, -(before as i32)].into_iter();
            ends.filter(move |by| wall >> (bit as i32 + by) & 1 == 0)
                .map(move |by| point.step(direction, by))
        })
    }

    #[inline(always)]
    fn flip(&mut self, point: Point, plane: usize) {
        for direction in 0..4 {
            let (line, bit) = point.on_line(direction);
            self.bits[direction][line][plane] ^= 1 << bit;
        }
    }

    /// The point must be free.
    #[inline(always)]
    pub(crate) fn place(&mut self, point: Point, colour: Colour) {
        self.flip(point, colour.index());
        self.stones += 1;
    }

    /// The stone must be there.
    #[inline(always)]
    pub(crate) fn lift(&mut self, point: Point, colour: Colour) {
        self.flip(point, colour.index());
        self.stones -= 1;
    }

    /// Eleven bits along a line with this point in the middle, set where a point is free.
    #[inline(always)]
    fn free_around(&self, point: Point, direction: usize) -> u32 {
        let (line, bit) = point.on_line(direction);
        let [white, black, wall] = self.bits[direction][line];
        !(white | black | wall) >> (bit - REACH) & 0x7ff
    }

    /// How far along a line each free point lies that is within `reach` of this one.
    #[inline(always)]
    pub(crate) fn free_steps(
        &self,
        point: Point,
        direction: usize,
        reach: u32,
    ) -> impl Iterator<Item = i32> + use<> {
        let near = ((2 << (2 * reach)) - 1) << (REACH - reach);
        let free = self.free_around(point, direction) & near & !(1 << REACH);
        crate::strategy::bits(free.into()).map(|bit| bit as i32 - REACH as i32)
    }

    #[inline(always)]
    pub(crate) fn view(&self, point: Point, direction: usize, colour: Colour) -> View {
        let (line, bit) = point.on_line(direction);
        let planes = &self.bits[direction][line];
        View::at(planes[colour.index()], planes[colour.other().index()] | planes[2], bit)
    }

    /// Every line's stones of each colour, and its wall.
    pub(crate) fn all(&self) -> &[[u32; 3]] {
        self.bits.as_flattened()
    }

    /// Two bits for each point, row by row, lowest first: 1 for White and 2 for Black.
    pub(crate) fn pack(&self, bytes: &mut Packed) {
        for (index, point) in self.points().enumerate() {
            bytes.extend((index % 4 == 0).then_some(0));
            let code = self.on(point).map_or(0, |colour| colour.index() as u8 + 1);
            if let Some(byte) = bytes.last_mut() {
                *byte |= code << (2 * (index % 4));
            }
        }
    }

    pub(crate) fn unpacked(size: u8, bytes: &[u8]) -> impl Iterator<Item = (Point, Colour)> {
        let codes =
            bytes.iter().flat_map(|byte| [0, 2, 4, 6].map(|shift| usize::from(byte >> shift & 3)));
        let points = Self::new(size.min(LARGEST)).points();
        points
            .zip(codes)
            .filter_map(|(point, code)| Some((point, *Colour::BOTH.get(code.checked_sub(1)?)?)))
    }
}
