//! `gomoku`.

mod compare;
mod evolve;
mod prune;

use std::io;

use anyhow::{Context, Result};
use sheshbesh_engine::gomoku::{Gomoku, Rule};
use sheshbesh_engine::internal::format::MAGIC;
use sheshbesh_learn::gomoku::{Baseline, Strategy};
use sheshbesh_learn::is_checkpoint;
use sheshbesh_play::files;
use sheshbesh_play::gomoku::{GomocupEngine, rule_named, serve};
use sheshbesh_play::internal::strategy::PlayerSpec;
use sheshbesh_play::strategy::Network;

use crate::strategy::{Common, Factory, Playable, Terms, Train, Weights, cloning};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Common(Box<Common<Gomoku>>),
    /// Breed rules that a person can read, against a fixed baseline
    Evolve(evolve::Arguments),
    /// Chart how population size, crossover, mutation and fitness affect evolution
    Compare(compare::Arguments),
    /// Shorten a rule file
    Prune(prune::Arguments),
    /// Speak the Gomocup protocol on standard input and output
    Gomocup(Weights),
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Common(common) => common.run(json),
        Command::Evolve(evolve) => evolve.run(json),
        Command::Compare(compare) => compare.run(json),
        Command::Prune(prune) => prune.run(json),
        Command::Gomocup(weights) => Ok(serve(weights.load()?, io::stdin().lock(), io::stdout())?),
    }
}

#[derive(clap::Args)]
pub struct Rules {
    /// Points along a side of the board, from 9 to 20 [default: 15]
    #[arg(long, value_name = "N")]
    board: Option<u8>,
    /// freestyle, exactly-five or renju [default: freestyle]
    #[arg(long, value_parser = |name: &str| rule_named(name).ok_or("the rules are freestyle, exactly-five and renju"))]
    rule: Option<Rule>,
}

impl Playable for Gomoku {
    type Rules = Rules;
    type Train = Train;
    const PLAYERS: &str = "baseline, which evolution has to beat; a file of evolved rules; or gomocup:COMMAND, which is another engine";
    const RECIPE: &str = sheshbesh_weights::recipes::GOMOKU;

    fn start(rules: &Rules) -> Result<Self> {
        let start = Self::new(rules.board.unwrap_or(15), rules.rule.unwrap_or(Rule::Freestyle));
        start.context("the board's size is 9 to 20")
    }

    fn are_given(rules: &Rules) -> bool {
        rules.board.is_some() || rules.rule.is_some()
    }

    fn own_player(
        spec: &PlayerSpec,
        terms: &Terms,
        _: &Network<Self>,
    ) -> Result<Option<Factory<Self>>> {
        let Terms { limit, seed, options, .. } = terms.clone();
        Ok(Some(match spec.clone() {
            PlayerSpec::Baseline => cloning(Baseline { seed }),
            PlayerSpec::Gomocup(command) => {
                Box::new(move || Ok(Box::new(GomocupEngine::start(&command, &options, limit)?)))
            }
            _ => return Ok(None),
        }))
    }

    fn player_in(file: &[u8], _: &Terms) -> Option<Result<Factory<Self>>> {
        (!file.starts_with(&MAGIC) && !is_checkpoint(file))
            .then(|| Ok(cloning(files::decode(file).parse::<Strategy>()?)))
    }
}
