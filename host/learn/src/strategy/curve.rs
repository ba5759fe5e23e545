//! The learning curve: how the network's earlier selves do against it.

use serde::Serialize;
use sheshbesh_play::PlayerError;
use sheshbesh_play::strategy::{Duel, Engine, Game, Limit, Network, Player, random_openings};

use crate::Progress;
use crate::chart::{Axis, Chart, Series};

const NODES: u64 = 300;

/// The strength of a network at one moment of its training.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Games played by then.
    pub games: u64,
    /// Processor time spent by then.
    pub cpu_seconds: f64,
    /// Its share of the points against the latest network.
    pub score: f64,
    /// Half the width of that share's 95% interval.
    pub margin: f64,
}

pub(super) fn rate<G: Game>(
    earlier: Vec<(Progress, Network<G>)>,
    latest: (Progress, Network<G>),
    games: usize,
) -> Vec<Rating> {
    let openings = random_openings(&G::default(), Some(latest.1.clone()), games.div_ceil(2), 0);
    let seat = |network: &Network<G>| -> Result<Box<dyn Player<G>>, PlayerError> {
        Ok(Box::new(Engine::new(network.clone(), Limit::nodes(NODES))))
    };
    let rating = |Progress { games, cpu_seconds, .. }, score, margin| Rating {
        games,
        cpu_seconds,
        score,
        margin,
    };
    let rate = |(progress, network): &(Progress, Network<G>)| {
        let result = Duel { openings: &openings, played: &|_, _| () }
            .run([&|| seat(network), &|| seat(&latest.1)]);
        let score = result.expect("the engine always starts").score;
        rating(*progress, score.mean, score.margin().min(0.5))
    };
    earlier.iter().map(rate).chain([rating(latest.0, 0.5, 0.0)]).collect()
}

/// Draws a learning curve as SVG, each point of which was measured over `games` games.
pub fn rating_chart<G: Game>(ratings: &[Rating], games: usize) -> String {
    let chart = Chart {
        title: format!(
            "Learning {}, over {} games",
            G::GAME,
            ratings.last().map_or(0, |last| last.games)
        ),
        method: format!(
            "each point plays the last {games} times, at {NODES} nodes a move; the band is the 95% interval"
        ),
    };
    let points = ratings
        .iter()
        .map(|rating| [rating.cpu_seconds / 60.0, 100.0 * rating.score, 100.0 * rating.margin]);
    let time = Axis::linear("CPU minutes");
    let score = Axis::percent("points against the last network");
    chart.lines(&time, &score, &[Series { name: String::new(), points: points.collect() }])
}
