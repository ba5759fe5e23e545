//! `hint`: the best plays of a roll, or the cube action.

use std::num::NonZero;

use anyhow::Result;
use sheshbesh_device::Remote;
use sheshbesh_engine::net::Game;
use sheshbesh_learn::internal::Weights;
use sheshbesh_play::backgammon::Analyst;
use sheshbesh_play::backgammon::players::Adviser;
use sheshbesh_play::internal::answers::{Hint, HintOptions};

use super::options::Engine;
use super::question::Question;
use super::text::advice;
use crate::connection::Connection;

const PLAYS_IN_TEXT: usize = 8;
/// Bytes that hold the JSON of a play or two, so that the buffer seldom has to grow.
const USUAL_JSON: usize = 512;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("device").args(["sim", "qemu", "port"]).conflicts_with_all(["weights", "deep"]))]
pub struct Arguments {
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    engine: Engine,
    #[command(flatten, next_help_heading = "Asking a device, as `device hint` does")]
    connection: Connection,
}

#[derive(clap::Args)]
pub struct Request {
    #[command(flatten)]
    question: Question,
    /// Judge as if the cube could not be turned again
    #[arg(long)]
    cubeless: bool,
    /// The most plays to list [default: 8, or all with --json]
    #[arg(long, value_name = "N")]
    top: Option<NonZero<usize>>,
}

pub fn run(Arguments { request, engine, connection }: &Arguments, json: bool) -> Result<()> {
    if connection.is_given() {
        return request.answer(
            &mut Remote::new(connection.open_for(Game::Backgammon)?, engine.depth()),
            json,
        );
    }
    request.answer(&mut Analyst::new(&Weights::load(&engine.weights)?, engine.depth()), json)
}

impl Request {
    pub fn answer(&self, adviser: &mut dyn Adviser, json: bool) -> Result<()> {
        let top = self.top.or(NonZero::new(PLAYS_IN_TEXT).filter(|_| !json));
        let options = HintOptions { top, cubeless: self.cubeless };
        self.question.answer_with(json, |situation| {
            Ok(match options.ask(adviser, situation)? {
                hint if json => {
                    let mut text = Vec::with_capacity(USUAL_JSON);
                    serde_json::to_writer(&mut text, &hint)?;
                    String::from_utf8(text)?
                }
                Hint::Plays(dice, plays) => advice::plays(dice, &plays),
                Hint::Cube(verdict, _) if self.cubeless => {
                    advice::cube(&situation.cubeless(), &verdict)
                }
                Hint::Cube(verdict, _) => advice::cube(situation, &verdict),
            })
        })
    }
}
