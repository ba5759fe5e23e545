//! `audit`: where a network loses its equity.

use anyhow::Result;
use serde_json::json;
use sheshbesh_learn::backgammon::{Finding, audit};
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};

use crate::output::{progress_bar, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The network to mark, which plays without lookahead
    #[arg(default_value = DEFAULT_WEIGHTS)]
    weights: String,
    /// The network that sets the questions and marks them, at 2-ply
    #[arg(long, value_name = "WEIGHTS", default_value = DEFAULT_WEIGHTS)]
    judge: String,
    /// Games to take the questions from; half start with checkers sent back
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// Fixes the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(Arguments { weights, judge, games, seed }: &Arguments, json: bool) -> Result<()> {
    let brain = Weights::load(weights)?;
    let judge = Weights::load(judge)?;
    let bar = progress_bar(*games, "games");
    let findings = audit(&brain, &judge, *games, *seed, &|| bar.inc(1));
    bar.finish_and_clear();
    let lost = |finding: &Finding| finding.loss.mean * finding.decisions as f64;
    let all = findings.iter().map(lost).sum::<f64>().max(f64::MIN_POSITIVE);
    let row = |finding @ Finding { theme, decisions, loss, .. }: &Finding| {
        format!(
            "{:28} {decisions:9}  {:.4} ± {:.4} {:15.0}%\n",
            theme.name(),
            loss.mean,
            loss.margin(),
            100.0 * lost(finding) / all
        )
    };
    report(json, &json!({ "findings": findings }), || {
        let rows: String =
            findings.iter().filter(|finding| finding.decisions > 1).map(row).collect();
        format!("{:28} decisions     lost on each  of all its loss\n{rows}", "")
    })
}
