//! Pikk Pakk on a PC: its notation, its game files, and a plain search to measure against.

mod file;
mod plain;

use rand::{Rng, RngExt};
use sheshbesh_engine::pikkpakk::{Cell, Marble, Move, PikkPakk, Position, SIZE};
use sheshbesh_engine::strategy::Colour;

pub use plain::PlainSearch;

use crate::strategy::player::play_at_random;
use crate::strategy::{Game, NotationError, Record, excerpt};

const LETTERS: [(char, Option<Marble>); 4] = [
    ('.', None),
    ('w', Some(Marble::Of(Colour::White))),
    ('x', Some(Marble::Of(Colour::Black))),
    ('u', Some(Marble::Target)),
];

/// The 81 cells, row by row: `w` for Light, `x` for Dark, `u` for the target and `.` for none.
pub fn letters(position: &Position) -> String {
    Cell::all()
        .flat_map(|cell| LETTERS.iter().find(|letter| letter.1 == position.on(cell)))
        .map(|letter| letter.0)
        .collect()
}

fn write_start(position: &Position) -> String {
    match *position {
        Position::STANDARD => "standard".into(),
        Position::PLACING => "placing".into(),
        _ => format!("{}:{}", letters(position), ['w', 'x'][position.to_move().index()]),
    }
}

fn read_start(word: &str) -> Option<Position> {
    let marble = |letter| Some(LETTERS.iter().find(|known| known.0 == letter)?.1);
    match word.split_once(':') {
        Some((cells, mover @ ("w" | "x"))) => {
            let cells: Option<Vec<_>> =
                cells.chars().filter(|&letter| letter != '/').map(marble).collect();
            Position::new(cells?, Colour::BOTH[usize::from(mover == "x")])
        }
        _ => [("standard", Position::STANDARD), ("placing", Position::PLACING)]
            .into_iter()
            .find(|start| start.0 == word)
            .map(|start| start.1),
    }
}

impl Game for PikkPakk {
    const NAME: &str = "pikkpakk";
    const COLOURS: [&str; 2] = ["Light", "Dark"];
    const EXTENSION: &str = "pikk";
    const WEIGHTS: &[u8] = sheshbesh_weights::PIKKPAKK;
    const OPENING_MOVES: usize = 4;
    const LEVEL_NODES: [u64; 4] = [20, 100, 330, 1500];
    const LEVEL_ERRORS: [u16; 4] = [1536, 600, 300, 125];

    fn read_move(&self, text: &str) -> Result<Move, NotationError> {
        let mut wanted = text.to_lowercase().replace(char::is_whitespace, "");
        for (word, sign) in [("left", "<"), ("right", ">"), ("up", "^"), ("down", "v")] {
            wanted = wanted.replace(word, sign);
        }
        let moves = self.moves();
        let text = excerpt(text.trim());
        moves.iter().copied().find(|legal| legal.to_string() == wanted).ok_or_else(|| {
            NotationError(match moves[..] {
                [] => "the game is over".into(),
                _ if self.position().is_placing() => {
                    format!("{text} is not a free cell from b2 to h8")
                }
                _ => format!(
                    "{text} is not legal: the slides are {}",
                    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
                ),
            })
        })
    }

    fn write_move(&self, legal: Move) -> String {
        legal.to_string()
    }

    /// A start, or moves, or both.
    fn read_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        let text = text.to_lowercase();
        let mut words = text.split_whitespace().filter(|&word| word != "start").peekable();
        let start = words.next_if(|word| word.len() > 7 || *word == "placing").map(|word| {
            let fault = "is not standard, placing, or 81 cells with a target and 24 marbles a side and then :w or :x";
            read_start(word).map(Self::from).ok_or_else(|| NotationError(format!("{} {fault}", excerpt(word))))
        });
        let mut game = Record::new(start.unwrap_or_else(|| Ok(self.clone()))?);
        for (number, word) in (1..).zip(words) {
            game.push_text(word)
                .map_err(|fault| NotationError(format!("move {number}: {fault}")))?;
        }
        Ok(game)
    }

    fn write_position(record: &Record<Self>) -> String {
        record
            .moves()
            .iter()
            .fold(write_start(record.start().position()), |text, made| format!("{text} {made}"))
    }

    fn diagram(&self, _: Colour, _: Option<Move>) -> String {
        let letters: Vec<_> = letters(self.position())
            .replace('w', "O")
            .replace('x', "X")
            .replace('u', "*")
            .chars()
            .collect();
        let row = |(number, row): (u8, &[char])| {
            format!(
                "{number} {}\n",
                row.iter().flat_map(|&letter| [' ', letter]).collect::<String>()
            )
        };
        format!(
            "   a b c d e f g h i\n{}",
            (1..).zip(letters.chunks(SIZE.into())).map(row).collect::<String>()
        )
    }

    fn read_games(text: &str) -> impl Iterator<Item = Result<Record<Self>, NotationError>> {
        file::read(text)
    }

    fn write_game(record: &Record<Self>) -> String {
        file::write(record)
    }

    /// Some games start from marbles that are placed at random, and a few from fewer of them.
    fn training_start(rng: &mut impl Rng) -> Self {
        let fewer = rng.random_range(0..48);
        let placed = match rng.random_range(0..16usize) {
            0..3 => 48,
            3 => fewer,
            _ => return Self::default(),
        };
        let mut board = Self::from(Position::PLACING);
        play_at_random(&mut board, placed, rng);
        board
    }
}

/// The four cells round the target, clockwise, if one side holds them all.
#[doc(hidden)]
pub fn winning_ring(position: &Position) -> Vec<Cell> {
    let is_surrounded = Colour::BOTH.into_iter().any(|colour| position.neighbours(colour) == 4);
    let target = Cell::all().find(|&cell| position.on(cell) == Some(Marble::Target));
    let Some([column, row]) = target.filter(|_| is_surrounded).map(Cell::place) else {
        return Vec::new();
    };
    let ring = [[column, row - 1], [column + 1, row], [column, row + 1], [column - 1, row]];
    ring.into_iter().filter_map(|[column, row]| Cell::new(column, row)).collect()
}
