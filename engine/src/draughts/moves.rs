//! The legal moves. Captures that differ only in their route are one move.

use core::fmt;

use heapless::Vec;

use super::position::{LAST_ROW, Position, Square, squares};
use crate::strategy::{Colour, MoveStack, bits};

/// Up and down each diagonal, as turns of a set's bits. Ten unused bits keep the ends apart.
const STEPS: [u32; 4] = [64 - 6, 64 - 5, 5, 6];

/// A move: bits 0 to 5 are the bit of its origin, and 6 to 11 of its end. Those of the captured
/// pieces, which never stand in the first row, follow seven places above their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(super) u64);

impl Move {
    #[inline(always)]
    fn new(from: u32, to: u32, taken: u64) -> Self {
        Self(u64::from(from | to << 6) | taken << 7)
    }

    /// Where the piece starts.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square(self.0 as u8 & 63)
    }

    /// Where it ends.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square((self.0 >> 6) as u8 & 63)
    }

    /// The pieces that it captures, in the order of their squares.
    pub fn captured(self) -> impl Iterator<Item = Square> {
        squares(self.taken())
    }

    #[inline(always)]
    pub(super) fn taken(self) -> u64 {
        self.0 >> 12 << 5
    }
}

impl From<Move> for u64 {
    fn from(chosen: Move) -> Self {
        chosen.0
    }
}

/// As the Hub protocol has it: `32-28`, or `28x19x23` for a capture from 28 to 19 that takes 23.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.from(), if self.taken() == 0 { '-' } else { 'x' }, self.to())?;
        self.captured().try_for_each(|square| write!(f, "x{square}"))
    }
}

/// The first squares from `from` that are not `empty`, going by `step`.
#[inline(always)]
fn slide(from: u64, step: u32, empty: u64) -> u64 {
    let mut front = from.rotate_left(step);
    let mut stopped = 0;
    while front != 0 {
        stopped |= front & !empty;
        front = (front & empty).rotate_left(step);
    }
    stopped
}

/// One piece's capture under way. Its victims stay on the board, and in the way, until it is over.
struct Raid<'a, Visit> {
    is_king: bool,
    empty: u64,
    victims: u64,
    /// Told of each landing with what has been taken so far, and whether the capture must end there.
    visit: &'a mut Visit,
}

impl<Visit: FnMut(u64, u64, bool)> Raid<'_, Visit> {
    fn go_on(&mut self, at: u64, taken: u64) {
        let mut overs = [0; 4];
        for (over, step) in overs.iter_mut().zip(STEPS) {
            let next =
                if self.is_king { slide(at, step, self.empty) } else { at.rotate_left(step) };
            *over = next & self.victims & !taken & self.empty.rotate_right(step);
        }
        (self.visit)(at, taken, overs == [0; 4]);
        for (over, step) in overs.into_iter().zip(STEPS) {
            let mut landing = over.rotate_left(step);
            while landing & self.empty != 0 {
                self.go_on(landing, taken | over);
                landing = if self.is_king { landing.rotate_left(step) } else { 0 };
            }
        }
    }
}

impl Position {
    /// The men that can capture.
    #[inline(always)]
    fn raiding_men(&self) -> u64 {
        let before = |step| (self.empty().rotate_right(step) & self.other).rotate_right(step);
        self.own & !self.kings & STEPS.into_iter().map(before).fold(0, |all, one| all | one)
    }

    /// Whether the side to move has to capture.
    #[inline(always)]
    pub fn must_capture(&self) -> bool {
        let kings = self.own & self.kings;
        let empty = self.empty();
        let king_takes =
            |step| (slide(kings, step, empty) & self.other).rotate_left(step) & empty != 0;
        self.raiding_men() != 0 || kings != 0 && STEPS.into_iter().any(king_takes)
    }

    #[inline(always)]
    fn forwards(&self) -> [u32; 2] {
        if self.to_move == Colour::White { [STEPS[0], STEPS[1]] } else { [STEPS[2], STEPS[3]] }
    }

    /// Whether any piece has an empty square to go to.
    #[inline(always)]
    pub(super) fn can_step(&self) -> bool {
        let [left, right] = self.forwards();
        let kings = self.own & self.kings;
        let reach = self.own.rotate_left(left) | self.own.rotate_left(right);
        (reach | kings.rotate_right(left) | kings.rotate_right(right)) & self.empty() != 0
    }

    fn raid(&self, from: u64, visit: &mut impl FnMut(u64, u64, bool)) {
        let is_king = self.kings & from != 0;
        Raid { is_king, empty: self.empty() | from, victims: self.other, visit }.go_on(from, 0);
    }

    /// No position has more than 160 quiet moves, since four lines lead to each empty square.
    #[inline(always)]
    pub(super) fn push_moves(&self, moves: &mut MoveStack) {
        let first = moves.len();
        let empty = self.empty();
        let mut most = 1;
        for from in bits(self.raiding_men() | self.own & self.kings) {
            self.raid(1 << from, &mut |at, taken, is_over| {
                if is_over && taken.count_ones() > most {
                    most = taken.count_ones();
                    moves.truncate(first);
                }
                let capture = Move::new(from, at.trailing_zeros(), taken).0;
                if is_over && taken.count_ones() == most && !moves[first..].contains(&capture) {
                    _ = moves.push(capture);
                }
            });
        }
        if moves.len() > first {
            return;
        }
        for step in self.forwards() {
            for from in bits(self.own & !self.kings & empty.rotate_right(step)) {
                _ = moves.push(Move::new(from, (from + step) % 64, 0).0);
            }
        }
        for (from, step) in
            bits(self.own & self.kings).flat_map(|from| STEPS.map(|step| (from, step)))
        {
            let mut to = (from + step) % 64;
            while empty >> to & 1 == 1 {
                _ = moves.push(Move::new(from, to, 0).0);
                to = (to + step) % 64;
            }
        }
    }

    /// Calls `visit` with each legal move.
    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        let mut moves = MoveStack::new();
        self.push_moves(&mut moves);
        moves.iter().copied().map(Move).for_each(visit);
    }

    /// Calls `visit` with the squares on which the piece lands, for each route of a legal move.
    /// The first has a king that goes straight on land right behind each victim.
    pub fn for_each_route(&self, legal: Move, mut visit: impl FnMut(&[Square])) {
        if legal.taken() == 0 {
            return visit(&[legal.to()]);
        }
        let mut route = Vec::<Square, 21>::new();
        self.raid(legal.from().bit(), &mut |at, taken, is_over| {
            route.truncate(taken.count_ones() as usize);
            _ = route.push(Square(at.trailing_zeros() as u8));
            if is_over && (at, taken) == (legal.to().bit(), legal.taken()) {
                visit(&route[1..]);
            }
        });
    }

    /// The position after a legal move. A man is crowned only where its move ends.
    #[inline(always)]
    pub(super) fn after(&self, legal: Move) -> Self {
        let from = legal.from().bit();
        let to = legal.to().bit();
        let taken = legal.taken();
        let crowned = if self.kings & from == 0 { to & LAST_ROW[self.to_move.index()] } else { to };
        Self {
            own: self.other & !taken,
            other: self.own ^ from ^ to,
            kings: self.kings & !(taken | from) | crowned,
            to_move: self.to_move.other(),
        }
    }

    /// Calls `visit` with each legal move and the position after it.
    pub fn for_each_result(&self, mut visit: impl FnMut(Move, Self)) {
        self.for_each_move(|legal| visit(legal, self.after(legal)));
    }

    /// The position before a king's quiet move from one bit to another, if that can have been made.
    pub(super) fn before(&self, [from, to]: [u8; 2]) -> Option<Self> {
        let [from, to] = [from, to].map(|bit| 1 << (bit & 63));
        let before = Self {
            own: self.other ^ from ^ to,
            kings: self.kings ^ from ^ to,
            other: self.own,
            ..self.turned()
        };
        (self.other & self.kings & to != 0 && self.empty() & from != 0).then_some(before)
    }
}
