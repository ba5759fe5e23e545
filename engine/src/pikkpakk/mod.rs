//! Pikk Pakk, by László Nagy: slide rows of seven marbles until yours surround the target.
//!
//! Light is [`Colour::White`], and Dark is [`Colour::Black`].
//!
//! ```
//! use sheshbesh_engine::pikkpakk::PikkPakk;
//! use sheshbesh_engine::strategy::Board;
//!
//! assert_eq!(PikkPakk::default().perft(3), 1948);
//! ```

mod position;
mod search;

use heapless::Vec;
pub use position::{Cell, Marble, Move, Position, SIZE};
use search::Moment;

use crate::net::Game;
use crate::strategy::{
    Board, Budget, Colour, Encoding, Entry, Inputs, Node, Outcome, Packed, Searcher, Thought,
    Valuer, alpha_beta,
};

/// A game is drawn after this many slides.
pub const MOST_SLIDES: usize = 200;

/// The state of a game of Pikk Pakk. It is drawn when a position comes for the third time, or after
/// [`MOST_SLIDES`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PikkPakk {
    position: Position,
    slides: Vec<Move, MOST_SLIDES>,
}

impl From<Position> for PikkPakk {
    fn from(position: Position) -> Self {
        Self { position, slides: Vec::new() }
    }
}

impl Default for PikkPakk {
    fn default() -> Self {
        Position::STANDARD.into()
    }
}

impl PikkPakk {
    /// Where the marbles lie.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The positions since the first slide, latest first.
    fn past(&self) -> impl Iterator<Item = Position> {
        self.slides.iter().rev().scan(self.position, |position, &slide| {
            *position = position.before(slide)?;
            Some(*position)
        })
    }

    fn moment(&self, position: Position) -> Moment {
        Moment { position, slides: self.slides.len() as u8 }
    }
}

impl crate::strategy::sealed::Sealed for PikkPakk {}

impl Board for PikkPakk {
    type Move = Move;
    const GAME: Game = Game::PikkPakk;
    const ENCODING: Encoding = Encoding { code: 1, inputs: 384, active: 124 };

    fn to_move(&self) -> Colour {
        self.position.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_drawn = || {
            self.slides.is_full()
                || self.past().filter(|earlier| *earlier == self.position).count() >= 2
        };
        self.position.winner().map(Outcome::Won).or_else(|| is_drawn().then_some(Outcome::Drawn))
    }

    fn for_each_move(&self, visit: impl FnMut(Move)) {
        if !self.slides.is_full() {
            self.position.for_each_move(visit);
        }
    }

    fn play(&mut self, chosen: Move) -> bool {
        let is_legal = self.move_of(chosen.into()).is_some();
        if is_legal {
            self.slides.extend((!self.position.is_placing()).then_some(chosen));
            self.position = self.position.after(chosen);
        }
        is_legal
    }

    fn inputs(&self) -> Inputs {
        crate::strategy::padded(&search::inputs(&self.position))
    }

    fn is_quiet(&self) -> bool {
        !self.moment(self.position).is_forced()
    }

    fn think(
        &self,
        valuer: &mut Valuer<Self>,
        table: &mut [Entry],
        budget: Budget<Move>,
    ) -> Option<Thought<Move>> {
        if self.outcome().is_some() {
            return None;
        }
        let searcher = Searcher { valuer: &mut valuer.0, table, budget };
        alpha_beta(
            &self.moment(self.position),
            self.past().map(|position| self.moment(position)),
            searcher,
            |code| Move(code as u8),
        )
    }

    fn pack(&self) -> Packed {
        self.position
            .to_bytes()
            .into_iter()
            .chain(self.slides.iter().map(|slide| slide.0))
            .collect()
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        let (position, slides) =
            bytes.split_first_chunk().filter(|(_, slides)| slides.len() <= MOST_SLIDES)?;
        let game = Self {
            position: Position::from_bytes(*position)?,
            slides: slides.iter().copied().map(Move).collect(),
        };
        (game.past().count() == slides.len()).then_some(game)
    }
}
