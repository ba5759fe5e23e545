//! A game in progress, with what the FMJD's draws need to know of its past.

use heapless::Vec;

use super::position::{SQUARES, squares};
use super::search::Moment;
use super::{Move, Piece, Position};
use crate::net::Game;
use crate::strategy::{
    Board, Budget, Colour, Encoding, Entry, Inputs, Node, Outcome, Packed, Searcher, Thought,
    Valuer, alpha_beta,
};

/// The state of a game of draughts.
///
/// It is drawn when a position comes for the third time; after 25 moves a side by kings alone,
/// without a capture; and when a lone king has held out for 16 moves against three pieces with a
/// king among them, or for 5 against fewer. A win on the last move stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draughts {
    now: Moment,
    /// The bits that each quiet king move since the last other move went between.
    king_moves: Vec<[u8; 2], 50>,
}

impl From<Position> for Draughts {
    fn from(position: Position) -> Self {
        Self { now: Moment::new(position, 0, u8::MAX), king_moves: Vec::new() }
    }
}

impl Default for Draughts {
    fn default() -> Self {
        Position::START.into()
    }
}

impl Draughts {
    /// Where the pieces stand.
    pub fn position(&self) -> &Position {
        &self.now.position
    }

    /// How many of the last moves were quiet ones by kings, up to 50.
    pub fn king_moves(&self) -> usize {
        self.king_moves.len()
    }

    /// The positions that can come again, latest first.
    fn past(&self) -> impl Iterator<Item = Position> {
        self.king_moves.iter().rev().scan(self.now.position, |position, &king_move| {
            *position = position.before(king_move)?;
            Some(*position)
        })
    }
}

impl crate::strategy::sealed::Sealed for Draughts {}

impl Board for Draughts {
    type Move = Move;
    const GAME: Game = Game::Draughts;
    const ENCODING: Encoding = Encoding { code: 1, inputs: 256, active: 40 };

    fn to_move(&self) -> Colour {
        self.now.position.to_move
    }

    fn outcome(&self) -> Option<Outcome> {
        if !self.now.can_move() {
            return Some(Outcome::Won(self.to_move().other()));
        }
        let repeats = self.past().filter(|earlier| *earlier == self.now.position).count();
        (repeats >= 2 || self.now.verdict().is_some()).then_some(Outcome::Drawn)
    }

    fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.now.position.for_each_move(visit);
    }

    fn play(&mut self, chosen: Move) -> bool {
        if self.move_of(chosen.0).is_none() {
            return false;
        }
        self.now = self.now.after(chosen.0);
        if self.king_moves.is_full() {
            self.king_moves.remove(0);
        }
        _ = self.king_moves.push([chosen.from().0, chosen.to().0]);
        self.king_moves.truncate(self.now.reversible());
        true
    }

    fn inputs(&self) -> Inputs {
        crate::strategy::padded(&self.now.position.planes())
    }

    fn is_quiet(&self) -> bool {
        !self.now.is_forced()
    }

    fn think(
        &self,
        valuer: &mut Valuer<Self>,
        table: &mut [Entry],
        budget: Budget<Move>,
    ) -> Option<Thought<Move>> {
        let searcher = Searcher { valuer: &mut valuer.0, table, budget };
        let past = self.past().map(|position| Moment { position, ..self.now });
        alpha_beta(&self.now, past, searcher, Move)
    }

    fn pack(&self) -> Packed {
        let Position { kings, to_move, .. } = self.now.position;
        let [white, black] = Colour::BOTH.map(|colour| self.now.position.of(colour));
        let sets = [white, black, kings].into_iter().flat_map(u64::to_le_bytes);
        let counts = [to_move.index() as u8, self.now.plies_left];
        sets.chain(counts).chain(self.king_moves.as_flattened().iter().copied()).collect()
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        let (sets, [to_move, plies_left, king_moves @ ..]) = bytes.split_first_chunk::<24>()?
        else {
            return None;
        };
        let [white, black, kings] =
            core::array::from_fn(|set| u64::from_le_bytes(sets.as_chunks().0[set]));
        let side = |colour, set| {
            squares(set & SQUARES)
                .map(move |square| (square, Piece { colour, is_king: kings & square.bit() != 0 }))
        };
        let pieces = side(Colour::White, white).chain(side(Colour::Black, black));
        let position = Position::new(*Colour::BOTH.get(usize::from(*to_move))?, pieces).ok()?;
        let king_moves = Vec::from_slice(king_moves.as_chunks().0).ok()?;
        let game =
            Self { now: Moment::new(position, king_moves.len() as u8, *plies_left), king_moves };
        (game.past().count() == game.king_moves.len() && game.pack() == bytes).then_some(game)
    }

    fn perft(&self, depth: u8) -> u64 {
        fn count(position: &Position, depth: u8) -> u64 {
            let mut lines = 0;
            position.for_each_move(|legal| {
                lines += if depth == 1 { 1 } else { count(&position.after(legal), depth - 1) }
            });
            lines
        }
        if depth == 0 { 1 } else { count(&self.now.position, depth) }
    }
}
