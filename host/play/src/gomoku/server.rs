//! Our engine behind the Gomocup protocol.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use sheshbesh_engine::gomoku::{Gomoku, Rule};
use sheshbesh_engine::lines::Point;
use sheshbesh_engine::strategy::{Board, Colour, LOGIT};

use super::{RULES, coordinates, read_coordinates};
use crate::lines::Lines;
use crate::strategy::{Engine, Game, Limit, Network, excerpt};

/// What the program takes besides its table, with room to spare.
const OWN_MEMORY: u64 = 24 << 20;
const USUAL_TABLE: u64 = 24 << 20;

struct Server {
    engine: Engine<Gomoku>,
    table_bytes: u64,
    size: Option<u8>,
    /// Each stone, and whether it is ours.
    stones: Vec<(Point, bool)>,
    /// What the manager has said. An unknown rule is complained of when a move is asked for.
    info: std::collections::HashMap<&'static str, i64>,
}

type Answer = Result<String, String>;

/// Answers until `END` or the end of the input.
pub fn serve(
    network: Network<Gomoku>,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let engine = Engine::new(network, Limit::nodes(1));
    let mut server =
        Server { engine, table_bytes: 0, size: None, stones: Vec::new(), info: Default::default() };
    let mut lines = Lines(input).readable().map(|line| line.to_ascii_uppercase());
    while let Some(line) = lines.next() {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let asked = Instant::now();
        let mut listed = || {
            lines
                .by_ref()
                .take_while(|line| line != "DONE")
                .filter(|line| !line.is_empty())
                .take(1000)
                .collect::<Vec<_>>()
        };
        let answer = match command {
            "END" => break,
            "" | "YXSTOP" => Ok(String::new()),
            "INFO" => Ok(server.note(rest)),
            "ABOUT" => Ok(format!("name=\"sheshbesh\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
            "START" => server.start(rest.trim().parse().ok()),
            "RECTSTART" => server.start(
                rest.split_once(',')
                    .filter(|(width, height)| width.trim() == height.trim())
                    .and_then(|sides| sides.0.trim().parse().ok()),
            ),
            "RESTART" => server.start(server.size),
            "BEGIN" => server.reply(asked),
            "TURN" => server.place(rest, false).and_then(|_| server.reply(asked)),
            "PLAY" => server.place(rest, true),
            "TAKEBACK" => server.lift(rest),
            "BOARD" => server.set_up(&listed()).and_then(|_| server.reply(asked)),
            "YXBOARD" => server.set_up(&listed()),
            "SWAP2BOARD" => server.swap2(&listed(), asked),
            _ => Ok(format!("UNKNOWN {}", excerpt(command))),
        };
        match answer {
            Ok(answer) if answer.is_empty() => {}
            Ok(answer) => writeln!(output, "{answer}")?,
            Err(fault) => writeln!(output, "ERROR {fault}")?,
        }
        output.flush()?;
    }
    Ok(())
}

impl Server {
    fn note(&mut self, text: &str) -> String {
        let (key, value) = text.trim().split_once(' ').unwrap_or_default();
        let known = [
            "TIMEOUT_TURN",
            "TIMEOUT_MATCH",
            "TIME_LEFT",
            "MAX_MEMORY",
            "RULE",
            "MAX_DEPTH",
            "MAX_NODE",
        ];
        self.info
            .extend(known.into_iter().find(|known| *known == key).zip(value.trim().parse().ok()));
        String::new()
    }

    fn start(&mut self, size: Option<u8>) -> Answer {
        self.size = Some(
            size.filter(|&size| Gomoku::new(size, Rule::Freestyle).is_some())
                .ok_or("the board must be square, from 9 to 20")?,
        );
        self.stones.clear();
        self.engine.forget();
        Ok("OK".into())
    }

    fn place(&mut self, text: &str, is_ours: bool) -> Answer {
        let size = self.size.ok_or("START has to come first")?;
        let is_free = |point: &Point| {
            point.place().iter().all(|&place| place < size)
                && self.stones.iter().all(|stone| stone.0 != *point)
        };
        let point = read_coordinates(text)
            .filter(is_free)
            .ok_or_else(|| format!("{} is not a free point", excerpt(text)))?;
        self.stones.push((point, is_ours));
        Ok(coordinates(point))
    }

    fn lift(&mut self, text: &str) -> Answer {
        let place = self.stones.iter().position(|stone| Some(stone.0) == read_coordinates(text));
        self.stones.remove(place.ok_or_else(|| format!("there is no stone on {}", excerpt(text)))?);
        Ok("OK".into())
    }

    fn set_up(&mut self, lines: &[String]) -> Answer {
        self.stones.clear();
        for line in lines {
            match line.rsplit_once(',').map(|(point, owner)| (point, owner.trim())) {
                Some((point, owner @ ("1" | "2"))) => self.place(point, owner == "1")?,
                _ => return Err(format!("{} is not a stone of player 1 or 2", excerpt(line))),
            };
        }
        Ok(String::new())
    }

    /// The board with us to move. We are Black if both sides have placed as many stones.
    fn board(&self) -> Result<Gomoku, String> {
        // It is a set of bits, and renju's 4 may come with the 1 of exactly five.
        let asked = self.info.get("RULE").map_or(0, |&rule| if rule == 5 { 4 } else { rule });
        let rule = RULES.iter().find(|rule| i64::from(rule.2) == asked);
        let rule = rule.ok_or("the rules are 0, 1 and 4: freestyle, exactly five and renju")?.0;
        let ours = if self.stones.len().is_multiple_of(2) { Colour::Black } else { Colour::White };
        let stones = self
            .stones
            .iter()
            .map(|&(point, is_ours)| (point, if is_ours { ours } else { ours.other() }));
        self.size
            .and_then(|size| Gomoku::new(size, rule)?.with_stones(stones, ours))
            .ok_or("START has to come first".into())
    }

    /// Sets the engine's limits to what the manager allows, less what has passed and a margin.
    fn allow(&mut self, asked: Instant) {
        let info = |key| self.info.get(key).map(|&value| value.max(0) as u64);
        let memory = info("MAX_MEMORY").filter(|&bytes| bytes > 0);
        let turn = info("TIMEOUT_TURN").unwrap_or(5000);
        let left = info("TIME_LEFT")
            .or(info("TIMEOUT_MATCH"))
            .filter(|_| info("TIMEOUT_MATCH") != Some(0));
        let time = Duration::from_millis(turn.min(left.map_or(turn, |left| left / 15)));
        // Clearing a large table would itself take a short turn.
        let table_bytes = USUAL_TABLE
            .min(memory.map_or(u64::MAX, |bytes| bytes.saturating_sub(OWN_MEMORY)))
            .min(turn.saturating_mul(20_000));
        if std::mem::replace(&mut self.table_bytes, table_bytes) != table_bytes {
            self.engine.set_memory(table_bytes as usize);
        }
        let time = time.mul_f64(0.9).saturating_sub(Duration::from_millis(5) + asked.elapsed());
        let depth = info("MAX_DEPTH").filter(|&depth| depth > 0);
        let nodes = info("MAX_NODE").filter(|&nodes| nodes > 0);
        self.engine.limit =
            Limit { time: Some(time), depth: depth.map(|depth| depth.min(255) as u8), nodes };
    }

    fn reply(&mut self, asked: Instant) -> Answer {
        let board = self.board()?;
        self.allow(asked);
        let best =
            self.engine.search(&board, false, &|| false, &|_| ()).ok_or("there is no move")?.best;
        self.stones.push((best, true));
        Ok(coordinates(best))
    }

    /// Opens with three stones that are about even. Of others' stones, it takes the better side.
    fn swap2(&mut self, lines: &[String], asked: Instant) -> Answer {
        self.stones.clear();
        for (number, line) in lines.iter().enumerate() {
            self.place(line, number % 2 == 1)?;
        }
        let board = self.board()?;
        if lines.is_empty() {
            let seed = asked.elapsed().subsec_nanos().into();
            let mut judge = Engine::new(self.engine.network().clone(), Limit::nodes(500));
            let mut rng = crate::strategy::player::rng_for(
                seed,
                &crate::strategy::Record::new(board.clone()),
            );
            let opening = |_| {
                let mut board = board.clone();
                let stones: Vec<_> = (0..3)
                    .filter_map(|_| board.random_move(&mut rng).filter(|&point| board.play(point)))
                    .collect();
                (judge.analyse(&board).map_or(LOGIT, |thought| thought.score.abs()), stones)
            };
            let stones = (0..24).map(opening).min().unwrap_or_default().1;
            return Ok(stones.into_iter().map(coordinates).collect::<Vec<_>>().join(" "));
        }
        self.allow(asked);
        let thought = self.engine.analyse(&board).ok_or("there is no move")?;
        Ok(if thought.score < 0 { "SWAP".into() } else { coordinates(thought.best) })
    }
}
