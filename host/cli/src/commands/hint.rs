//! `hint`: the best plays of a roll, or the cube action.

use std::num::NonZero;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use sheshbesh_play::Analyst;

use crate::options::{Engine, Weights};
use crate::output::{CubeJson, PlayJson};
use crate::questions::{Question, dice_of};
use crate::text::advice;

const PLAYS_IN_TEXT: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    engine: Engine,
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

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let brain = Weights::load(&arguments.engine.weights)?;
    let mut analyst = Analyst::new(&brain, arguments.engine.depth());
    let top = arguments.top.map_or(if json { usize::MAX } else { PLAYS_IN_TEXT }, NonZero::get);
    arguments.question.answer_with(json, |situation| {
        let stakes = if arguments.cubeless { situation.stakes().cubeless() } else { situation.stakes() };
        let Some(dice) = dice_of(situation)? else {
            let verdict = analyst.cube(situation.position(), stakes);
            return Ok(match json {
                true => json!({ "cube": CubeJson::from(&verdict), "may_double": situation.stakes().may_double() }).to_string(),
                false => advice::cube(situation, &verdict),
            });
        };
        let mut plays = analyst.rank(situation.position(), dice, stakes, top);
        plays.retain(|play| !play.candidate.play().steps().is_empty());
        Ok(match json {
            true => serde_json::to_string(&Plays { plays: plays.iter().map(PlayJson::from).collect() })?,
            false => advice::plays(dice, &plays),
        })
    })
}
