//! Connect6 on a PC: its notation, the original's players, and Cloudict's protocol from both ends.

mod client;
mod original;
mod server;

use rand::Rng;
use sheshbesh_engine::connect6::Connect6;
use sheshbesh_engine::lines::Point;
use sheshbesh_engine::strategy::{Board, Colour};

pub use client::CloudictEngine;
pub use original::{Evaluation, Original, USUAL_VALUES, read_values};
pub use server::serve;

use crate::stones;
use crate::strategy::{Game, NotationError, Record};

/// The stones of a turn as the protocol has them, such as `KKIK`.
fn capitals(turn: &[Point]) -> String {
    turn.iter().map(|&point| stones::letters(point).to_ascii_uppercase()).collect()
}

/// The reverse. One stone may be given twice.
fn read_turn(text: &str) -> Option<Vec<Point>> {
    let mut turn = stones::points(text.trim())?;
    turn.dedup();
    Some(turn).filter(|turn| (1..=2).contains(&turn.len()))
}

impl Game for Connect6 {
    const NAME: &str = "connect6";
    const EXTENSION: &str = "sgf";
    const WEIGHTS: &[u8] = sheshbesh_weights::CONNECT6_DESKTOP;
    const OPENING_MOVES: usize = 5;
    const LEVEL_NODES: [u64; 4] = [30, 200, 1200, 10_000];
    const LEVEL_ERRORS: [u16; 4] = [1536, 600, 200, 56];

    fn read_move(&self, text: &str) -> Result<Point, NotationError> {
        let point = stones::read_point(self.lines(), text)?;
        self.outcome().map_or(Ok(point), |_| Err(NotationError("the game is over".into())))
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
        stones::read_sgf(text, |get| {
            let is = |name, wanted: &[&str]| {
                get(name).is_none_or(|value| {
                    wanted.iter().any(|wanted| value.trim().eq_ignore_ascii_case(wanted))
                })
            };
            let fits = is("GM", &["511", "connect6"]) && is("SZ", &["19"]);
            fits.then(Self::default)
                .ok_or("its header: it is not Connect6, which is GM[511] and SZ[19]".into())
        })
    }

    fn write_game(record: &Record<Self>) -> String {
        stones::write_sgf(record, "GM[511]SZ[19]")
    }

    fn random_move(&self, rng: &mut impl Rng) -> Option<Point> {
        stones::random_point(self.lines(), self.moves(), rng)
    }
}
