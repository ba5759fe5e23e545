//! `ubgi` and `external`: playing for other programs.

use std::io::{self, BufReader};
use std::net::{IpAddr, TcpListener, TcpStream};

use anyhow::{Context, Result};
use sheshbesh_learn::internal::Weights;
use sheshbesh_play::backgammon::players::EnginePlayer;
use sheshbesh_play::backgammon::{Analyst, protocols};

use super::clients::serve_each;
use super::options::{Engine, MoneyRules};

#[derive(clap::Args)]
pub struct Ubgi {
    #[command(flatten)]
    engine: Engine,
}

#[derive(clap::Args)]
pub struct External {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 4321)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// Stop when the first connection ends
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    engine: Engine,
    #[command(flatten)]
    money: MoneyRules,
}

pub fn ubgi(arguments: &Ubgi) -> Result<()> {
    let brain = Weights::load(&arguments.engine.weights)?;
    Ok(protocols::serve_ubgi(io::stdin().lock(), io::stdout(), &brain, arguments.engine.depth())?)
}

pub fn external(arguments: &External) -> Result<()> {
    let brain = Weights::load(&arguments.engine.weights)?;
    let listener = TcpListener::bind((arguments.bind, arguments.port))
        .with_context(|| format!("cannot listen on port {}", arguments.port))?;
    note!("Listening. In GNU Backgammon, type: set player 0 external {}", listener.local_addr()?);
    let serve = |link: &TcpStream| {
        let mut player = EnginePlayer::new(Analyst::new(&brain, arguments.engine.depth()));
        link.set_nodelay(true)?;
        protocols::serve_external(BufReader::new(link), link, &mut player, arguments.money.rules())
    };
    if arguments.once {
        return Ok(serve(&listener.accept()?.0)?);
    }
    serve_each(&listener, serve)
}
