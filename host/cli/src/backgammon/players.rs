//! From a player's spec to one that can take a seat.

use std::path::Path;

use anyhow::{Context, Result};
use sheshbesh_device::Remote;
use sheshbesh_engine::net::Game;
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};
use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::game::Rules;
use sheshbesh_play::backgammon::players::{Dummy, EnginePlayer, Gnubg, Player, RandomPlayer};
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};
use sheshbesh_play::internal::backgammon::PlayerSpec;

use crate::connection::Connection;

/// A player whose weights are loaded, or whose device is connected.
pub enum Contestant {
    Dummy,
    Random { seed: u64 },
    Gnubg { ply: u8 },
    Device(Remote),
    Engine { brain: Box<dyn Brain>, depth: Depth },
}

impl Contestant {
    pub fn new(spec: &PlayerSpec, seed: u64, image: Option<&Path>) -> Result<Self> {
        Ok(match *spec {
            PlayerSpec::Random => Self::Random { seed },
            PlayerSpec::Dummy => Self::Dummy,
            PlayerSpec::Gnubg(ply) => Self::Gnubg { ply },
            PlayerSpec::Level(level) => {
                let brain = level.cloud(Weights::load(DEFAULT_WEIGHTS)?, seed);
                Self::Engine { brain: Box::new(brain), depth: level.depth() }
            }
            PlayerSpec::Device(ref place, ply) => {
                let device = Connection::to(place, image).open_for(Game::Backgammon)?;
                Self::Device(Remote::new(device, Depth::ply(ply)))
            }
            PlayerSpec::Weights(ref name, ply) => {
                let brain = Weights::load(name)
                    .context("a player is gnubg, random, dummy, a level, a device or weights")?;
                Self::Engine { brain: Box::new(brain), depth: Depth::ply(ply) }
            }
        })
    }

    pub fn player(&self, rules: Rules) -> Result<Box<dyn Player + Send + '_>, PlayerError> {
        Ok(match *self {
            Self::Dummy => Box::new(Dummy),
            Self::Random { seed } => Box::new(RandomPlayer { seed }),
            Self::Gnubg { ply } => Box::new(Gnubg::start(ply, rules)?),
            Self::Device(ref remote) => Box::new(EnginePlayer::new(remote.clone())),
            Self::Engine { ref brain, depth } => {
                Box::new(EnginePlayer::new(Analyst::alone(brain.as_ref(), depth)))
            }
        })
    }
}
