//! Gomoku on a PC: its notation, and the Gomocup protocol from both ends.

mod client;
mod psq;
mod server;

use rand::{Rng, RngExt};
use sheshbesh_engine::gomoku::{Gomoku, Rule};
use sheshbesh_engine::lines::Point;
use sheshbesh_engine::strategy::{Board, Colour};

pub use client::GomocupEngine;
pub use server::serve;

use crate::stones;
use crate::strategy::{Game, NotationError, Record};

/// Each rule, its name, and its number in the protocol.
const RULES: [(Rule, &str, u32); 3] = [
    (Rule::Freestyle, "freestyle", 0),
    (Rule::ExactlyFive, "exactly-five", 1),
    (Rule::Renju, "renju", 4),
];

/// The rule that is called `freestyle`, `exactly-five` or `standard`, or `renju`.
pub fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_ascii_lowercase().replace("standard", "exactly-five");
    RULES.iter().find(|rule| rule.1 == name).map(|rule| rule.0)
}

fn read_coordinates(text: &str) -> Option<Point> {
    let (column, row) = text.split_once(',')?;
    Point::new(column.trim().parse().ok()?, row.trim().parse().ok()?)
}

fn coordinates(point: Point) -> String {
    format!("{},{}", point.place()[0], point.place()[1])
}

impl Game for Gomoku {
    const NAME: &str = "gomoku";
    const EXTENSION: &str = "sgf";
    const WEIGHTS: &[u8] = sheshbesh_weights::GOMOKU_DESKTOP;
    const OPENING_MOVES: usize = 4;
    const LEVEL_NODES: [u64; 4] = [10, 240, 1100, 12_000];
    const LEVEL_ERRORS: [u16; 4] = [1536, 240, 100, 24];

    fn read_move(&self, text: &str) -> Result<Point, NotationError> {
        match stones::read_point(self.lines(), text)? {
            point if self.allows(point) => Ok(point),
            _ if self.outcome().is_some() => Err(NotationError("the game is over".into())),
            point => Err(NotationError(format!(
                "{point} is forbidden to Black: it makes two threes, two fours or more than five"
            ))),
        }
    }

    fn write_move(&self, legal: Point) -> String {
        legal.to_string()
    }

    fn read_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        stones::read_moves(self, self.lines(), text)
    }

    fn write_position(record: &Record<Self>) -> String {
        stones::write_moves(record.moves())
    }

    fn diagram(&self, _: Colour, last: Option<Point>) -> String {
        stones::diagram(self.lines(), last)
    }

    fn read_games(text: &str) -> impl Iterator<Item = Result<Record<Self>, NotationError>> {
        let psq = psq::is_psq(text).then(|| psq::read(text));
        let sgf = if psq.is_some() { "" } else { text };
        psq.into_iter().chain(stones::read_sgf(sgf, |get| {
            let game = get("GM").unwrap_or("4".into());
            // Renju programs write the number of another game, on a board that gives them away.
            let is_renju_board = get("SZ").is_some_and(|size| size.trim() == "15");
            if game.trim() != "4" && !(is_renju_board && ["1", "5"].contains(&game.trim())) {
                return Err("its header: it is not gomoku, which is GM[4]".into());
            }
            let rule =
                get("RU").filter(|name| !name.is_empty()).map_or(Some(Rule::Freestyle), |name| {
                    rule_named(&name).or_else(|| {
                        RULES.iter().find(|rule| name.parse() == Ok(rule.2)).map(|rule| rule.0)
                    })
                });
            let rule = rule.ok_or("its header: RU must be freestyle, exactly-five or renju")?;
            let size = get("SZ").map_or(Some(15), |size| size.trim().parse().ok());
            size.and_then(|size| Self::new(size, rule))
                .ok_or("its header: SZ must be from 9 to 20".into())
        }))
    }

    fn write_game(record: &Record<Self>) -> String {
        let start = record.start();
        stones::write_sgf(
            record,
            &format!("GM[4]SZ[{}]RU[{}]", start.lines().size(), RULES[start.rule() as usize].1),
        )
    }

    fn training_start(rng: &mut impl Rng) -> Self {
        const SIZES: [u8; 8] = [13, 15, 15, 15, 15, 15, 15, 20];
        let size = SIZES[rng.random_range(0..SIZES.len())];
        let rule = match rng.random_range(0..10) {
            0 => Rule::ExactlyFive,
            1 | 2 => Rule::Renju,
            _ => Rule::Freestyle,
        };
        let mut board = Self::new(size, rule).unwrap_or_default();
        // The openings of tournaments are made even by starting near an edge.
        let [column, row] = [(); 2].map(|()| rng.random_range(1..size - 1));
        if let Some(first) = Point::new(column, row) {
            board.play(first);
        }
        board
    }

    fn random_move(&self, rng: &mut impl Rng) -> Option<Point> {
        stones::random_point(self.lines(), self.moves(), rng)
    }
}
