//! Where the marbles lie, and how they slide. A set of cells is 81 bits, row by row.

use core::fmt;

use crate::strategy::{Colour, bits};

/// The cells along a side of the board.
pub const SIZE: u8 = 9;
const COLUMN: u128 = {
    let mut column = 0;
    let mut row = 0;
    while row < 9 {
        column = column << 9 | 1;
        row += 1;
    }
    column
};
pub(super) const INNER: u128 = (COLUMN >> 18 << 9) * 0xfe;

/// A place on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// From a column and a row, counted from 0 at the top left.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < SIZE && row < SIZE).then(|| Self(SIZE * row + column))
    }

    /// All of them, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIZE * SIZE).map(Self)
    }

    /// The column and the row.
    pub fn place(self) -> [u8; 2] {
        [self.0 % SIZE, self.0 / SIZE]
    }
}

/// A letter for the column and a number for the row, from `a1` at the top left.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.place()[0]), self.place()[1] + 1)
    }
}

/// What may lie in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Marble {
    Of(Colour),
    Target,
}

/// A slide, numbered twice its line and one more if it goes right or down, where lines 0 to 8 are
/// the rows and 9 to 17 the columns; or 36 and the number of a cell, to place a marble there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub(super) u8);

const SLIDES: u8 = 36;

impl Move {
    /// Where it places a marble, unless it is a slide.
    pub fn placed(self) -> Option<Cell> {
        self.0.checked_sub(SLIDES).map(Cell)
    }

    /// The cells of a slide's line, and the distance between the bits of neighbours in it.
    #[inline(always)]
    fn line(self) -> (u128, u8) {
        if self.0 < 18 { (0x1ff << (9 * (self.0 / 2)), 1) } else { (COLUMN << (self.0 / 2 - 9), 9) }
    }

    /// A set after the part of it in the line has slid.
    #[inline(always)]
    fn slide(self, set: u128) -> u128 {
        let (line, step) = self.line();
        set & !line | if self.0 % 2 == 1 { (set & line) << step } else { (set & line) >> step }
    }
}

impl From<Move> for u64 {
    fn from(chosen: Move) -> Self {
        chosen.0.into()
    }
}

/// `3<` and `3>` slide row 3, `c^` and `cv` slide column c, and `c3` places a marble.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.placed(), self.0 / 2, usize::from(self.0 % 2)) {
            (Some(cell), ..) => cell.fmt(f),
            (_, row @ ..9, way) => write!(f, "{}{}", row + 1, ['<', '>'][way]),
            (_, column, way) => write!(f, "{}{}", char::from(b'a' + column - 9), ['^', 'v'][way]),
        }
    }
}

/// The marbles, and whose move it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Those of the side to move, and of the other.
    pub(super) own: u128,
    pub(super) other: u128,
    pub(super) target: u8,
    pub(super) to_move: Colour,
    /// How many marbles have still to be placed.
    pub(super) unplaced: u8,
}

impl Position {
    /// The start of a game in which the players place their marbles, Dark first.
    pub const PLACING: Self =
        Self { own: 0, other: 0, target: 40, to_move: Colour::Black, unplaced: 48 };

    /// The standard start.
    pub const STANDARD: Self = {
        let spiral = b"wxxxxxxwxwwwwwwxwxxxwwxwuwxwwxxxwxwwwwwwxwxxxxxxw";
        let mut light = 0;
        let mut place = 0;
        while place < 49 {
            light |= ((spiral[place] == b'w') as u128) << (10 + place / 7 * 9 + place % 7);
            place += 1;
        }
        Self {
            own: light,
            other: INNER ^ light ^ 1 << 40,
            target: 40,
            to_move: Colour::White,
            unplaced: 0,
        }
    };

    /// Checks the contents of the 81 cells: a target and 24 marbles a side, or else a stage of placing.
    pub fn new(cells: impl IntoIterator<Item = Option<Marble>>, to_move: Colour) -> Option<Self> {
        let mut sets = [0u128; 3];
        let mut count = 0;
        for marble in cells {
            let set = marble.map(|marble| {
                if let Marble::Of(colour) = marble { usize::from(colour != to_move) } else { 2 }
            });
            if let Some(set) = set {
                sets[set] |= 1 << count.min(127);
            }
            count += 1;
        }
        let [own, other, targets] = sets.map(u128::count_ones);
        let position = Self {
            own: sets[0],
            other: sets[1],
            target: sets[2].trailing_zeros() as u8,
            to_move,
            unplaced: 48u32.saturating_sub(own + other) as u8,
        };
        let is_placing = own < 24
            && other == own + u32::from(to_move == Colour::White)
            && position.target == 40
            && (sets[0] | sets[1]) & !INNER == 0;
        (count == 81 && targets == 1 && ((own, other) == (24, 24) || is_placing))
            .then_some(position)
    }

    /// Two bits for each cell, lowest first: 1 for Light, 2 for Dark and 3 for the target. Then one
    /// that is set if Dark is to move.
    pub fn to_bytes(&self) -> [u8; 21] {
        let mut bytes = [0; 21];
        let [light, dark] = Colour::BOTH.map(|colour| self.of(colour) | 1 << self.target);
        for (cell, plane) in
            cells(light).map(|cell| (cell.0, 0)).chain(cells(dark).map(|cell| (cell.0, 1)))
        {
            bytes[usize::from(cell / 4)] |= 1 << (2 * (cell % 4) + plane);
        }
        bytes[20] |= (self.to_move.index() as u8) << 2;
        bytes
    }

    /// The reverse of [`to_bytes`](Self::to_bytes).
    pub(crate) fn from_bytes(bytes: [u8; 21]) -> Option<Self> {
        let kinds = [
            None,
            Some(Marble::Of(Colour::White)),
            Some(Marble::Of(Colour::Black)),
            Some(Marble::Target),
        ];
        let cells = (0..81).map(|cell| kinds[usize::from(bytes[cell / 4] >> (2 * (cell % 4)) & 3)]);
        Self::new(cells, *Colour::BOTH.get(usize::from(bytes[20] >> 2))?)
    }

    /// Whose move it is.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// Whether marbles have still to be placed.
    #[inline(always)]
    pub fn is_placing(&self) -> bool {
        self.unplaced > 0
    }

    /// What lies in a cell.
    pub fn on(&self, cell: Cell) -> Option<Marble> {
        let colour = Colour::BOTH.into_iter().find(|&colour| self.of(colour) >> cell.0 & 1 == 1);
        colour.map(Marble::Of).or((cell.0 == self.target).then_some(Marble::Target))
    }

    #[inline(always)]
    fn of(&self, colour: Colour) -> u128 {
        if colour == self.to_move { self.own } else { self.other }
    }

    #[inline(always)]
    fn occupied(&self) -> u128 {
        self.own | self.other | 1 << self.target
    }

    /// The target's four neighbours; at the edge of the board, a set that no marbles can fill.
    #[inline(always)]
    pub(super) fn ring(&self) -> u128 {
        if INNER >> self.target & 1 == 1 { 0x40501 << (self.target - 9) } else { 1 << 127 }
    }

    /// How many of a colour's marbles are next to the target.
    pub fn neighbours(&self, colour: Colour) -> u32 {
        let [column, row] = Cell(self.target).place();
        let around = [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter();
        let cells = around.filter_map(|(right, down)| {
            Cell::new(column.checked_add_signed(right)?, row.checked_add_signed(down)?)
        });
        cells.filter(|&cell| self.on(cell) == Some(Marble::Of(colour))).count() as u32
    }

    /// The colour that surrounds the target, whoever has moved it there.
    #[inline(always)]
    pub(super) fn surrounder(&self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.of(colour) & self.ring() == self.ring())
    }

    /// Who has won: by surrounding the target, even while placing, or because the other cannot move.
    pub fn winner(&self) -> Option<Colour> {
        self.surrounder().or_else(|| {
            (!self.is_placing() && self.slides(self.to_move) == 0).then(|| self.to_move.other())
        })
    }

    /// A bit for each slide that a colour could make. A line slides only if it holds exactly seven
    /// marbles, all touching, and at least four of them that colour's.
    #[inline(always)]
    pub fn slides(&self, colour: Colour) -> u64 {
        /// Gathers the bits of a column, which lie nine apart.
        #[inline(always)]
        fn column(set: u128, column: u8) -> u32 {
            let spread = set >> column & COLUMN;
            ((spread as u64).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
                | ((spread >> 72) as u32) << 8
        }
        let occupied = self.occupied();
        let own = self.of(colour);
        let mut slides = 0;
        for line in 0..18 {
            let part = |set: u128| {
                if line < 9 { (set >> (9 * line)) as u32 & 0x1ff } else { column(set, line - 9) }
            };
            let ways = u64::from(part(occupied) == 0x1fc)
                | u64::from(part(occupied) == 0x07f) << 1
                | (u64::from(part(occupied) == 0x0fe) * 3);
            if ways != 0 && part(own).count_ones() >= 4 {
                slides |= ways << (2 * line);
            }
        }
        slides
    }

    /// Calls `visit` with each legal move.
    #[inline(always)]
    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        match (self.surrounder(), self.is_placing()) {
            (Some(_), _) => {}
            (_, true) => {
                cells(INNER & !self.occupied()).map(|cell| Move(SLIDES + cell.0)).for_each(visit)
            }
            _ => bits(self.slides(self.to_move)).map(|slide| Move(slide as u8)).for_each(visit),
        }
    }

    /// Calls `visit` with each legal move and the position after it.
    pub fn for_each_result(&self, mut visit: impl FnMut(Move, Self)) {
        self.for_each_move(|legal| visit(legal, self.after(legal)));
    }

    /// The cells of the marbles that a legal slide moves, from the one that is pushed; and then the
    /// empty one that they move into.
    pub fn slid(&self, slide: Move) -> [Cell; 8] {
        let before = self.occupied() & slide.line().0;
        let mut moved = cells(before | slide.slide(before));
        let mut moved = [(); 8].map(|()| moved.next().unwrap_or(Cell(0)));
        if slide.0.is_multiple_of(2) {
            moved.reverse();
        }
        moved
    }

    /// The position after a legal move. Light slides first, though it has placed last.
    #[inline(always)]
    pub(super) fn after(&self, legal: Move) -> Self {
        let turned = |own, other, target, unplaced| Self {
            own: other,
            other: own,
            target,
            to_move: self.to_move.other(),
            unplaced,
        };
        match legal.placed() {
            Some(cell) if self.unplaced == 1 => {
                Self { own: self.own | 1 << cell.0, unplaced: 0, ..*self }
            }
            Some(cell) => {
                turned(self.own | 1 << cell.0, self.other, self.target, self.unplaced - 1)
            }
            None => turned(
                legal.slide(self.own),
                legal.slide(self.other),
                legal.slide(1 << self.target).trailing_zeros() as u8,
                0,
            ),
        }
    }

    /// The position before a slide, if that can have been made.
    pub(super) fn before(&self, slide: Move) -> Option<Self> {
        let back = Move(slide.0 ^ 1);
        (slide.0 < SLIDES
            && !self.is_placing()
            && self.slides(self.to_move.other()) >> back.0 & 1 == 1)
            .then(|| self.after(back))
    }
}

fn cells(set: u128) -> impl Iterator<Item = Cell> {
    bits(set as u64).chain(bits((set >> 64) as u64).map(|bit| 64 + bit)).map(|bit| Cell(bit as u8))
}
