//! `pikkpakk`.

use anyhow::{Context, Result};
use sheshbesh_engine::pikkpakk::{PikkPakk, Position};
use sheshbesh_play::pikkpakk::PlainSearch;

use crate::strategy::{Common, Maker, Playable, Terms, cloning};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Common(Box<Common<PikkPakk>>),
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Common(common) => common.run(json),
    }
}

#[derive(clap::Args)]
pub struct Rules {
    /// Start by placing the marbles, instead of from the standard spiral
    #[arg(long)]
    placing: bool,
}

impl Playable for PikkPakk {
    type Rules = Rules;
    const PLAYERS: &str = "plain:DEPTH";
    const RECIPE: &str = sheshbesh_weights::recipes::PIKKPAKK;

    fn start(rules: &Rules) -> Result<Self> {
        Ok(if rules.placing { Position::PLACING } else { Position::STANDARD }.into())
    }

    fn player(name: &str, terms: &Terms) -> Result<Option<Maker<Self>>> {
        let Some(depth) = name.strip_prefix("plain:") else { return Ok(None) };
        let depth = depth.parse().ok().filter(|depth| (1..=10).contains(depth));
        Ok(Some(cloning(PlainSearch {
            depth: depth.context("plain's depth is 1 to 10")?,
            seed: terms.seed,
        })))
    }
}
