//! `gomoku prune`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use sheshbesh_engine::gomoku::Gomoku;
use sheshbesh_learn::gomoku::Strategy;
use sheshbesh_play::files;

use crate::options::claim;
use crate::output::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule file
    file: PathBuf,
    /// The rule file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also drop what makes no difference in this many games against the baseline
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    games: Option<u16>,
    /// Fixes those games
    #[arg(long, value_name = "N", requires = "games", default_value_t = 1)]
    seed: u64,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(&self, json: bool) -> Result<()> {
        let strategy: Strategy = files::read_text(&self.file)?
            .parse()
            .with_context(|| self.file.display().to_string())?;
        let out = claim(&self.out, self.force)?;
        let pruned = strategy.pruned(&Gomoku::default(), self.games.unwrap_or(0).into(), self.seed);
        let pruned = if self.games.is_some() { pruned.short } else { pruned.exact };
        out.save(pruned.to_string())?;
        report(json, &json!({ "before": strategy.nodes(), "after": pruned.nodes() }), || {
            format!(
                "Wrote {}: {} nodes, down from {}.",
                self.out.display(),
                pruned.nodes(),
                strategy.nodes()
            )
        })
    }
}
