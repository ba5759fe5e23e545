//! Gomoku: five in a row, on boards from 9 to 20, by three sets of rules.
//!
//! ```
//! use sheshbesh_engine::gomoku::{Gomoku, Rule};
//! use sheshbesh_engine::strategy::Board;
//!
//! let mut game = Gomoku::new(15, Rule::Renju).unwrap();
//! assert!(game.play(game.lines().centre()));
//! assert_eq!(game.perft(1), 224);
//! ```

mod alpha_beta;
mod history;
mod pruning;
mod search;
mod shapes;
mod threats;

use crate::lines::{COUNTS, ENCODING, Field, LARGEST, Lines, Point};
use crate::net::Game;
use crate::strategy::{
    Board, Budget, Colour, Encoding, Entry, Inputs, Outcome, Packed, Searcher, Thought, Valuer,
};

/// What wins, and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more win.
    #[default]
    Freestyle,
    /// Exactly five win. A longer line is legal, and wins nothing.
    ExactlyFive,
    /// Black needs exactly five, and short of that may not make a longer line, two fours or two
    /// open threes. White wins with five or more.
    Renju,
}

impl Rule {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Freestyle, Self::ExactlyFive, Self::Renju];
}

/// The state of a game of gomoku. Black moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gomoku {
    lines: Lines,
    rule: Rule,
    to_move: Colour,
    winner: Option<Colour>,
}

impl Default for Gomoku {
    /// Freestyle on 15×15.
    fn default() -> Self {
        Self { lines: Lines::new(15), rule: Rule::Freestyle, to_move: Colour::Black, winner: None }
    }
}

impl Gomoku {
    /// An empty board, if the size is from 9 to 20.
    pub fn new(size: u8, rule: Rule) -> Option<Self> {
        (9..=LARGEST).contains(&size).then(|| Self {
            lines: Lines::new(size),
            rule,
            ..Self::default()
        })
    }

    /// The same with more stones and a side to move, unless a stone's point is not free.
    pub fn with_stones(
        mut self,
        stones: impl IntoIterator<Item = (Point, Colour)>,
        to_move: Colour,
    ) -> Option<Self> {
        for (point, colour) in stones {
            self.lines.is_free(point).then(|| self.lines.place(point, colour))?;
        }
        let wins = |point| {
            self.lines.on(point).filter(|&colour| self.rule.wins(&self.lines, point, colour))
        };
        Some(Self { winner: self.lines.points().find_map(wins), to_move, ..self })
    }

    /// The stones.
    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// The rules in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whether the side to move may put a stone here.
    pub fn allows(&self, point: Point) -> bool {
        self.winner.is_none()
            && self.lines.is_free(point)
            && !self.rule.forbids(&self.lines, point, self.to_move)
    }

    pub(crate) fn field(&self) -> Field {
        let reach = if self.rule == Rule::Freestyle { 4 } else { 5 };
        // The stones do not always tell whose move it is.
        let parity = (u64::from(self.lines.stones()) + self.to_move.index() as u64) % 2;
        Field::new(
            &self.lines,
            Colour::BOTH.map(|colour| self.rule.levels(colour)),
            reach,
            (2 * self.rule as u64 + parity) << 8,
        )
    }
}

impl crate::strategy::sealed::Sealed for Gomoku {}

impl Board for Gomoku {
    type Move = Point;
    const GAME: Game = Game::Gomoku;
    const ENCODING: Encoding = ENCODING;
    const FEWER_INPUTS: Option<Encoding> = Some(COUNTS);

    fn to_move(&self) -> Colour {
        self.to_move
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_stuck = || !self.lines.points().any(|point| self.allows(point));
        self.winner.map(Outcome::Won).or_else(|| is_stuck().then_some(Outcome::Drawn))
    }

    fn for_each_move(&self, visit: impl FnMut(Point)) {
        self.lines.points().filter(|&point| self.allows(point)).for_each(visit);
    }

    fn play(&mut self, point: Point) -> bool {
        let is_legal = self.allows(point);
        let mover = self.to_move;
        if is_legal {
            self.lines.place(point, mover);
            self.winner = self.rule.wins(&self.lines, point, mover).then_some(mover);
            self.to_move = mover.other();
        }
        is_legal
    }

    fn inputs(&self) -> Inputs {
        self.field().inputs(self.to_move)
    }

    fn is_quiet(&self) -> bool {
        let field = self.field();
        field.count_from(shapes::UNSTOPPABLE, self.to_move)
            + field.count_from(shapes::FIVE, self.to_move.other())
            == 0
    }

    fn think(
        &self,
        valuer: &mut Valuer<Self>,
        table: &mut [Entry],
        budget: Budget<Point>,
    ) -> Option<Thought<Point>> {
        let searcher = Searcher { valuer: &mut valuer.0, table, budget };
        search::think(self, searcher)
    }

    fn pack(&self) -> Packed {
        let mut bytes =
            Packed::from_array([self.lines.size(), self.rule as u8, self.to_move.index() as u8]);
        self.lines.pack(&mut bytes);
        bytes
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        let [size, rule, to_move, ref stones @ ..] = *bytes else { return None };
        let rule = *Rule::ALL.get(usize::from(rule))?;
        let to_move = *Colour::BOTH.get(usize::from(to_move))?;
        Self::new(size, rule)?
            .with_stones(Lines::unpacked(size, stones), to_move)
            .filter(|game| game.pack() == bytes)
    }
}
