//! Another engine that speaks Cloudict's protocol, as an opponent.

use std::time::Duration;

use sheshbesh_engine::connect6::Connect6;
use sheshbesh_engine::lines::Point;
use sheshbesh_engine::strategy::Board;

use super::{capitals, read_turn};
use crate::PlayerError;
use crate::strategy::{Choice, Limit, Player, Program, Record, excerpt};

/// A running engine. It ends with this value.
pub struct CloudictEngine {
    program: Program,
    patience: Duration,
    /// The second stone of its last turn, and the game in which that is due.
    second: Option<(Vec<Point>, Point)>,
}

impl CloudictEngine {
    /// Starts a command. The protocol has no clock, so the settings are `depth`, in turns; `vcf`, on
    /// or off; and `patience`, the seconds after which the engine counts as hung, 300 if not given.
    pub fn start(command: &str, settings: &[(String, String)]) -> Result<Self, PlayerError> {
        let (patience, settings) = Program::patience(Limit::default(), settings)?;
        let program = Program::start(command)?;
        for (name, value) in settings {
            match (name.as_str(), value.as_str(), value.parse()) {
                ("depth", _, Ok(1..=9)) => program.send(&format!("depth {value}")),
                ("vcf", "on" | "off", _) => {
                    program.send(if value == "on" { "vcf" } else { "unvcf" })
                }
                _ => {
                    return Err(PlayerError(format!(
                        "{name}={value}: the options are depth=1 to 9, vcf=on or off, and patience=SECONDS"
                    )));
                }
            }
        }
        program.send("name");
        program.await_line(Program::START, |line| line.starts_with("name ").then_some(()))?;
        Ok(Self { program, patience, second: None })
    }
}

impl Player<Connect6> for CloudictEngine {
    fn choose(&mut self, game: &Record<Connect6>) -> Result<Choice<Point>, PlayerError> {
        let moves = game.moves();
        let board = game.now();
        if let Some((_, chosen)) = self.second.take().filter(|(due, _)| due == moves) {
            return Ok(Choice { chosen, nodes: 0 });
        } else if !moves.is_empty() && board.stones_left() == 1 {
            return Err(self.program.fault("cannot start in the middle of a turn"));
        }
        let turns = moves.get(..1).into_iter().chain(moves.get(1..).unwrap_or_default().chunks(2));
        let lines = turns
            .zip(["black", "white"].iter().cycle())
            .map(|(turn, colour)| format!("{colour} {}\n", capitals(&turn.repeat(3 - turn.len()))));
        self.program.send(&format!("new white\n{}next", lines.collect::<String>()));
        // Its statistics may run into the answer, and its help has a line that looks like one.
        let answer = self.program.await_line(self.patience, |line| {
            line.split_once("move ")
                .map(|(_, turn)| turn.to_owned())
                .filter(|turn| !turn.starts_with("XXXX") && !turn.contains(' '))
        })?;
        let mut after = board.clone();
        let turn = read_turn(&answer).unwrap_or_default();
        let is_legal = turn.iter().all(|&point| {
            after.outcome().is_some() || after.to_move() == board.to_move() && after.play(point)
        });
        if !is_legal || after.to_move() == board.to_move() && after.outcome().is_none() {
            return Err(self.program.fault(format!("made the illegal move {}", excerpt(&answer))));
        }
        self.second = turn.get(1).map(|&second| ([moves, &turn[..1]].concat(), second));
        Ok(Choice { chosen: turn[0], nodes: 0 })
    }
}
