//! `rollout`: playing a position out.

use std::num::NonZero;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use sheshbesh_play::backgammon::game::Situation;
use sheshbesh_play::backgammon::study::{Rollout, rollout_lines};
use sheshbesh_play::backgammon::{Brain, Depth};

use super::options::plies;
use super::question::{Question, dice_of};
use super::weights::{DEFAULT_WEIGHTS, Weights};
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
    #[arg(long, value_name = "N", default_value_t = Settings::USUAL.trials, value_parser = clap::value_parser!(u64).range(2..=1_000_000_000))]
    trials: u64,
    /// With dice, how many of the best plays to roll out
    #[arg(long, value_name = "N", default_value = "3")]
    top: NonZero<usize>,
    /// Play without turning the cube
    #[arg(long)]
    cubeless: bool,
    /// Fixes the dice
    #[arg(long, value_name = "N", default_value_t = Settings::USUAL.seed)]
    seed: u64,
}

pub struct Settings {
    ply: u8,
    trials: u64,
    top: usize,
    seed: u64,
}

impl Settings {
    pub const USUAL: Self = Self { ply: 0, trials: 1296, top: 3, seed: 1 };
}

/// One way to go on, and what came of it.
#[derive(Serialize)]
pub struct Line {
    line: String,
    #[serde(flatten)]
    result: Rollout,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let brain = Weights::load(&arguments.weights)?;
    let settings = Settings {
        ply: arguments.ply,
        trials: arguments.trials,
        top: arguments.top.get(),
        seed: arguments.seed,
    };
    arguments.question.answer_with(json, |situation| {
        let situation = if arguments.cubeless { situation.cubeless() } else { *situation };
        let lines = roll_out(&situation, &brain, &settings)?;
        Ok(if json {
            json!({ "trials": settings.trials, "lines": lines }).to_string()
        } else {
            table(&lines, &settings)
        })
    })
}

/// Rolls out the best plays of a roll, or else rolling on and, if it is allowed, doubling.
pub fn roll_out(
    situation: &Situation,
    brain: &dyn Brain,
    settings: &Settings,
) -> Result<Vec<Line>> {
    dice_of(situation)?;
    let bar = progress_bar(settings.trials, "games");
    let go_on = |total| {
        bar.update(|bar| {
            bar.set_len(total);
            bar.set_pos(bar.pos() + 1);
        });
        true
    };
    let lines = rollout_lines(
        situation,
        brain,
        Depth::ply(settings.ply),
        settings.top,
        (settings.trials, settings.seed),
        &go_on,
    );
    Ok(lines.into_iter().map(|(line, result)| Line { line, result }).collect())
}

pub fn table(lines: &[Line], settings: &Settings) -> String {
    let mut text =
        format!("{:<26} Equity  Std err    Win  gammon    bg   Lose  gammon    bg\n", "");
    for Line { line, result } in lines {
        let chances = crate::backgammon::text::advice::percentages(
            result.chances.map(|chance| chance.mean.clamp(0.0, 1.0)),
        );
        text += &format!(
            "{line:<26} {:+.3}   {:.4}  {chances}\n",
            result.equity.mean, result.equity.standard_error
        );
    }
    text + &format!(
        "{} games a line at {}-ply, with the luck taken out.",
        settings.trials, settings.ply
    )
}
