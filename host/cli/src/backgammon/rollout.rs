//! `rollout`: playing a position out.

use std::num::NonZero;

use anyhow::Result;
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};
use sheshbesh_play::internal::answers::RolloutOptions;

use super::options::plies;
use super::question::Question;
use super::text::advice;
use crate::output::progress_bar;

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
    #[arg(long, value_name = "N", default_value_t = RolloutOptions::USUAL.trials, value_parser = clap::value_parser!(u64).range(RolloutOptions::TRIALS))]
    trials: u64,
    /// With dice, how many of the best plays to roll out
    #[arg(long, value_name = "N", default_value_t = RolloutOptions::USUAL.top)]
    top: NonZero<usize>,
    /// Roll out this play, such as "13/9 24/23", in place of the best. Repeat it for others
    #[arg(long, value_name = "PLAY", conflicts_with = "top")]
    play: Vec<String>,
    /// Stop each game after this many rolls, and judge it there
    #[arg(long, value_name = "ROLLS")]
    truncate: Option<NonZero<u32>>,
    /// Drop each play once it is clearly not the best, and stop once the decision is clear
    #[arg(long)]
    stop_early: bool,
    /// Play without turning the cube
    #[arg(long)]
    cubeless: bool,
    /// Fixes the dice
    #[arg(long, value_name = "N", default_value_t = RolloutOptions::USUAL.seed)]
    seed: u64,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let brain = Weights::load(&arguments.weights)?;
    let &Arguments { trials, top, ply, truncate, stop_early, cubeless, seed, .. } = arguments;
    let plays = arguments.play.clone();
    let options = RolloutOptions {
        trials,
        top,
        plays,
        ply,
        truncate,
        stop_early,
        cubeless,
        seed,
        ..RolloutOptions::USUAL
    };
    arguments.question.answer_with(json, |situation| {
        let bar = progress_bar(trials, "games");
        let rollouts = options.ask(&brain, situation, &|total| {
            bar.set_length(total);
            bar.inc(1);
            true
        })?;
        Ok(match json {
            true => serde_json::to_string(&rollouts)?,
            false => advice::rollouts(&rollouts.lines, &rollouts.plan),
        })
    })
}
