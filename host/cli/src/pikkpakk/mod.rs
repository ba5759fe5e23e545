//! `pikkpakk`.

mod knowledge;
mod train;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use sheshbesh_engine::pikkpakk::{PikkPakk, Position};
use sheshbesh_learn::pikkpakk::{Learner, Store, Temper};
use sheshbesh_play::internal::strategy::{LearnerKind, PlayerSpec};
use sheshbesh_play::pikkpakk::PlainSearch;
use sheshbesh_play::strategy::Network;

use crate::strategy::{Common, Factory, Playable, Terms, cloning};
use knowledge::Place;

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
        use anyhow::Context;

        let listener = std::net::TcpListener::bind((self.bind, self.port));
        let listener = listener
            .with_context(|| format!("cannot listen on port {} of {}", self.port, self.bind))?;
        let store = self.place.open()?;
        let url = format!("http://{}/", listener.local_addr()?);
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

    fn own_player(
        spec: &PlayerSpec,
        terms: &Terms,
        network: &Network<Self>,
    ) -> Result<Option<Factory<Self>>> {
        Ok(Some(match spec {
            &PlayerSpec::Plain(depth) => cloning(PlainSearch { depth, seed: terms.seed }),
            PlayerSpec::Learner(kind, file) => {
                cloning(learner(*kind, file.clone(), terms, network)?)
            }
            _ => return Ok(None),
        }))
    }
}

fn learner(
    kind: LearnerKind,
    knowledge: Option<PathBuf>,
    terms: &Terms,
    network: &Network<PikkPakk>,
) -> Result<Learner> {
    if let Some(file) = knowledge.as_ref().filter(|_| !terms.is_for_a_person) {
        ensure!(file.exists(), "there is no file of knowledge {}", file.display());
    }
    let kind = match kind {
        LearnerKind::Unschooled => Temper::Learner,
        LearnerKind::Schooled => Temper::Schooled,
        LearnerKind::Strong => Temper::Strong,
    };
    let store = match knowledge {
        // A duel that is told whose knowledge to measure must not measure none.
        Some(file) if !terms.is_for_a_person => Store::open(&file)?,
        knowledge => Place { knowledge }.open()?,
    };
    let mut learner = Learner::new(store, kind, network.clone(), terms.seed)?;
    learner.learns = terms.is_for_a_person;
    Ok(learner)
}
