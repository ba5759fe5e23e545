//! From the name of a player to one that can take a seat.

use anyhow::{Context, Result, bail};
use sheshbesh_device::Remote;
use sheshbesh_engine::backgammon::MAX_PLY;
use sheshbesh_engine::net::Game;
use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::game::Rules;
use sheshbesh_play::backgammon::players::{
    Dummy, EnginePlayer, Gnubg, Level, Player, RandomPlayer,
};
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};

use super::weights::{DEFAULT_WEIGHTS, Weights};
use crate::connection::Connection;

pub enum Contestant {
    Dummy,
    Random { seed: u64 },
    Gnubg { ply: u8 },
    Device(Remote),
    Engine { brain: Box<dyn Brain>, depth: Depth },
}

impl Contestant {
    /// The contestant that `text` names, and its full name.
    pub fn read(text: &str, usual_ply: u8, seed: u64) -> Result<(Self, String)> {
        let suffix = text
            .rsplit_once(':')
            .and_then(|(name, ply)| Some((name, Some(ply.parse::<u8>().ok()?))));
        let (name, own_ply) = suffix.unwrap_or((text, None));
        let (ply, level) = (own_ply.unwrap_or(usual_ply), Level::named(name));
        let [is_random, is_dummy] = ["random", "dummy"].map(|kind| name.eq_ignore_ascii_case(kind));
        if ply > MAX_PLY {
            bail!("{text}: the ply is at most {MAX_PLY}");
        } else if own_ply.is_some() && (is_random || is_dummy || level.is_some()) {
            bail!("{text}: only weights, gnubg and devices can be given a ply");
        }
        Ok(if is_random {
            (Self::Random { seed }, name.into())
        } else if is_dummy {
            (Self::Dummy, name.into())
        } else if let Some(level) = level {
            let brain = Box::new(level.cloud(Weights::load(DEFAULT_WEIGHTS)?, seed));
            (Self::Engine { brain, depth: level.depth() }, name.into())
        } else if name.eq_ignore_ascii_case("gnubg") {
            (Self::Gnubg { ply }, format!("gnubg {ply}-ply"))
        } else if let Some(connection) = Connection::named(name) {
            (
                Self::Device(Remote::new(connection.open_for(Game::Backgammon)?, Depth::ply(ply))),
                format!("{name} {ply}-ply"),
            )
        } else {
            let brain = Weights::load(name)
                .context("a player is gnubg, random, dummy, a level, a device or weights")?;
            (
                Self::Engine { brain: Box::new(brain), depth: Depth::ply(ply) },
                format!("{name} {ply}-ply"),
            )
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
