//! Moves in the games without dice. The weights in the flash decide which is played.

#![cfg_attr(
    not(feature = "games"),
    allow(dead_code, unused_variables, reason = "games are features")
)]

use sheshbesh_engine::net::{Game, Kernel, WeightFile};
use sheshbesh_engine::strategy::{Board, Budget, Entry, Valuer};

use crate::Refusal;
use crate::protocol::{MoveAnswer, MoveQuestion};

/// Slots in the transposition table, which is empty at the start of each question.
pub const TABLE_ENTRIES: usize = 512;

/// A question with its board, and a clock.
pub(crate) type Asked<'a> = (MoveQuestion, &'a [u8], &'a mut dyn FnMut() -> u64);

/// Without a question, the weights are only checked.
pub(crate) fn think(
    game: Option<Game>,
    weights: &[u8],
    asked: Option<Asked>,
) -> Result<MoveAnswer, Refusal> {
    match game {
        #[cfg(feature = "draughts")]
        Some(Game::Draughts) => think_about::<sheshbesh_engine::draughts::Draughts>(weights, asked),
        #[cfg(feature = "gomoku")]
        Some(Game::Gomoku) => think_about::<sheshbesh_engine::gomoku::Gomoku>(weights, asked),
        #[cfg(feature = "connect6")]
        Some(Game::Connect6) => think_about::<sheshbesh_engine::connect6::Connect6>(weights, asked),
        #[cfg(feature = "pikkpakk")]
        Some(Game::PikkPakk) => think_about::<sheshbesh_engine::pikkpakk::PikkPakk>(weights, asked),
        Some(Game::Backgammon) => Err(Refusal::Unreadable),
        _ => Err(Refusal::UnknownGame),
    }
}

/// Not inlined, so that the stack holds one game's memory and not every game's.
#[inline(never)]
fn think_about<B: Board>(weights: &[u8], asked: Option<Asked>) -> Result<MoveAnswer, Refusal> {
    let mut valuer = valuer::<B>(weights);
    let valuer = valuer.as_mut().map_err(|refusal| *refusal)?;
    asked.map_or(Ok(MoveAnswer::default()), |asked| search::<B>(valuer, asked))
}

/// Not inlined, so that its memory is not held while the file is checked.
#[inline(never)]
fn search<B: Board>(
    valuer: &mut Valuer<B>,
    (question, board, clock): Asked,
) -> Result<MoveAnswer, Refusal> {
    let board = B::unpack(board).ok_or(Refusal::Board)?;
    let mut budget = Budget::nodes(question.nodes.into());
    let started = clock();
    budget.depth = question.depth;
    budget.analysing = question.analysing != 0;
    let thought =
        board.think(valuer, &mut [Entry::EMPTY; TABLE_ENTRIES], budget).ok_or(Refusal::Board)?;
    Ok(MoveAnswer {
        chosen: thought.best.into(),
        taken: clock().wrapping_sub(started),
        nodes: thought.nodes.min(u32::MAX.into()) as u32,
        score: thought.score as i16,
        depth: thought.depth.into(),
    })
}

/// Not inlined, so that what checking the file takes is free again for the search.
#[inline(never)]
fn valuer<B: Board>(weights: &[u8]) -> Result<Valuer<'_, B>, Refusal> {
    Ok(Valuer::<B>::new(&WeightFile::read(weights, B::GAME)?, Kernel::fastest())?)
}
