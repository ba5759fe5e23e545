//! `rollout`: playing a position out.

use std::num::NonZero;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde_json::json;
use sheshbesh_engine::backgammon::Candidate;
use sheshbesh_play::backgammon::game::Situation;
use sheshbesh_play::backgammon::study::{Alternative, Rollout, RolloutPlan};
use sheshbesh_play::backgammon::{Brain, Depth};

use super::options::plies;
use super::question::{Question, dice_of};
use super::text::advice;
use crate::output::progress_bar;
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};

const USUAL_TOP: NonZero<usize> = NonZero::new(RolloutPlan::USUAL_PLAYS).unwrap();

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    question: Question,
    /// A built-in network, a .sbw file or a float checkpoint
    #[arg(long, default_value = DEFAULT_WEIGHTS)]
    weights: String,
    /// Rolls that the players in the rollout look ahead
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = plies())]
    ply: u8,
    /// Games to play for each line
    #[arg(long, value_name = "N", default_value_t = RolloutPlan::USUAL.trials, value_parser = clap::value_parser!(u64).range(2..=1_000_000_000))]
    trials: u64,
    /// With dice, how many of the best plays to roll out
    #[arg(long, value_name = "N", default_value_t = USUAL_TOP)]
    top: NonZero<usize>,
    /// Roll out this play, such as "13/9 24/23", in place of the best. Repeat it for others
    #[arg(long, value_name = "PLAY", conflicts_with = "top")]
    play: Vec<String>,
    /// Stop each game after this many rolls, and judge it there
    #[arg(long, value_name = "ROLLS", value_parser = clap::value_parser!(u32).range(1..))]
    truncate: Option<u32>,
    /// Drop each play once it is clearly not the best, and stop once the decision is clear
    #[arg(long)]
    stop_early: bool,
    /// Play without turning the cube
    #[arg(long)]
    cubeless: bool,
    /// Fixes the dice
    #[arg(long, value_name = "N", default_value_t = RolloutPlan::USUAL.seed)]
    seed: u64,
}

/// One way to go on, and what came of it.
#[derive(Serialize)]
struct Line {
    line: String,
    #[serde(flatten)]
    result: Rollout,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let brain = Weights::load(&arguments.weights)?;
    let mut plan = RolloutPlan::new(arguments.trials, arguments.seed);
    plan.depth = Depth::ply(arguments.ply);
    plan.truncation = arguments.truncate;
    plan.stop_early = arguments.stop_early;
    arguments.question.answer_with(json, |situation| {
        let situation = if arguments.cubeless { situation.cubeless() } else { *situation };
        let lines = match arguments.play.as_slice() {
            [] => best_lines(&situation, &brain, &plan, arguments.top)?,
            named => named_lines(&situation, &brain, &plan, named)?,
        };
        if !json {
            return Ok(advice::rollouts(&lines, &plan));
        }
        let named =
            |(line, result): (Alternative, Rollout)| Line { line: line.to_string(), result };
        let lines: Vec<Line> = lines.into_iter().map(named).collect();
        Ok(json!({ "trials": plan.trials, "truncate": plan.truncation, "lines": lines })
            .to_string())
    })
}

/// Rolls out the best plays of a roll, or else rolling on and, if it is allowed, doubling.
fn best_lines(
    situation: &Situation,
    brain: &dyn Brain,
    plan: &RolloutPlan,
    top: NonZero<usize>,
) -> Result<Vec<(Alternative, Rollout)>> {
    dice_of(situation)?;
    let bar = progress_bar(plan.trials, "games");
    let lines = plan.lines(situation, top.get(), brain, &|total| {
        bar.set_length(total);
        bar.inc(1);
        true
    });
    Ok(lines)
}

fn named_lines(
    situation: &Situation,
    brain: &dyn Brain,
    plan: &RolloutPlan,
    named: &[String],
) -> Result<Vec<(Alternative, Rollout)>> {
    let Some(dice) = dice_of(situation)? else {
        bail!("--play needs the dice, after the position")
    };
    let mut plays: Vec<Candidate> = Vec::new();
    for text in named {
        let play = situation.position().read_play(dice, text);
        let play = play.with_context(|| format!("--play {text:?}"))?;
        if plays.iter().all(|earlier| earlier.result() != play.result()) {
            plays.push(play);
        }
    }
    let bar = progress_bar(plan.trials * plays.len() as u64, "games");
    let lines = plan.plays(situation, &plays, brain, &|| {
        bar.inc(1);
        true
    })?;
    Ok(lines)
}
