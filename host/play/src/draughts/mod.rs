//! Draughts on a PC: FEN, PDN, the Hub protocol, and the players of the original experiment.

mod fen;
pub mod hub;
mod notation;
mod pdn;
mod players;

use sheshbesh_engine::draughts::{Draughts, Move, Square};
use sheshbesh_engine::strategy::Colour;

pub use fen::{read_fen, write_fen};
pub use notation::route;
pub use players::{MaterialPlayer, RoundedChampion, recent_positions};

use crate::strategy::{Game, NotationError, Record};

/// A man and a king, of White and of Black.
const LETTERS: [[char; 2]; 2] = [['w', 'W'], ['b', 'B']];

impl Game for Draughts {
    const NAME: &str = "draughts";
    const EXTENSION: &str = "pdn";
    const WEIGHTS: &[u8] = sheshbesh_weights::DRAUGHTS_DESKTOP;
    const OPENING_MOVES: usize = 4;
    const LEVEL_NODES: [u64; 4] = [20, 340, 1100, 9000];
    const LEVEL_ERRORS: [u16; 4] = [640, 165, 95, 42];

    fn read_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::read(self.position(), text)
    }

    fn write_move(&self, legal: Move) -> String {
        notation::write(self.position(), legal)
    }

    fn read_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        Ok(Record::new(read_fen(text)?.into()))
    }

    fn write_position(record: &Record<Self>) -> String {
        write_fen(record.now().position())
    }

    fn diagram(&self, seat: Colour, last: Option<Move>) -> String {
        let mut text = String::new();
        for line in 0..10 {
            let turn = |place| if seat == Colour::White { place } else { 9 - place };
            let squares = || (0..10).map(|column| Square::at(turn(column), turn(line)));
            for square in squares() {
                let letter = square.map_or(' ', |square| match self.position().on(square) {
                    Some(piece) => LETTERS[piece.colour.index()][usize::from(piece.is_king)],
                    None => '.',
                });
                let is_marked =
                    last.is_some_and(|last| [Some(last.from()), Some(last.to())].contains(&square));
                text.extend(if is_marked { ['(', letter, ')'] } else { [' ', letter, ' '] });
            }
            let numbers: String = squares()
                .map(|square| square.map_or("  ".into(), |square| format!("{square:2}")))
                .collect();
            text += &format!("      {}\n", numbers.trim_end());
        }
        text
    }

    fn read_games(text: &str) -> impl Iterator<Item = Result<Record<Self>, NotationError>> {
        pdn::read(text)
    }

    fn write_game(record: &Record<Self>) -> String {
        pdn::write(record)
    }
}
