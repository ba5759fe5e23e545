//! The question that serves every game without dice, and its answer.

use bytemuck::{Pod, Zeroable};

/// Asks for a move. The board's own bytes follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct MoveQuestion {
    /// The game's number, as in a weight file.
    pub game: u16,
    /// The deepest iteration; 0 counts as 1.
    pub depth: u8,
    /// 1 to search a forced move all the same, for its score.
    pub analysing: u8,
    /// The most positions to visit. With 0 the search is as short as it can be.
    pub nodes: u32,
}

/// The move to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct MoveAnswer {
    /// The move's number in its game.
    pub chosen: u64,
    /// What the search took, in the unit of the board's clock.
    pub taken: u64,
    /// The positions that were visited.
    pub nodes: u32,
    /// For the side to move.
    pub score: i16,
    /// The last depth that was searched.
    pub depth: u16,
}
