//! `draughts`.

mod endgames;
mod evolve;
mod evolve_patterns;

use std::io::{self, BufReader};

use anyhow::Result;
use sheshbesh_engine::draughts::{Draughts, Move};
use sheshbesh_engine::net::{Role, WeightsError};
use sheshbesh_learn::draughts::Agent;
use sheshbesh_learn::is_checkpoint;
use sheshbesh_play::draughts::hub::{self, HubEngine};
use sheshbesh_play::draughts::{MaterialPlayer, RoundedChampion};
use sheshbesh_play::internal::strategy::PlayerSpec;
use sheshbesh_play::strategy::Network;

use crate::strategy::{Common, Factory, OneRulebook, Playable, Terms, Train, Weights, cloning};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Common(Box<Common<Draughts>>),
    /// Breed networks that play without search, by Swiss tournaments
    Evolve(evolve::Arguments),
    /// Evolve a stronger one, which scores the patterns of the board after each move
    EvolvePatterns(evolve_patterns::Arguments),
    /// Work out every ending of up to four pieces, and add that to a network
    Endgames(endgames::Arguments),
    /// Speak the Hub protocol on standard input and output
    Hub(Weights),
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Common(common) => common.run(json),
        Command::Evolve(arguments) => arguments.run(json),
        Command::EvolvePatterns(arguments) => arguments.run(json),
        Command::Endgames(arguments) => arguments.run(json),
        Command::Hub(weights) => {
            Ok(hub::serve(weights.load()?, BufReader::new(io::stdin()), io::stdout())?)
        }
    }
}

impl Playable for Draughts {
    type Rules = OneRulebook;
    type Train = Train;
    const PLAYERS: &str = "an evolved champion's file; material:DEPTH, which is plain alpha-beta; or hub:COMMAND, which is another engine";
    const RECIPE: &str = sheshbesh_weights::recipes::DRAUGHTS;

    fn start(_: &OneRulebook) -> Result<Self> {
        Ok(Self::default())
    }

    fn script_move(&self, legal: Move) -> String {
        legal.to_string()
    }

    fn own_player(
        spec: &PlayerSpec,
        terms: &Terms,
        _: &Network<Self>,
    ) -> Result<Option<Factory<Self>>> {
        let Terms { limit, seed, options, .. } = terms.clone();
        Ok(Some(match spec.clone() {
            PlayerSpec::Material(depth) => cloning(MaterialPlayer { depth, seed }),
            PlayerSpec::Hub(command) => {
                Box::new(move || Ok(Box::new(HubEngine::start(&command, &options, limit)?)))
            }
            _ => return Ok(None),
        }))
    }

    fn player_in(file: &[u8], _: &Terms) -> Option<Result<Factory<Self>>> {
        match RoundedChampion::new(file) {
            Err(WeightsError::NotWeights) if !is_checkpoint(file) => {
                Some(Agent::from_bytes(file).map(cloning).map_err(Into::into))
            }
            Err(WeightsError::NotWeights | WeightsError::Missing(Role::Layered)) => None,
            champion => Some(champion.map(cloning).map_err(Into::into)),
        }
    }

    fn quantize(file: &[u8]) -> Option<Result<Vec<u8>>> {
        (!is_checkpoint(file)).then(|| Ok(Agent::from_bytes(file)?.quantize()))
    }
}
