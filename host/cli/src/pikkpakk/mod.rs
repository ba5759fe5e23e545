//! `pikkpakk`.

mod knowledge;
mod train;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sheshbesh_engine::pikkpakk::{PikkPakk, Position};
use sheshbesh_learn::pikkpakk::{Learner, Temper};
use sheshbesh_play::pikkpakk::PlainSearch;
use sheshbesh_play::strategy::{Level, Network};

use crate::strategy::{Common, Maker, Playable, Terms, cloning};
use knowledge::Place;

/// The opponents that learn. `strong` is the name of the search alone, in every game.
const LEARNERS: [(&str, Temper); 3] = [
    ("learner", Temper::Learner),
    ("schooled", Temper::Schooled),
    ("strong-learner", Temper::Strong),
];

fn temper_of(player: &str) -> Option<Temper> {
    let kind = player.split(':').next()?;
    LEARNERS.iter().find(|learner| learner.0.eq_ignore_ascii_case(kind)).map(|learner| learner.1)
}

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Common(Box<Common<PikkPakk>>),
    /// Let people play the learners in a browser
    #[cfg(feature = "web")]
    Serve(Serve),
    /// Show, export, import or reset what the learners know
    Knowledge(knowledge::Arguments),
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Common(common) => common.run(json),
        #[cfg(feature = "web")]
        Command::Serve(serve) => serve.run(json),
        Command::Knowledge(arguments) => arguments.run(json),
    }
}

#[cfg(feature = "web")]
#[derive(clap::Args)]
pub struct Serve {
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 8077)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets in other machines
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: std::net::IpAddr,
    #[command(flatten)]
    place: Place,
    /// Makes the opponents' choices repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[cfg(feature = "web")]
impl Serve {
    fn run(&self, json: bool) -> Result<()> {
        let listener = std::net::TcpListener::bind((self.bind, self.port));
        let listener = listener
            .with_context(|| format!("cannot listen on port {} of {}", self.port, self.bind))?;
        let (store, url) = (self.place.open()?, format!("http://{}/", listener.local_addr()?));
        crate::output::report(json, &serde_json::json!({ "url": url }), || {
            format!("Play at {url} . Ctrl-C stops the server.")
        })?;
        Ok(sheshbesh_web::serve(listener, store, self.seed)?)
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
    type Train = train::Arguments;
    const PLAYERS: &str = "learner, schooled or strong-learner, which learn from people and may end in :FILE for their knowledge; or plain:DEPTH, which is alpha-beta without a network";
    const RECIPE: &str = sheshbesh_weights::recipes::PIKKPAKK;

    fn start(rules: &Rules) -> Result<Self> {
        Ok(if rules.placing { Position::PLACING } else { Position::STANDARD }.into())
    }

    fn are_given(rules: &Rules) -> bool {
        rules.placing
    }

    fn player(name: &str, terms: &Terms, network: &Network<Self>) -> Result<Option<Maker<Self>>> {
        let (kind, rest) =
            name.split_once(':').map_or((name, None), |(kind, rest)| (kind, Some(rest)));
        if kind == "plain" {
            let depth =
                rest.and_then(|depth| depth.parse().ok()).filter(|depth| (1..=10).contains(depth));
            return Ok(Some(cloning(PlainSearch {
                depth: depth.context("plain needs a depth from 1 to 10, as in plain:4")?,
                seed: terms.seed,
            })));
        }
        let Some(temper) = temper_of(name) else { return Ok(None) };
        if let Some(file) = rest.filter(|_| !terms.is_for_a_person) {
            ensure!(Path::new(file).exists(), "there is no file of knowledge {file}");
        }
        let mut learner = Learner::new(
            Place { knowledge: rest.map(Into::into) }.open()?,
            temper,
            network.clone(),
            terms.seed,
        )?;
        learner.learns = terms.is_for_a_person;
        Ok(Some(cloning(learner)))
    }

    fn uses_network(player: &str) -> bool {
        temper_of(player) == Some(Temper::Strong)
    }

    fn opponents() -> (Vec<String>, usize) {
        (
            LEARNERS
                .iter()
                .map(|learner| learner.0.into())
                .chain(Level::ALL.map(|level| level.to_string()))
                .collect(),
            1,
        )
    }
}
