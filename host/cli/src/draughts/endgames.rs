//! `draughts endgames`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use sheshbesh_engine::internal::draughts::MOST_PIECES;
use sheshbesh_learn::internal::{endgame_table, with_endgames};

use crate::options::claim;
use crate::output::{progress_bar, report};
use crate::strategy::Weights;

#[derive(clap::Args)]
pub struct Arguments {
    /// The .sbw file to write: the network, with the tables after it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    weights: Weights,
    /// The most pieces on the board
    #[arg(long, value_name = "N", default_value_t = MOST_PIECES as u8, value_parser = clap::value_parser!(u8).range(2..=MOST_PIECES as i64))]
    pieces: u8,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(&self, json: bool) -> Result<()> {
        let network = self.weights.load()?;
        let has_tables = "those weights have endgame tables already";
        with_endgames(&network, &[]).context(has_tables)?;
        let out = claim(&self.out, self.force)?;
        let bar = progress_bar(
            (1..=u64::from(self.pieces)).map(|pieces| pieces + 1).sum(),
            "kinds of ending",
        );
        let table = endgame_table(self.pieces.into(), || bar.inc(1));
        drop(bar);
        let file = with_endgames(&network, &table).context(has_tables)?;
        out.save(&file)?;
        report(json, &json!({ "bytes": file.len() }), || {
            format!("Wrote {}: {} bytes. Give it to --weights.", self.out.display(), file.len())
        })
    }
}
