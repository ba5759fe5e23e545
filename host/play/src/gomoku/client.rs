//! Another Gomocup engine as an opponent.

use std::time::Duration;

use sheshbesh_engine::gomoku::Gomoku;
use sheshbesh_engine::lines::Point;
use sheshbesh_engine::strategy::Board;

use super::{RULES, coordinates, read_coordinates};
use crate::PlayerError;
use crate::strategy::{Choice, Limit, Player, Program, Record, excerpt};

/// A running engine that speaks the Gomocup protocol. It ends with this value.
pub struct GomocupEngine {
    program: Program,
    patience: Duration,
    settings: String,
    /// The moves that it knows of, once a game has begun.
    known: Option<Vec<Point>>,
}

impl GomocupEngine {
    /// Starts a command. Each setting is sent as an `INFO` line, but for `patience`: the seconds
    /// after which the engine counts as hung.
    pub fn start(
        command: &str,
        settings: &[(String, String)],
        limit: Limit,
    ) -> Result<Self, PlayerError> {
        let (patience, settings) = Program::patience(limit, settings)?;
        let limits = [
            ("timeout_turn", Some(limit.time.map_or(100_000, |time| time.as_millis() as u64))),
            ("timeout_match", Some(0)),
            ("time_left", Some(i32::MAX as u64)),
            ("max_depth", limit.depth.map(u64::from)),
            ("max_node", limit.nodes),
        ];
        let limits = limits
            .into_iter()
            .filter_map(|(key, value)| Some((key.to_owned(), value?.to_string())));
        let settings =
            limits.chain(settings).map(|(key, value)| format!("\r\nINFO {key} {value}")).collect();
        Ok(Self { program: Program::start(command)?, patience, settings, known: None })
    }

    /// Its next line that is not chatter.
    fn answer(&self, patience: Duration) -> Result<String, PlayerError> {
        let is_chatter = |line: &str| {
            line.is_empty()
                || ["MESSAGE", "DEBUG", "SUGGEST", "UNKNOWN"]
                    .iter()
                    .any(|word| line.starts_with(word))
        };
        self.program.await_line(patience, |line| (!is_chatter(line)).then(|| line.to_owned()))
    }
}

impl Player<Gomoku> for GomocupEngine {
    fn choose(&mut self, game: &Record<Gomoku>) -> Result<Choice<Point>, PlayerError> {
        let board = game.now();
        let known = self.known.take();
        match game.moves().split_last() {
            Some((&last, earlier)) if known.as_deref() == Some(earlier) => {
                self.program.send(&format!("TURN {}\r", coordinates(last)))
            }
            _ => {
                self.program.send(&format!("START {}\r", board.lines().size()));
                let answer = self.answer(Program::START)?;
                if !answer.eq_ignore_ascii_case("OK") {
                    return Err(self
                        .program
                        .fault(format!("answered START with {}", excerpt(&answer))));
                }
                // Some engines take the stones to be in the order of play, whatever their labels.
                let stone = |(before, point): (Gomoku, Point)| {
                    format!(
                        "{},{}\r\n",
                        coordinates(point),
                        1 + u8::from(before.to_move() != board.to_move())
                    )
                };
                let stones: String = game.history().map(stone).collect();
                let question = if stones.is_empty() {
                    "BEGIN".into()
                } else {
                    format!("BOARD\r\n{stones}DONE")
                };
                self.program.send(&format!(
                    "INFO rule {}{}\r\n{question}\r",
                    RULES[board.rule() as usize].2,
                    self.settings
                ));
            }
        }
        let answer = self.answer(self.patience)?;
        let chosen = read_coordinates(&answer).filter(|&point| board.allows(point));
        let chosen = chosen.ok_or_else(|| {
            self.program.fault(format!("made the illegal move {}", excerpt(&answer)))
        })?;
        self.known = Some([game.moves(), &[chosen]].concat());
        Ok(Choice { chosen, nodes: 0 })
    }
}
