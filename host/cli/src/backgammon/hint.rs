//! `hint`: the best plays of a roll, or the cube action.

use std::num::NonZero;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use sheshbesh_device::Remote;
use sheshbesh_engine::net::Game;
use sheshbesh_play::backgammon::Analyst;
use sheshbesh_play::backgammon::players::Adviser;

use super::json::{CubeJson, PlayJson};
use super::options::Engine;
use super::question::{Question, dice_of};
use super::text::advice;
use crate::connection::Connection;
use sheshbesh_learn::internal::Weights;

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

#[derive(Serialize)]
struct Plays {
    plays: Vec<PlayJson>,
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
        let top = self.top.map_or(if json { usize::MAX } else { PLAYS_IN_TEXT }, NonZero::get);
        self.question.answer_with(json, |situation| {
            let position = situation.position();
            let stakes = situation.stakes();
            let judged_at = if self.cubeless { stakes.cubeless() } else { stakes };
            let Some(dice) = dice_of(situation)? else {
                let verdict = adviser.verdict(position, judged_at)?;
                let cube = CubeJson::from(&verdict);
                let situation = if self.cubeless { &situation.cubeless() } else { situation };
                return Ok(match json {
                    true => {
                        json!({ "cube": cube, "may_double": judged_at.may_double() }).to_string()
                    }
                    false => advice::cube(situation, &verdict),
                });
            };
            let mut plays = adviser.plays(position, dice, judged_at, top)?;
            plays.retain(|play| !play.candidate.play().steps().is_empty());
            if !json {
                return Ok(advice::plays(dice, &plays));
            }
            let mut text = Vec::with_capacity(USUAL_JSON);
            serde_json::to_writer(
                &mut text,
                &Plays { plays: plays.iter().map(PlayJson::from).collect() },
            )?;
            Ok(String::from_utf8(text)?)
        })
    }
}
