//! `dice`: what a seed fixed, for a player who wants to check.

use anyhow::Result;
use serde_json::json;
use sheshbesh_play::backgammon::game::{Action, FairDice};
use sheshbesh_play::internal::backgammon::PERSON;

use crate::output::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The seed that was revealed when play ended
    seed: String,
    /// The game of the match or session
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    game: u64,
    /// How many rolls to list
    #[arg(long, value_name = "N", default_value_t = 80, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    rolls: u64,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let dice = FairDice(&arguments.seed);
    let mut opener = None;
    let mut rolls = Vec::new();
    for roll in 1..=arguments.rolls {
        let action = dice.action(arguments.game, roll);
        if let Action::Open(seat, _) = action {
            opener = Some(seat);
        }
        if let Action::Open(_, dice) | Action::Roll(dice) = action {
            rolls.push(dice.to_string());
        }
    }
    report(json, &json!({ "sha256": dice.commitment(), "opener": opener, "rolls": rolls }), || {
        let opener = if opener == Some(PERSON) { "yours" } else { "the computer's" };
        let lines: Vec<_> = rolls.chunks(20).map(|line| line.join(" ")).collect();
        format!(
            "SHA-256 of the seed: {}\nGame {}, in which the first roll is {opener}:\n{}",
            dice.commitment(),
            arguments.game,
            lines.join("\n")
        )
    })
}
