//! Measuring each generation against alpha-beta over material.

use serde::{Deserialize, Serialize};
use sheshbesh_engine::draughts::Draughts;
use sheshbesh_play::draughts::MaterialPlayer;
use sheshbesh_play::strategy::{Duel, random_openings};

use super::Agent;
use crate::chart::{Axis, Chart, Series};

/// The depths of the opponents.
const YARDSTICKS: [u8; 2] = [1, 2];
const TEST_GAMES: usize = 100;

/// How strong the winner of a generation was.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// Counted from 1.
    pub number: u32,
    /// Its share of the points against alpha-beta at depths 1 and 2.
    pub against: [f64; 2],
    /// Half the width of each share's 95% interval.
    pub margins: [f64; 2],
}

impl Generation {
    pub(super) fn of(best: &Agent, number: u32) -> Self {
        let openings = random_openings(&Draughts::default(), None, TEST_GAMES / 2, 0);
        let scores = YARDSTICKS.map(|depth| {
            let duel = Duel { openings: &openings, played: &|_, _| () };
            let result = duel.run([&|| Ok(Box::new(best.clone())), &|| {
                Ok(Box::new(MaterialPlayer { depth, seed: 0 }))
            }]);
            result.expect("both always start").score
        });
        Self {
            number,
            against: scores.map(|score| score.mean),
            margins: scores.map(|score| score.margin()),
        }
    }
}

/// As SVG.
pub(super) fn chart(generations: &[Generation], title: String) -> String {
    let line = |yardstick: usize| {
        let point = |one: &Generation| {
            [one.number.into(), 100.0 * one.against[yardstick], 100.0 * one.margins[yardstick]]
        };
        Series {
            name: format!("against depth {}", YARDSTICKS[yardstick]),
            points: generations.iter().map(point).collect(),
        }
    };
    let method =
        format!("{TEST_GAMES} games for each point, with no search; the bands are 95% intervals");
    Chart { title, method }.lines(
        &Axis::linear("generation"),
        &Axis::percent("points"),
        &[line(0), line(1)],
    )
}
