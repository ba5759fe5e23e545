//! `moves`, `show`, `hint` and `perft`: questions about a position.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use rayon::prelude::*;
use serde_json::json;
use sheshbesh_device::Thinker;
use sheshbesh_engine::strategy::{Colour, PROVED};
use sheshbesh_play::strategy::{Engine, Record, verdict};

use super::Playable;
use super::options::{Search, Weights};
use crate::connection::Connection;
use crate::questions::answer_each;

#[derive(clap::Args)]
pub struct Question<G: Playable> {
    /// A position or "start"; or - for one a line
    #[arg(default_value = "start")]
    position: String,
    #[command(flatten)]
    rules: G::Rules,
}

impl<G: Playable> Question<G> {
    #[cfg(feature = "table")]
    pub fn game(&self) -> Result<Record<G>> {
        Ok(G::start(&self.rules)?.read_position(&self.position)?)
    }

    fn answer_with(
        &self,
        json: bool,
        mut answer: impl FnMut(&Record<G>) -> Result<String>,
    ) -> Result<()> {
        let start = G::start(&self.rules)?;
        answer_each(&self.position, json, |text| answer(&start.read_position(text)?))
    }

    pub fn moves(&self, json: bool) -> Result<()> {
        self.answer_with(json, |game| {
            let write = if json { G::script_move } else { G::write_move };
            let mut moves: Vec<_> =
                game.now().moves().into_iter().map(|legal| write(game.now(), legal)).collect();
            moves.sort_by_cached_key(|text| (text.find(['-', 'x']), text.clone()));
            Ok(if json { json!({ "moves": moves }).to_string() } else { moves.join(" ") })
        })
    }

    pub fn show(&self, json: bool) -> Result<()> {
        self.answer_with(json, |game| {
            let position = G::write_position(game);
            let status = game.status();
            Ok(match json {
                true => json!({ "position": position, "status": status }).to_string(),
                false => format!(
                    "{}\n{position}\n{status}",
                    game.now().diagram(Colour::White, game.moves().last().copied())
                ),
            })
        })
    }
}

#[derive(clap::Args)]
pub struct Hint<G: Playable> {
    #[command(flatten)]
    question: Question<G>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    weights: Weights,
    #[command(
        flatten,
        next_help_heading = "Asking a device, which searches 20,000 nodes unless told otherwise"
    )]
    connection: Connection,
}

impl<G: Playable> Hint<G> {
    pub fn run(&self, json: bool) -> Result<()> {
        let limit = self.search.limit(1000);
        let is_remote = self.connection.is_given();
        ensure!(!is_remote || self.weights.weights.is_none(), "a device has its own weights");
        let device = self.search.device::<G>(&self.connection)?;
        let mut engine = Engine::new(self.weights.load::<G>()?, limit);
        self.question.answer_with(json, |game| {
            ensure!(game.outcome().is_none(), "the game is over: {}", game.status());
            engine.forget();
            let board = game.now();
            let started = Instant::now();
            let (thought, ticks) = match &device {
                Some(device) => device.think(board, true).map(|(thought, ticks)| (thought, Some(ticks)))?,
                None => (engine.analyse(board).context("there is no move")?, None),
            };
            let seconds = started.elapsed().as_secs_f64();
            let best = board.write_move(thought.best);
            let line = if is_remote { vec![best.clone()] } else { engine.line(board, &thought) };
            let proven = (thought.score.abs() >= PROVED).then_some(if thought.score > 0 { "win" } else { "loss" });
            let ram = device.as_ref().filter(|_| json).map(Thinker::ram).transpose()?.filter(|&bytes| bytes > 0);
            let data = json!({
                "move": board.script_move(thought.best), "proven": proven, "score": thought.score, "line": line,
                "depth": thought.depth, "nodes": thought.nodes, "seconds": seconds, "device_clock": ticks, "ram_bytes": ram,
            });
            Ok(match json {
                true => data.to_string(),
                false => format!(
                    "{best}: {} {} (depth {}, {} nodes)\n{}",
                    G::COLOURS[board.to_move().index()],
                    verdict(thought.score),
                    thought.depth,
                    HumanCount(thought.nodes),
                    line.join(" "),
                ),
            })
        })
    }
}

#[derive(clap::Args)]
pub struct Perft<G: Playable> {
    /// Plies in each line
    #[arg(value_parser = clap::value_parser!(u8).range(..=40))]
    depth: u8,
    #[command(flatten)]
    question: Question<G>,
}

impl<G: Playable> Perft<G> {
    pub fn run(&self, json: bool) -> Result<()> {
        self.question.answer_with(json, |game| {
            let below = |legal| {
                let mut next = game.now().clone();
                next.play(legal);
                next.perft(self.depth - 1)
            };
            let nodes = if self.depth == 0 {
                1
            } else {
                game.now().moves().into_par_iter().map(below).sum()
            };
            Ok(if json { json!({ "nodes": nodes }).to_string() } else { nodes.to_string() })
        })
    }
}
