//! The limits that `level` lines give.

use std::time::Duration;

use super::Line;
use crate::strategy::Limit;

/// Three years, which stands in for any longer time.
const MOST_SECONDS: f64 = 1e8;
/// A clock is shared out as if no more moves than this were left.
const MOVES_AHEAD: f64 = 30.0;

#[derive(Clone, Copy)]
pub(super) struct Level {
    depth: Option<f64>,
    nodes: Option<f64>,
    move_time: Option<f64>,
    time: Option<f64>,
    increment: Option<f64>,
    moves: Option<f64>,
}

impl Level {
    const INFINITE: Self = Self {
        depth: None,
        nodes: None,
        move_time: None,
        time: None,
        increment: None,
        moves: None,
    };
    pub const USUAL: Self = Self { move_time: Some(1.0), ..Self::INFINITE };

    pub fn of(line: &Line) -> Self {
        let mut level = Self::INFINITE;
        level.add(line);
        level
    }

    /// Takes what a line gives, and keeps the rest.
    pub fn add(&mut self, line: &Line) {
        for (key, field) in [
            ("depth", &mut self.depth),
            ("nodes", &mut self.nodes),
            ("move-time", &mut self.move_time),
            ("time", &mut self.time),
            ("inc", &mut self.increment),
            ("moves", &mut self.moves),
        ] {
            let given = line.get(key).and_then(|text| text.parse::<f64>().ok());
            *field = given.filter(|number| !number.is_nan()).or(*field);
        }
    }

    pub fn limit(&self) -> Limit {
        let seconds = |given: f64| given.clamp(0.0, MOST_SECONDS);
        let share_of_the_clock = self.time.map(seconds).map(|left| {
            let increment = self.increment.map_or(0.0, seconds);
            let moves = self.moves.filter(|&moves| moves >= 1.0).unwrap_or(MOVES_AHEAD);
            let share = left / moves.min(MOVES_AHEAD) + 0.9 * increment;
            share.min(0.8 * (left + increment) - 0.02)
        });
        let time = self.move_time.into_iter().chain(share_of_the_clock).reduce(f64::min);
        Limit {
            depth: self.depth.map(|depth| depth as u8),
            nodes: self.nodes.map(|nodes| nodes as u64),
            time: time.map(seconds).map(Duration::from_secs_f64),
        }
    }
}
