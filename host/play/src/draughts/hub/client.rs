//! Another engine as an opponent, in either version of the protocol.

use std::time::{Duration, Instant};

use sheshbesh_engine::draughts::{Draughts, Move};

use super::super::notation::read_hub;
use super::{Line, write_position};
use crate::PlayerError;
use crate::strategy::{Choice, Game, Limit, Player, Program, Record, excerpt};

/// A running engine that speaks Hub 2, or the Hub 1 of Scan 2.0. It ends with this value.
pub struct HubEngine {
    program: Program,
    is_version_1: bool,
    limit: Limit,
    patience: Duration,
}

impl HubEngine {
    /// Starts a command, sets these parameters, and leaves the others as they are. `patience` is
    /// not passed on: it is the seconds after which the engine counts as hung.
    pub fn start(
        command: &str,
        parameters: &[(String, String)],
        limit: Limit,
    ) -> Result<Self, PlayerError> {
        let (patience, parameters) = Program::patience(limit, parameters)?;
        let program = Program::start(command)?;
        let mut is_version_1 = false;
        program.send("hub");
        program.await_line(Program::START, |line| {
            is_version_1 |= line.starts_with("name ");
            (line == "wait").then_some(())
        })?;
        if is_version_1 && limit.time.is_none() && limit.depth.is_none() {
            return Err(program.fault("speaks Hub 1, which has no limit of nodes"));
        }
        for (name, value) in parameters {
            program.send(&match is_version_1 {
                true => format!("set {name} {value}"),
                false => format!("set-param name={name} value=\"{value}\""),
            });
        }
        program.send("init");
        program.await_line(Program::START, |line| (line == "ready").then_some(()))?;
        Ok(Self { program, is_version_1, limit, patience })
    }

    /// The position goes with the king moves that led to it, so that repetitions can be seen.
    fn question(&self, game: &Record<Draughts>) -> String {
        let first = game.moves().len().saturating_sub(game.now().king_moves());
        let start = game
            .history()
            .nth(first)
            .map_or(*game.now().position(), |(board, _)| *board.position());
        let start = write_position(&start);
        let moves = game.moves()[first..].iter().map(Move::to_string);
        let Limit { depth, nodes, time } = self.limit;
        if self.is_version_1 {
            let limits = [
                depth.map(|depth| format!("depth {depth}")),
                time.map(|time| format!("time {}", time.as_millis())),
            ];
            let lines =
                moves.map(|made| format!("move {made}")).chain(limits.into_iter().flatten());
            // Hub 1 has the side to move in lower case.
            let start = start[..1].to_lowercase() + &start[1..];
            return format!("pos {start}\n{}\ngo", lines.collect::<Vec<_>>().join("\n"));
        }
        let moves = Some(moves.collect::<Vec<_>>().join(" ")).filter(|moves| !moves.is_empty());
        let field = |key: &str, value: Option<String>| {
            value.map(|value| format!(" {key}={value}")).unwrap_or_default()
        };
        format!(
            "pos pos={start}{}\nlevel{}{}{}\ngo think",
            field("moves", moves.map(|moves| format!("\"{moves}\""))),
            field("depth", depth.map(|depth| depth.to_string())),
            field("nodes", nodes.map(|nodes| nodes.to_string())),
            field("move-time", time.map(|time| time.as_secs_f64().to_string())),
        )
    }
}

impl Player<Draughts> for HubEngine {
    fn choose(&mut self, game: &Record<Draughts>) -> Result<Choice<Move>, PlayerError> {
        self.program.send(&self.question(game));
        // An engine reports only finished iterations, so its rate is carried on to its answer.
        let started = Instant::now();
        let mut rate = 0.0;
        let answer = self.program.await_line(self.patience, |text| {
            let line = Line::read(text);
            let field = |key, place: usize| {
                line.get(key).or(line
                    .fields
                    .get(place)
                    .filter(|_| self.is_version_1)
                    .map(|field| field.0))
            };
            match line.command {
                "done" | "move" => return Some(field("move", 0).unwrap_or_default().to_owned()),
                "info" => {
                    rate =
                        field("nps", 5).and_then(|millions| millions.parse().ok()).unwrap_or(rate)
                }
                _ => {}
            }
            None
        })?;
        let chosen =
            read_hub(game.now().position(), &answer).or_else(|| game.now().read_move(&answer).ok());
        let chosen = chosen.ok_or_else(|| {
            self.program.fault(format!("made the illegal move {}", excerpt(&answer)))
        })?;
        Ok(Choice { chosen, nodes: (1e6 * rate * started.elapsed().as_secs_f64()) as u64 })
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.program.send(if self.is_version_1 { "new\nping" } else { "new-game\nping" });
        self.program.await_line(self.patience, |line| (line == "pong").then_some(()))
    }
}
