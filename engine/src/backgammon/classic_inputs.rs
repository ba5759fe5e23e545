//! The inputs of the networks of 2002. White, to them, is whoever has just moved.

use super::{BAR, Position};

/// The number that names these inputs in a weight file.
pub const ENCODING: u16 = 3;
/// How many inputs there are.
pub const INPUTS: usize = 200;

/// A board as White sees it: the checkers on White's points 1 to 24, then on White's bar and on
/// Black's. Black's count below zero.
pub fn board(position: &Position) -> [i8; 26] {
    let white = position.waiting();
    let black = position.on_roll();
    core::array::from_fn(|place| match place as u8 + 1 {
        point @ ..BAR => white.on(point) as i8 - black.on(BAR - point) as i8,
        BAR => white.on(BAR) as i8,
        _ => -(black.on(BAR) as i8),
    })
}

/// The inputs that are on for one board.
#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    on: [u8; 27],
    length: u8,
}

impl Inputs {
    /// Each of White's points, and then the bar, has eight inputs: for 1, 2, 3, or 4 and more of
    /// White's checkers, and then of Black's.
    #[inline]
    pub fn of(board: &[i8; 26]) -> Self {
        let mut on = [0; 27];
        let mut length = 0;
        // Writing every place and keeping those with checkers spares a branch for each.
        for (place, &checkers) in board.iter().enumerate() {
            let first = 8 * place.min(24) as u8 + 4 * u8::from(checkers < 0);
            on[length] = (first + checkers.unsigned_abs().min(4)).wrapping_sub(1);
            length += usize::from(checkers != 0);
        }
        Self { on, length: length as u8 }
    }

    /// Their numbers, in rising order.
    #[inline]
    pub fn on(&self) -> &[u8] {
        &self.on[..self.length.into()]
    }
}
