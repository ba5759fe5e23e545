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
    about: About,
}

/// What an engine does with `ABOUT`.
enum About {
    NotAsked,
    Answers(String),
    StaysSilent,
}

/// The first wait for an answer to `ABOUT`. Each further one is twice as long.
const FIRST_WAIT: Duration = Duration::from_millis(10);
/// An engine that has never answered is asked this often, which takes about a second.
const FIRST_ASKINGS: usize = 7;

fn is_chatter(line: &str) -> bool {
    line.is_empty() || ["MESSAGE", "DEBUG"].iter().any(|word| starts_with(line, word))
}

fn starts_with(line: &str, word: &str) -> bool {
    line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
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
        Ok(Self {
            program: Program::start(command)?,
            patience,
            settings,
            known: None,
            about: About::NotAsked,
        })
    }

    /// Its next line that is not chatter.
    fn answer(&self, patience: Duration) -> Result<String, PlayerError> {
        let is_about = |line: &str| matches!(&self.about, About::Answers(about) if about == line);
        let is_answer = |line: &str| {
            !is_chatter(line)
                && !starts_with(line, "UNKNOWN")
                && !is_about(line)
                && !line.contains("name=")
        };
        self.program.await_line(patience, |line| is_answer(line).then(|| line.to_owned()))
    }

    /// Rapfi prints its move before it listens again, and drops what comes in between. So a
    /// question that can be lost, or answered twice, goes first.
    fn await_attention(&mut self) {
        let askings = match self.about {
            About::NotAsked => FIRST_ASKINGS,
            About::Answers(_) => 2 * FIRST_ASKINGS,
            About::StaysSilent => return,
        };
        let mut waits = (0..askings).map(|asking| FIRST_WAIT * (1 << asking.min(FIRST_ASKINGS)));
        let answer = waits.find_map(|wait| {
            self.program.send("ABOUT\r");
            self.program.await_line(wait, |line| (!is_chatter(line)).then(|| line.to_owned())).ok()
        });
        self.about = match (answer, std::mem::replace(&mut self.about, About::StaysSilent)) {
            (Some(about), _) => About::Answers(about),
            (None, About::NotAsked) => About::StaysSilent,
            (None, earlier) => earlier,
        };
    }
}

impl Player<Gomoku> for GomocupEngine {
    fn choose(&mut self, game: &Record<Gomoku>) -> Result<Choice<Point>, PlayerError> {
        let board = game.now();
        let known = self.known.take();
        if known.is_some() {
            self.await_attention();
        }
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
        let mut answer = self.answer(self.patience)?;
        if starts_with(&answer, "SUGGEST") {
            self.program.send(&format!("PLAY {}\r", answer["SUGGEST".len()..].trim()));
            answer = self.answer(self.patience)?;
        }
        let chosen = read_coordinates(&answer).filter(|&point| board.allows(point));
        let chosen = chosen.ok_or_else(|| {
            self.program.fault(format!("made the illegal move {}", excerpt(&answer)))
        })?;
        self.known = Some([game.moves(), &[chosen]].concat());
        Ok(Choice { chosen, nodes: 0 })
    }
}
