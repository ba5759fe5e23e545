//! From a player's spec to one that can take a seat.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use sheshbesh_device::Thinker;
use sheshbesh_learn::CHECKPOINT_LIMIT;
use sheshbesh_learn::internal::network_in;
use sheshbesh_play::internal::strategy::PlayerSpec;
use sheshbesh_play::strategy::{Engine, Game, Level, Limit, Network, Player, RandomPlayer};
use sheshbesh_play::{PlayerError, files};

use super::Playable;
use crate::connection::Connection;

/// Makes as many of one player as are needed.
pub type Factory<G> = Box<dyn Fn() -> Result<Box<dyn Player<G>>, PlayerError> + Send + Sync>;

pub fn cloning<G: Game>(player: impl Player<G> + Clone + Sync + 'static) -> Factory<G> {
    Box::new(move || Ok(Box::new(player.clone())))
}

pub fn searching<G: Game>(network: Network<G>, limit: Limit) -> Factory<G> {
    Box::new(move || Ok(Box::new(Engine::new(network.clone(), limit))))
}

/// The player that a command line names.
pub fn read_player<G: Playable>(text: &str) -> Result<PlayerSpec> {
    let spec = PlayerSpec::parse(text, G::GAME)?;
    let is_unknown = matches!(&spec, PlayerSpec::File(file) if !file.exists());
    ensure!(!is_unknown, "{text:?} is not a player. {}", player_help::<G>());
    Ok(spec)
}

pub fn player_help<G: Playable>() -> String {
    let levels = Level::ALL.map(|level| level.to_string()).join(", ");
    format!(
        "A player is strong; a level ({levels}); random; a file of weights; a device (qemu, sim:FLASHFILE, port:PORT); {}",
        G::PLAYERS
    )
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
    /// The firmware of the player `qemu`.
    pub image: Option<PathBuf>,
}

impl Terms {
    /// Refuses an option that none of these players has any use for.
    pub fn check<G: Playable>(&self, players: &[PlayerSpec]) -> Result<()> {
        for (option, _) in &self.options {
            let takes = |spec: &PlayerSpec| match spec {
                PlayerSpec::File(file) => G::file_takes(file, option),
                _ => spec.takes(option),
            };
            ensure!(players.iter().any(takes), "no player takes the option {option}");
        }
        Ok(())
    }

    /// Those players that [use a network](PlayerSpec::uses_network) get this one.
    pub fn factory<G: Playable>(
        &self,
        spec: &PlayerSpec,
        network: &Network<G>,
    ) -> Result<Factory<G>> {
        let seed = self.seed;
        Ok(match spec {
            PlayerSpec::Strong => searching(network.clone(), self.limit),
            &PlayerSpec::Level(level) => {
                let network = network.clone();
                Box::new(move || Ok(Box::new(Engine::at_level(network.clone(), level, seed))))
            }
            PlayerSpec::Random => cloning(RandomPlayer { seed }),
            PlayerSpec::Device(place) => {
                let device = Connection::to(place, self.image.as_deref()).open_for(G::GAME)?;
                cloning(Thinker::new(device, self.limit))
            }
            PlayerSpec::File(file) => self.player_in(file)?,
            _ => G::own_player(spec, self, network)?
                .with_context(|| format!("{spec} does not play {}", G::GAME))?,
        })
    }

    fn player_in<G: Playable>(&self, file: &Path) -> Result<Factory<G>> {
        let bytes = files::read(file, CHECKPOINT_LIMIT)?;
        let engine = || match network_in(&bytes) {
            Ok(network) => Ok(searching(network, self.limit)),
            Err(fault) => Err(anyhow!(fault)),
        };
        let factory = G::player_in(&bytes, self).unwrap_or_else(engine);
        factory.with_context(|| format!("cannot use {}", file.display()))
    }
}
