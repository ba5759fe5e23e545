//! What the games without dice have in common: their interface, the network that values their
//! positions, and the parts of a search.
//!
//! ```
//! use sheshbesh_engine::gomoku::Gomoku;
//! use sheshbesh_engine::lines::Point;
//! use sheshbesh_engine::net::{Game, Kernel, WeightFile};
//! use sheshbesh_engine::strategy::{Board, Budget, Entry, PROVED, Valuer};
//!
//! // Black has an open three, and White has been playing along the edge.
//! let mut board = Gomoku::default();
//! for (column, row) in [(7, 7), (0, 0), (8, 7), (2, 0), (9, 7), (4, 0)] {
//!     assert!(board.play(Point::new(column, row).unwrap()));
//! }
//! let file = WeightFile::read(sheshbesh_weights::GOMOKU, Game::Gomoku)?;
//! let mut valuer = Valuer::new(&file, Kernel::fastest())?;
//! let thought = board.think(&mut valuer, &mut [Entry::EMPTY; 512], Budget::nodes(1000));
//! assert!(thought.unwrap().score >= PROVED);
//! # Ok::<(), sheshbesh_engine::net::WeightsError>(())
//! ```

mod alpha_beta;
mod budget;
mod table;
pub(crate) mod valuer;

use core::fmt::Debug;

pub(crate) use alpha_beta::{MoveStack, Node, alpha_beta};
pub use budget::Budget;
pub(crate) use budget::Meter;
pub use table::Entry;
pub(crate) use table::{Bound, Table};
pub(crate) use valuer::Evaluator;
pub use valuer::Valuer;
// Programs written against version 0.1 may name them here.
#[doc(hidden)]
pub use valuer::{Encoding, Inputs, WIDEST};

use crate::net::Game;

/// A side. Pikk Pakk calls them Light and Dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    /// In the order of [`index`](Self::index).
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The opponent.
    #[must_use]
    #[inline(always)]
    pub fn other(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }

    /// 0 for White and 1 for Black.
    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Outcome {
    Won(Colour),
    Drawn,
}

impl Outcome {
    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn points_for(self, colour: Colour) -> u8 {
        match self {
            Self::Won(winner) => 2 * u8::from(winner == colour),
            Self::Drawn => 1,
        }
    }
}

/// What a position is worth to the side to move. An estimate is [`LOGIT`] times the logarithm of
/// the odds of its expected result, and a proved result is [`WIN`] less the plies to it.
pub type Score = i32;
/// The score of a game that is won.
pub const WIN: Score = 30_000;
/// A score this high is a proved win, and no estimate reaches it.
pub const PROVED: Score = WIN - 1000;
/// The score at which a side expects 73% of the points.
pub const LOGIT: Score = 256;

/// What a search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thought<Move> {
    /// The move to make.
    pub best: Move,
    /// For the side to move.
    pub score: Score,
    /// The last depth that was searched.
    pub depth: u8,
    /// The positions that were visited.
    pub nodes: u64,
}

impl<Move> Thought<Move> {
    /// A thought that was had elsewhere, as on a device.
    pub fn new(best: Move, score: Score, depth: u8, nodes: u64) -> Self {
        Self { best, score, depth, nodes }
    }
}

/// All that a search works with.
pub(crate) struct Searcher<'a, 'w, Move> {
    pub(crate) valuer: &'a mut Evaluator<'w>,
    pub(crate) table: &'a mut [Entry],
    pub(crate) budget: Budget<'a, Move>,
}

pub(crate) mod sealed {
    /// Keeps other crates from implementing `Board`, so that it can grow.
    pub trait Sealed {}
}

/// A board as bytes, short enough for one frame of the serial line.
pub type Packed = heapless::Vec<u8, 256>;

/// The state of a game without dice, with as much of its past as the rules need.
pub trait Board: Clone + Debug + PartialEq + sealed::Sealed {
    /// One action. Turns need not alternate: in Connect6 it is one stone.
    type Move: Copy + Debug + Eq + Into<u64> + Send + Sync;
    /// Which game it is.
    const GAME: Game;
    /// What its network sees.
    #[doc(hidden)]
    const ENCODING: Encoding;

    /// What a smaller network may see instead: the first so many of those inputs.
    #[doc(hidden)]
    const FEWER_INPUTS: Option<Encoding> = None;

    /// Whichever of the two has this code.
    #[doc(hidden)]
    fn encoding(code: u16) -> Option<Encoding> {
        [Self::ENCODING].into_iter().chain(Self::FEWER_INPUTS).find(|known| known.code == code)
    }

    /// Whose move it is.
    fn to_move(&self) -> Colour;

    /// How the game has ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// Calls `visit` with each legal move. There may be some after a draw, since players may play on.
    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// Makes a move, if it is legal, and says whether it was.
    fn play(&mut self, chosen: Self::Move) -> bool;

    /// The inputs that are on, as the side to move sees the board.
    #[doc(hidden)]
    fn inputs(&self) -> Inputs;

    /// Whether nothing forced is under way, so that a search would ask the network about it.
    fn is_quiet(&self) -> bool;

    /// Searches. However small the budget, there is an answer unless the game is over. The table holds
    /// what earlier searches of the same game have found, and may be of any length.
    fn think(
        &self,
        valuer: &mut Valuer<Self>,
        table: &mut [Entry],
        budget: Budget<Self::Move>,
    ) -> Option<Thought<Self::Move>>;

    /// The board as bytes. `docs/serial-protocol.md` describes them.
    fn pack(&self) -> Packed;

    /// The board that has these bytes, if it can be played on.
    fn unpack(bytes: &[u8]) -> Option<Self>;

    /// The legal move that has this number.
    fn move_of(&self, code: u64) -> Option<Self::Move> {
        let mut found = None;
        self.for_each_move(|legal| found = found.or((legal.into() == code).then_some(legal)));
        found
    }

    /// How many lines of play there are of this length.
    fn perft(&self, depth: u8) -> u64 {
        let mut lines = u64::from(depth == 0);
        match depth {
            0 => {}
            1 => self.for_each_move(|_| lines += 1),
            _ => self.for_each_move(|legal| {
                let mut next = self.clone();
                next.play(legal);
                lines += next.perft(depth - 1);
            }),
        }
        lines
    }
}

/// Inputs of which only the first words are used.
pub(crate) fn padded(words: &[u64]) -> Inputs {
    core::array::from_fn(|word| words.get(word).copied().unwrap_or(0))
}

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}

/// Folds a word into a hash.
#[inline(always)]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_add(0x632b_e59b_d9b4_e019)
}
