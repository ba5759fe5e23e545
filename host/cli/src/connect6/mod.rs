//! `connect6`.

mod book;
mod passes;
mod td;

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;
use sheshbesh_engine::connect6::{Connect6, Method};
use sheshbesh_engine::internal::format::MAGIC;
use sheshbesh_learn::connect6::TdNetwork;
use sheshbesh_learn::{CHECKPOINT_LIMIT, CheckpointError, is_checkpoint};
use sheshbesh_play::connect6::{
    CloudictEngine, Evaluation, Original, USUAL_VALUES, read_values, serve,
};
use sheshbesh_play::files;
use sheshbesh_play::internal::strategy::{PlayerSpec, STEP_OPTION};
use sheshbesh_play::strategy::{Engine, Network};

use crate::output::report;
use crate::strategy::{
    Common, Factory, OneRulebook, Playable, Search, Terms, Train, Weights, cloning, searching,
};

/// The original's.
const FIXED_STEP: Method = Method::Step(150_000);

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Common(Box<Common<Connect6>>),
    /// Count the passes that MTD(f) needs with each of its three steps
    Passes(passes::Passes),
    /// Print the static evaluation's values, as a file to edit and play against
    Values,
    /// Teach the 64-18-1 network by TD(λ). The same command resumes a run
    Td(td::Td),
    /// Chart how α and λ affect what that network learns
    Compare(td::Compare),
    /// List, add to, grow or compile an opening book
    #[command(subcommand)]
    Book(book::Command),
    /// Speak Cloudict's protocol on standard input and output
    Cloudict {
        #[command(flatten)]
        weights: Weights,
        #[command(flatten)]
        search: Search,
    },
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Common(common) => common.run(json),
        Command::Passes(passes) => passes.run(json),
        Command::Values => report(json, &json!({ "values": USUAL_VALUES }), || USUAL_VALUES.into()),
        Command::Td(td) => td.run(json),
        Command::Compare(compare) => compare.run(json),
        Command::Book(command) => command.run(json),
        Command::Cloudict { weights, search } => Ok(serve(
            Engine::new(weights.load()?, search.limit(1000)),
            io::stdin().lock(),
            io::stdout(),
        )?),
    }
}

/// The search of the strong player, unless `--option step=` asks for MTD(f).
fn original(evaluation: Evaluation, terms: &Terms) -> Result<Factory<Connect6>> {
    let step = terms.options.iter().find(|(name, _)| name == STEP_OPTION);
    let method = match step.map(|(_, value)| value.as_str()) {
        None => Method::AlphaBeta,
        Some("adaptive") => Method::Adaptive,
        Some("fixed") => FIXED_STEP,
        Some(step) => {
            Method::Step(step.parse().context("the step is fixed, adaptive or a number")?)
        }
    };
    Ok(cloning(Original::new(evaluation, method, terms.limit)))
}

impl Playable for Connect6 {
    type Rules = OneRulebook;
    type Train = Train;
    const PLAYERS: &str = "static or td, the original's two evaluations; a file of values; book:FILE, which is strong with an opening book; or cloudict:COMMAND, which is another engine";
    const RECIPE: &str = sheshbesh_weights::recipes::CONNECT6;

    fn start(_: &OneRulebook) -> Result<Self> {
        Ok(Self::default())
    }

    fn own_player(
        spec: &PlayerSpec,
        terms: &Terms,
        network: &Network<Self>,
    ) -> Result<Option<Factory<Self>>> {
        Ok(Some(match spec.clone() {
            PlayerSpec::Static => original(Evaluation::usual(), terms)?,
            PlayerSpec::Td => {
                original(Evaluation::by_network(sheshbesh_weights::CONNECT6_TD)?, terms)?
            }
            PlayerSpec::Book(file) => {
                let (with_book, _) = book::existing(&file)?.compile(network)?;
                searching(Network::new(&with_book)?, terms.limit)
            }
            PlayerSpec::Cloudict(command) => {
                let mut options = terms.options.clone();
                options.retain(|(name, _)| spec.takes(name));
                Box::new(move || Ok(Box::new(CloudictEngine::start(&command, &options)?)))
            }
            _ => return Ok(None),
        }))
    }

    fn file_takes(file: &Path, option: &str) -> bool {
        let is_an_evaluation =
            |bytes: Vec<u8>| Self::player_in(&bytes, &Terms::default()).is_some();
        option == STEP_OPTION && files::read(file, CHECKPOINT_LIMIT).is_ok_and(is_an_evaluation)
    }

    fn player_in(file: &[u8], terms: &Terms) -> Option<Result<Factory<Self>>> {
        let evaluation = match (file.starts_with(&MAGIC), is_checkpoint(file)) {
            (true, _) => Ok(Evaluation::by_network(file).ok()?),
            (_, true) => Ok(TdNetwork::from_checkpoint(file).ok()?.evaluation()),
            _ => read_values(&files::decode(file)).map(Evaluation::by_values),
        };
        Some(evaluation.map_err(Into::into).and_then(|evaluation| original(evaluation, terms)))
    }

    fn quantize(file: &[u8]) -> Option<Result<Vec<u8>>> {
        match TdNetwork::from_checkpoint(file) {
            Err(CheckpointError::WrongGame(..)) => None,
            network => Some(network.map(|network| network.quantize()).map_err(Into::into)),
        }
    }
}
