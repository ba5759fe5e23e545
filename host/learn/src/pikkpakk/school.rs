//! Starting knowledge, from four kinds of self-play.

use rayon::prelude::*;
use serde::Serialize;
use sheshbesh_engine::pikkpakk::PikkPakk;
use sheshbesh_engine::strategy::{Board, Colour};
use sheshbesh_play::Estimate;
use sheshbesh_play::strategy::{Game, Record};

use super::graph::{Graph, Memory};
use super::learner::{choose, tactics};
use crate::chart::{Axis, Chart, Series};
use crate::random::stream;

/// A kind of self-play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum School {
    /// Both sides move at random.
    Random,
    /// They take a win in one.
    WinInOne,
    /// They also mark the moves that let the other side win, and those that force a win.
    Tactics,
    /// The learner, with those tactics, plays the random player, and they swap sides each game.
    AgainstRandom,
}

impl School {
    /// From the simplest.
    pub const ALL: [Self; 4] = [Self::Random, Self::WinInOne, Self::Tactics, Self::AgainstRandom];

    /// For people.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::WinInOne => "win in one",
            Self::Tactics => "tactics",
            Self::AgainstRandom => "learner against random",
        }
    }
}

/// How a graph does against the random player, from the standard start.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The games that it has learned from.
    pub games: u64,
    /// The positions in it.
    pub positions: usize,
    /// Its share of the points by the graph alone.
    pub alone: Estimate,
    /// The same with the schooled player's tactics.
    pub with_tactics: Estimate,
}

/// A graph that is being built in memory.
pub struct Schooling {
    pub(super) graph: Memory,
    school: School,
    seed: u64,
    pub(super) games: u64,
}

impl Schooling {
    /// With an empty graph.
    pub fn new(school: School, seed: u64) -> Self {
        Self { graph: Memory::default(), school, seed, games: 0 }
    }

    /// Plays one game, and learns it.
    pub fn play(&mut self) {
        let mut game = Record::new(PikkPakk::default());
        let rng = &mut stream(self.seed, self.games);
        while game.outcome().is_none() {
            let board = game.now();
            let position = game.now().position();
            let is_learner = self.school == School::AgainstRandom
                && board.to_move() == Colour::BOTH[self.games as usize % 2];
            let plies = match self.school {
                School::Random => 0,
                School::WinInOne => 1,
                School::AgainstRandom if !is_learner => 0,
                School::Tactics | School::AgainstRandom => 3,
            };
            let seen = tactics(position, plies);
            let Ok(edges) = if is_learner { self.graph.edges(position) } else { Ok(Vec::new()) };
            let Some(chosen) = choose(board, &edges, &seen, rng) else { break };
            seen.into_iter().for_each(|(marked, q)| _ = self.graph.set(position, marked, q));
            _ = game.push(chosen);
        }
        let Ok(()) = self.graph.learn(&game);
        self.games += 1;
    }

    /// Plays so many games against the random player, with the colours in turn, and learns nothing.
    pub fn report(&self, games: u64) -> Report {
        let play = |plies, number: u64| {
            let mut board = PikkPakk::default();
            let rng = &mut stream(!self.seed, number);
            let own = Colour::BOTH[number as usize % 2];
            loop {
                if let Some(outcome) = board.outcome() {
                    return f64::from(outcome.points_for(own)) / 2.0;
                }
                let position = board.position();
                let Ok(edges) = self.graph.edges(board.position());
                let chosen = if board.to_move() == own {
                    choose(&board, &edges, &tactics(position, plies), rng)
                } else {
                    board.random_move(rng)
                };
                if let Some(chosen) = chosen {
                    board.play(chosen);
                }
            }
        };
        let score = |plies| {
            Estimate::of(
                (0..games).into_par_iter().map(|number| play(plies, number)).collect::<Vec<_>>(),
            )
        };
        let [alone, with_tactics] = [0, 3].map(score);
        Report { games: self.games, positions: self.graph.0.len(), alone, with_tactics }
    }
}

/// Draws each school's strength by the graph alone against the size of its graph, as SVG.
pub fn schooling_chart(schools: &[(School, Vec<Report>)], games: u64) -> String {
    let line = |(school, reports): &(School, Vec<Report>)| Series {
        name: school.name().into(),
        points: reports
            .iter()
            .map(|report| {
                [report.positions as f64, 100.0 * report.alone.mean, 100.0 * report.alone.margin()]
            })
            .collect(),
    };
    let chart = Chart {
        title: "What four kinds of self-play teach the graph".into(),
        method: format!(
            "the graph alone against the random player, {games} games for each point; the bands are 95% intervals"
        ),
    };
    chart.lines(
        &Axis::logarithmic("positions in the graph"),
        &Axis::percent("points"),
        &schools.iter().map(line).collect::<Vec<_>>(),
    )
}
