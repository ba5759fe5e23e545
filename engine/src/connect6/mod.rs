//! Connect6: on 19×19, Black places one stone and then each side two, until six are in a row.
//!
//! A move here is one stone. A first stone that makes six ends the game without a second.

pub(crate) mod book;
pub(crate) mod judges;
mod proof;
pub(crate) mod search;
pub(crate) mod shapes;
mod threats;

use judges::Judge;
pub use judges::Values;
pub use search::{Method, Verdict};
use shapes::Shape;

use crate::lines::{COUNTS, ENCODING, Field, Lines, Point};
use crate::net::Game;
use crate::strategy::{
    Board, Budget, Colour, Encoding, Entry, Inputs, Outcome, Packed, Thought, Valuer,
};

/// The points along a side of the board.
pub const SIZE: u8 = 19;

/// The state of a game of Connect6.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connect6 {
    lines: Lines,
    winner: Option<Colour>,
}

impl Default for Connect6 {
    fn default() -> Self {
        Self { lines: Lines::new(SIZE), winner: None }
    }
}

/// Whose move it is with these stones on the board, and how many stones that side has left to place.
#[inline(always)]
fn turn(lines: &Lines) -> (Colour, u8) {
    (
        Colour::BOTH[usize::from(lines.stones().div_ceil(2).is_multiple_of(2))],
        1 + lines.stones() as u8 % 2,
    )
}

impl Connect6 {
    /// The stones.
    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// How many stones the side to move has still to place in this turn: 1 or 2.
    pub fn stones_left(&self) -> u8 {
        turn(&self.lines).1
    }

    /// Searches by one of the original's methods, with one of its evaluations.
    pub fn search(
        &self,
        judge: &mut dyn Judge,
        method: Method,
        table: &mut [Entry],
        budget: Budget<Point>,
    ) -> Option<Verdict> {
        search::think(
            self,
            &mut |field: &Field, mover| judge.value(&field.lines, mover),
            Some(method),
            table,
            budget,
        )
    }

    fn field(&self) -> Field {
        Field::new(&self.lines, [shapes::LEVELS; 2], 5, 0)
    }
}

impl crate::strategy::sealed::Sealed for Connect6 {}

impl Board for Connect6 {
    type Move = Point;
    const GAME: Game = Game::Connect6;
    const ENCODING: Encoding = ENCODING;
    const FEWER_INPUTS: Option<Encoding> = Some(COUNTS);

    fn to_move(&self) -> Colour {
        turn(&self.lines).0
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Won).or(self.lines.is_full().then_some(Outcome::Drawn))
    }

    fn for_each_move(&self, visit: impl FnMut(Point)) {
        self.lines
            .points()
            .filter(|&point| self.winner.is_none() && self.lines.is_free(point))
            .for_each(visit);
    }

    fn play(&mut self, point: Point) -> bool {
        let is_legal = self.winner.is_none() && self.lines.is_free(point);
        let mover = self.to_move();
        if is_legal {
            self.winner =
                self.lines.runs(point, mover).iter().any(|run| run.length >= 5).then_some(mover);
            self.lines.place(point, mover);
        }
        is_legal
    }

    fn inputs(&self) -> Inputs {
        self.field().inputs(self.to_move())
    }

    fn is_quiet(&self) -> bool {
        self.stones_left() == 2 && threats::is_quiet(&self.field(), self.to_move())
    }

    fn think(
        &self,
        valuer: &mut Valuer<Self>,
        table: &mut [Entry],
        budget: Budget<Point>,
    ) -> Option<Thought<Point>> {
        let valuer = &mut valuer.0;
        if let Some(point) = self.look_up(valuer.book) {
            return Some(Thought::new(point, 0, 0, 0));
        }
        let mut value = |field: &Field, mover| search::SCALE * field.value(valuer, mover);
        Some(search::think(self, &mut value, None, table, budget)?.thought)
    }

    fn pack(&self) -> Packed {
        let mut bytes = Packed::new();
        self.lines.pack(&mut bytes);
        bytes
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        let mut sides = Colour::BOTH
            .map(|colour| Lines::unpacked(SIZE, bytes).filter(move |stone| stone.1 == colour));
        // The order of play is not kept, so a six may be complete before the last stone.
        let mut game = Self::default();
        let mut winner = None;
        let mut last = None;
        while let Some((point, colour)) = sides[game.to_move().index()].next() {
            if !game.play(point) {
                return None;
            }
            let six = game.winner.take();
            if six.is_some() && winner.is_some() && six != winner {
                return None;
            }
            winner = winner.or(six);
            last = Some(colour);
        }
        game.winner = winner;
        (game.pack() == bytes && (winner.is_none() || winner == last)).then_some(game)
    }
}
