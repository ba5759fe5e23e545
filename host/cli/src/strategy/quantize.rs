//! `quantize`: from a float network to a `.sbw` file.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sheshbesh_engine::internal::format::MAGIC;
use sheshbesh_learn::CHECKPOINT_LIMIT;
use sheshbesh_learn::strategy::FloatNetwork;
use sheshbesh_play::files;
use sheshbesh_play::strategy::Network;

use super::Playable;
use crate::options::claim;
use crate::output::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A checkpoint from train, a draughts .champion, or a Connect6 network from td
    file: PathBuf,
    /// The .sbw file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run<G: Playable>(&self, json: bool) -> Result<()> {
        let float = files::read(&self.file, CHECKPOINT_LIMIT)?;
        ensure!(!float.starts_with(&MAGIC), "{} is quantized already", self.file.display());
        let out = claim(&self.out, self.force)?;
        let checkpoint = || {
            let rounded = FloatNetwork::<G>::from_checkpoint(&float)?.quantize();
            Network::<G>::new(&rounded)?;
            Ok(rounded)
        };
        let rounded = G::quantize(&float)
            .unwrap_or_else(checkpoint)
            .with_context(|| format!("cannot use {}", self.file.display()))?;
        out.save(&rounded)?;
        report(json, &json!({ "bytes": rounded.len() }), || {
            format!(
                "Wrote {}: {} bytes ({:.1} KiB).",
                self.out.display(),
                rounded.len(),
                rounded.len() as f64 / 1024.0
            )
        })
    }
}
