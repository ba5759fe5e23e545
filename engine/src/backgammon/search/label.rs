//! What lookahead has to teach a network about a position.

use super::tree::{Cubes, Node, Search};
use super::{CacheEntry, MAX_PLY};
use crate::Probability;
use crate::backgammon::cube::CubeModel;
use crate::backgammon::{Chances, Cube, Equity, Evaluator, Position, Stakes};

/// A better estimate of a position than the network's own, for money.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label {
    /// The cubeless chances of the player on roll.
    pub chances: Chances,
    /// For a cube that is centred, owned and unavailable.
    pub cubes: [CubeLabel; 3],
}

/// How much more than a dead cube a cube is worth. The right efficiency is `found / live`.
#[derive(Clone, Copy, Debug, Default)]
pub struct CubeLabel {
    /// If it were perfectly live.
    pub live: Equity,
    /// As lookahead has found it.
    pub found: Equity,
}

impl Label {
    /// Labels a position by looking `ply` rolls ahead. What was prepared is lost.
    pub fn of<E: Evaluator, C: AsMut<[CacheEntry]>>(
        search: &mut Search<E, C>,
        position: &Position,
        ply: u8,
    ) -> Self {
        let (contest, _) = Stakes::MONEY.for_search();
        let cubes = Cubes::from_array(Cube::UNITS);
        // Three cubes leave room for one turn less than two do.
        let node = Node { position: *position, contest, cubes, ply: ply.min(MAX_PLY - 1) };
        let outlook = match ply {
            0 => node.leaf(&search.networks.main.assess_position(position)),
            _ => node.judge(search, &|| false).unwrap_or_default(),
        };
        let model = CubeModel::new(contest, position, &outlook.chances.into());
        let dead = outlook.chances.equity();
        let cubes = core::array::from_fn(|index| CubeLabel {
            live: model.with_efficiency(Probability::ONE).value(Cube::UNITS[index]) - dead,
            found: outlook.values[index] - dead,
        });
        Self { chances: outlook.chances, cubes }
    }
}
