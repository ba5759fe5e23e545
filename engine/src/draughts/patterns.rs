//! A board as an n-tuple network sees it: each piece, with what lies along its diagonals.

use super::{Position, Square};
use crate::strategy::Colour;

/// The number that names these inputs in a weight file.
pub const PATTERN_ENCODING: u16 = 3;
/// Own or not, and man or king.
const KINDS: usize = 4;
/// For each kind: forwards or backwards; nothing in sight, or a kind that is near or far; and what
/// stands on the other side, which is nothing, the edge, or a piece of either player.
const LINES: usize = KINDS * 2 * (1 + 2 * KINDS) * 4;
/// Those, and then each kind in each row.
pub const PATTERN_INPUTS: usize = LINES + KINDS * 10;

/// Five inputs for each piece, as `viewer` sees it. One that comes twice counts twice.
pub fn patterns(position: &Position, viewer: Colour) -> impl Iterator<Item = usize> {
    let kind = move |square: Square| {
        let piece = position.on(square)?;
        Some(2 * usize::from(piece.colour != viewer) + usize::from(piece.is_king))
    };
    position.pieces().flat_map(move |(square, piece)| {
        let own = kind(square).unwrap_or(0);
        let [column, row] = square.place();
        let at = move |[across, down]: [i8; 2], steps: i8| {
            Square::at(
                column.checked_add_signed(across * steps)?,
                row.checked_add_signed(down * steps)?,
            )
        };
        let line = move |way: [i8; 2]| {
            let is_forwards = (way[1] < 0) == (piece.colour == Colour::White);
            let mut ahead = (1..).map_while(|steps| at(way, steps)).enumerate();
            let first =
                ahead.find_map(|(gap, square)| Some(1 + 2 * kind(square)? + usize::from(gap > 0)));
            let behind =
                at(way, -1).map_or(1, |square| kind(square).map_or(0, |kind| 2 + kind / 2));
            ((2 * own + usize::from(is_forwards)) * (1 + 2 * KINDS) + first.unwrap_or(0)) * 4
                + behind
        };
        let advance = if piece.colour == Colour::White { 9 - row } else { row };
        let lines = [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(line);
        lines.into_iter().chain([LINES + 10 * own + usize::from(advance)])
    })
}
