//! Working out the endings of a few pieces.
//!
//! A capture, a crowning and a man's step all lead to endings that have been solved before. That
//! leaves the kings' moves among one set of men, which are gone over until nothing more is decided.

use bytemuck::Zeroable;
use sheshbesh_engine::draughts::{Draughts, Piece, Position, Square};
use sheshbesh_engine::internal::draughts::{Ending, look_up, place_of, table_bytes};
use sheshbesh_engine::internal::format::{BLOCK, FileHeader, NetworkHeader};
use sheshbesh_engine::net::{Game, Role};
use sheshbesh_engine::strategy::Colour;
use sheshbesh_play::strategy::Network;

use crate::quantize::{with_header, write_blocks};

/// Calls `visit` with each way to add so many men or kings to a position, on squares from `first` on.
fn add_pieces(
    position: &Position,
    count: usize,
    is_king: bool,
    first: u8,
    visit: &mut impl FnMut(Position),
) {
    if count == 0 {
        return visit(*position);
    }
    for square in (first..=50).filter_map(Square::new) {
        for colour in Colour::BOTH {
            let pieces = position.pieces().chain([(square, Piece { colour, is_king })]);
            if let Ok(more) = Position::new(position.to_move(), pieces) {
                add_pieces(&more, count - 1, is_king, square.number() + 1, visit);
            }
        }
    }
}

fn steps_to_go(men: &Position) -> u32 {
    let steps = |(square, piece): (Square, Piece)| {
        let [_, row] = square.place();
        u32::from(if piece.colour == Colour::White { row } else { 9 - row })
    };
    men.pieces().map(steps).sum()
}

/// What the table so far shows of a position. `Drawn` stands for undecided too.
fn decide(table: &[u8], position: &Position) -> Ending {
    let mut ending = Ending::Lost;
    position.for_each_result(|_, next| match look_up(table, &next) {
        _ if ending == Ending::Won => {}
        Some(Ending::Lost) => ending = Ending::Won,
        Some(Ending::Won) => {}
        _ => ending = Ending::Drawn,
    });
    ending
}

/// Solves every ending with these men and so many kings, with either side to move.
fn solve(table: &mut [u8], men: &Position, kings: usize) {
    let turned = Position::new(Colour::Black, men.pieces()).expect("they are the same men");
    // The entries are the same for the board that is turned round, with its colours changed.
    if place_of(men) > place_of(&turned) {
        return;
    }
    let mut open = Vec::new();
    for men in [men, &turned] {
        add_pieces(men, kings, true, 1, &mut |position| open.push(position));
    }
    let mut before = usize::MAX;
    while open.len() < before {
        before = open.len();
        open.retain(|position| {
            let ending = decide(table, position);
            let place = place_of(position).expect("it has few enough pieces");
            table[place / 4] |= (ending as u8) << (place % 4 * 2);
            ending == Ending::Drawn
        });
    }
}

/// The table for up to so many pieces. `advance` is told of each number of pieces and of men.
pub fn endgame_table(most_pieces: usize, advance: impl Fn()) -> Vec<u8> {
    let empty = Position::new(Colour::White, []).expect("no piece is wrong");
    let mut table = vec![0; table_bytes(most_pieces)];
    for pieces in 1..=most_pieces {
        for men in 0..=pieces {
            let mut sets = Vec::new();
            add_pieces(&empty, men, false, 1, &mut |position| sets.push(position));
            sets.sort_by_cached_key(steps_to_go);
            sets.iter().for_each(|set| solve(&mut table, set, pieces - men));
            advance();
        }
    }
    table
}

/// The `.sbw` file of a network with a table after it, unless it has more than its network already.
pub fn with_endgames(network: &Network<Draughts>, table: &[u8]) -> Option<Vec<u8>> {
    let header: FileHeader = bytemuck::pod_read_unaligned(&network.bytes()[..BLOCK]);
    let mut file = (header.networks == 1).then(|| network.bytes().to_vec())?;
    let length = table.len() as u32;
    let role = Role::Endgames as u16;
    let part = NetworkHeader {
        role,
        inputs: length as u16,
        active: (length >> 16) as u16,
        ..NetworkHeader::zeroed()
    };
    write_blocks(&mut file, &[part]);
    write_blocks(&mut file, table);
    Some(with_header(file, Game::Draughts, 2))
}

#[cfg(test)]
mod tests {
    use sheshbesh_engine::strategy::{Board, PROVED};
    use sheshbesh_play::strategy::{Engine, Game, Limit};

    use super::*;

    #[test]
    fn the_table_agrees_with_every_proof_of_the_search_and_the_search_uses_it() {
        let table = endgame_table(3, || ());
        let mut plain = Engine::new(Network::<Draughts>::shipped(), Limit::nodes(2000));
        let mut positions = Vec::new();
        let empty = Position::new(Colour::Black, []).unwrap();
        add_pieces(&empty, 1, false, 1, &mut |man| {
            add_pieces(&man, 2, true, 1, &mut |all| positions.push(all))
        });
        let mut proofs = 0;
        for position in
            positions.iter().step_by(401).filter(|all| all.material(Colour::White) != [0; 2])
        {
            let board = Draughts::from(*position);
            let score = board.outcome().is_none().then(|| plain.analyse(&board).unwrap().score);
            if let Some(score) = score.filter(|score| score.abs() >= PROVED) {
                assert_eq!(
                    look_up(&table, position),
                    Some(if score > 0 { Ending::Won } else { Ending::Lost })
                );
                proofs += 1;
            }
        }
        assert!(proofs > 100, "{proofs}");

        // So few nodes tell the result only with the table.
        let held = Draughts::default().read_position("B:W36,47:BK5").unwrap();
        let file = with_endgames(plain.network(), &table).unwrap();
        let mut learned = Engine::new(Network::<Draughts>::new(&file).unwrap(), Limit::nodes(50));
        let ending = look_up(&table, held.now().position()).unwrap();
        let score = learned.analyse(held.now()).unwrap().score;
        assert!(
            match ending {
                Ending::Drawn => score == 0,
                Ending::Won => score > 1500,
                Ending::Lost => score < -1500,
            },
            "{ending:?} {score}"
        );
        assert!(with_endgames(learned.network(), &table).is_none());
    }
}
