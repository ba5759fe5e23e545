//! Options that several commands of the games without dice share.

use std::time::Duration;

use anyhow::{Result, ensure};
use sheshbesh_device::Thinker;
use sheshbesh_learn::internal::read_network;
use sheshbesh_play::internal::strategy::PlayerSpec;
use sheshbesh_play::strategy::{Game, Limit, Network};

use crate::connection::Connection;
use crate::options::flag;

#[derive(clap::Args)]
pub struct Search {
    /// Milliseconds a move [default: 1000; in a duel, 100; in td, 10]
    #[arg(long, value_name = "N")]
    ms: Option<u64>,
    /// Nodes a move, which repeats exactly
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The deepest iteration
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=60))]
    depth: Option<u8>,
}

impl Search {
    pub fn is_given(&self) -> bool {
        self.ms.is_some() || self.nodes.is_some() || self.depth.is_some()
    }

    /// Warns if the limit would mean nothing to any of these players.
    pub fn check(&self, players: &[PlayerSpec]) {
        let counts = self.nodes.is_some() || self.depth.is_some();
        let keeps_to_it = |spec: &PlayerSpec| spec.keeps_time() || counts && spec.counts_nodes();
        if self.is_given() && !players.iter().any(keeps_to_it) {
            note!("warning: no player here keeps to{}", self.flags());
        }
    }

    /// As they would be typed again.
    pub fn flags(&self) -> String {
        flag("ms", self.ms) + &flag("nodes", self.nodes) + &flag("depth", self.depth)
    }

    /// The device that is to search, if one is given.
    pub fn device<G: Game>(&self, connection: &Connection) -> Result<Option<Thinker>> {
        if !connection.is_given() {
            return Ok(None);
        }
        ensure!(self.ms.is_none(), "a device keeps no time: give it --nodes or --depth");
        Ok(Some(Thinker::new(connection.open_for(G::GAME)?, self.limit(0))))
    }

    pub fn limit(&self, usual_ms: u64) -> Limit {
        let mut limit = Limit::default();
        let ms = if self.is_given() { self.ms } else { Some(usual_ms) };
        limit.time = ms.map(Duration::from_millis);
        limit.nodes = self.nodes;
        limit.depth = self.depth;
        limit
    }
}

#[derive(clap::Args)]
pub struct Weights {
    /// A .sbw file or a float checkpoint, in place of the built-in network
    #[arg(long, value_name = "FILE")]
    pub weights: Option<String>,
}

impl Weights {
    pub fn load<G: Game>(&self) -> Result<Network<G>> {
        let Some(name) = &self.weights else { return Ok(Network::shipped()) };
        match PlayerSpec::parse(name, G::GAME) {
            Ok(PlayerSpec::Strong) => Ok(Network::shipped()),
            _ => Ok(read_network(name.as_ref())?),
        }
    }
}

pub fn option(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|_| !text.contains(['\n', '"']));
    pair.map(|(name, value)| (name.into(), value.into())).ok_or("give NAME=VALUE")
}
