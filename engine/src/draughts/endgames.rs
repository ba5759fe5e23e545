//! Tables that say who wins each ending of a few pieces, if no count of moves draws it first.

use super::Position;
use super::position::squares;

/// The most pieces that a table can have.
pub const MOST_PIECES: usize = 4;

/// What a position is worth to the side to move. Each takes two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Ending {
    Drawn,
    Won,
    Lost,
}

/// The ways to choose so many of so many squares.
static CHOICES: [[u32; 51]; MOST_PIECES + 1] = {
    let mut table = [[0; 51]; _];
    table[0] = [1; 51];
    let mut place = 51;
    while place < 51 * (MOST_PIECES + 1) {
        let chosen = place / 51;
        let of = place % 51;
        if of > 0 {
            table[chosen][of] = table[chosen][of - 1] + table[chosen - 1][of - 1];
        }
        place += 1;
    }
    table
};

/// The bytes of a table for up to so many pieces, which is also where the next number's start.
pub fn table_bytes(pieces: usize) -> usize {
    (1..=pieces.min(MOST_PIECES))
        .map(|count| (CHOICES[count][50] as usize) << (2 * count - 2))
        .sum()
}

/// A position's place among the entries: by how many pieces it has, their squares as the side to
/// move sees them, and then their kinds.
pub fn place_of(position: &Position) -> Option<usize> {
    let [own_men, own_kings, other_men, other_kings] = position.planes();
    let all = own_men | own_kings | other_men | other_kings;
    let count =
        Some(all.count_ones() as usize).filter(|count| (1..=MOST_PIECES).contains(count))?;
    let mut rank = 0;
    let mut kinds = 0;
    for (nth, square) in (1..).zip(squares(all)) {
        let is_in = |set: u64| usize::from(set & square.bit() != 0);
        rank += CHOICES[nth][usize::from(square.number() - 1)] as usize;
        kinds = 4 * kinds + 2 * is_in(other_men | other_kings) + is_in(own_kings | other_kings);
    }
    Some(4 * table_bytes(count - 1) + (rank << (2 * count)) + kinds)
}

/// What a table says of a position, unless that has too many pieces for it.
#[inline(always)]
pub fn look_up(table: &[u8], position: &Position) -> Option<Ending> {
    let place = (!table.is_empty()).then(|| place_of(position))??;
    [Ending::Drawn, Ending::Won, Ending::Lost]
        .get(usize::from(table.get(place / 4)? >> (place % 4 * 2) & 3))
        .copied()
}
