//! From the name of a player to one that can take a seat.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sheshbesh_device::Thinker;
use sheshbesh_learn::strategy::FloatNetwork;
use sheshbesh_learn::{CHECKPOINT_LIMIT, is_checkpoint};
use sheshbesh_play::strategy::{Engine, Game, Level, Limit, Network, Player, RandomPlayer};
use sheshbesh_play::{PlayerError, files};

use super::Playable;
use crate::connection::Connection;
use crate::options::flag;

/// The name of the built-in network at full strength.
pub const STRONG: &str = "strong";

/// Makes as many of one player as are needed.
pub type Maker<G> = Box<dyn Fn() -> Result<Box<dyn Player<G>>, PlayerError> + Send + Sync>;

pub fn cloning<G: Game>(player: impl Player<G> + Clone + Sync + 'static) -> Maker<G> {
    Box::new(move || Ok(Box::new(player.clone())))
}

#[derive(clap::Args)]
pub struct Search {
    /// Milliseconds a move [default: 1000; in a duel, 100]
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
    pub fn check<G: Playable>(&self, players: &[impl AsRef<str>]) {
        let keeps_to_it = |name: &str| match Connection::named(name) {
            Some(_) => self.nodes.is_some() || self.depth.is_some(),
            None => {
                name.eq_ignore_ascii_case(STRONG)
                    || G::uses_limit(name)
                    || Path::new(name).is_file()
            }
        };
        if self.is_given() && !players.iter().any(|name| keeps_to_it(name.as_ref())) {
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
        (limit.nodes, limit.depth) = (self.nodes, self.depth);
        limit.time =
            if self.is_given() { self.ms } else { Some(usual_ms) }.map(Duration::from_millis);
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
        let name = self.weights.as_deref().filter(|name| !name.eq_ignore_ascii_case(STRONG));
        name.map_or_else(|| Ok(Network::shipped()), |name| read_network(name.as_ref()))
    }
}

pub fn read_network<G: Game>(file: &Path) -> Result<Network<G>> {
    network_in(&files::read(file, CHECKPOINT_LIMIT)?)
        .with_context(|| format!("cannot use {}", file.display()))
}

fn network_in<G: Game>(file: &[u8]) -> Result<Network<G>> {
    Ok(match is_checkpoint(file) {
        true => Network::new(&FloatNetwork::<G>::from_checkpoint(file)?.quantize())?,
        false => Network::new(file)?,
    })
}

/// What a player is made with.
#[derive(Clone, Default)]
pub struct Terms {
    pub limit: Limit,
    pub seed: u64,
    /// For another program.
    pub options: Vec<(String, String)>,
    /// Whether its games are against a person, and so are to be learned from.
    pub is_for_a_person: bool,
}

impl Terms {
    /// Refuses an option that none of these players has any use for.
    pub fn check<G: Playable>(&self, players: &[impl AsRef<str>]) -> Result<()> {
        self.options.iter().try_for_each(|(option, _)| {
            let is_taken = players.iter().any(|name| G::takes(name.as_ref(), option));
            ensure!(is_taken, "no player takes the option {option}");
            Ok(())
        })
    }

    /// The player of this name. Those of which [`uses_network`] says so use `network`.
    pub fn maker<G: Playable>(&self, name: &str, network: &Network<G>) -> Result<Maker<G>> {
        let (limit, seed, network) = (self.limit, self.seed, network.clone());
        let engine = |network: Network<G>| -> Maker<G> {
            Box::new(move || Ok(Box::new(Engine::new(network.clone(), limit))))
        };
        if let Some(own) = G::player(name, self, &network)? {
            return Ok(own);
        } else if name.eq_ignore_ascii_case(STRONG) {
            return Ok(engine(network));
        } else if let Some(level) = Level::named(name) {
            return Ok(Box::new(move || {
                Ok(Box::new(Engine::at_level(network.clone(), level, seed)))
            }));
        } else if name.eq_ignore_ascii_case("random") {
            return Ok(cloning(RandomPlayer { seed }));
        } else if let Some(connection) = Connection::named(name) {
            return Ok(cloning(Thinker::new(connection.open_for(G::GAME)?, limit)));
        } else if !Path::new(name).exists() {
            bail!("{name:?} is not a player. {}", players::<G>());
        }
        let file = files::read(name.as_ref(), CHECKPOINT_LIMIT)?;
        G::player_in(&file, self)
            .unwrap_or_else(|| network_in(&file).map(engine))
            .with_context(|| format!("cannot use {name}"))
    }
}

/// Whether `--weights` makes any difference to a player.
pub fn uses_network<G: Playable>(name: &str) -> bool {
    name.eq_ignore_ascii_case(STRONG) || Level::named(name).is_some() || G::uses_network(name)
}

pub fn players<G: Playable>() -> String {
    let levels = Level::ALL.map(|level| level.to_string()).join(", ");
    format!(
        "A player is {STRONG}; a level ({levels}); random; a file of weights; a device (qemu, sim:FLASHFILE, port:PORT); {}",
        G::PLAYERS
    )
}

pub fn option(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|_| !text.contains(['\n', '"']));
    pair.map(|(name, value)| (name.into(), value.into())).ok_or("give NAME=VALUE")
}
