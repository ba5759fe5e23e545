//! `quantize`: from a float checkpoint to a `.sbw` file.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use sheshbesh_engine::net::Role;
use sheshbesh_learn::backgammon::{RoundingCost, unquantized};
use sheshbesh_learn::internal::Weights;

use crate::options::claim;
use crate::output::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A checkpoint from `train`, or a folder of text weights from `classic train`
    file: String,
    /// The .sbw file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Keep the floats, for firmware that is built with the `float` feature
    #[arg(long)]
    float: bool,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let float = Weights::load(&arguments.file)?;
    ensure!(!matches!(float, Weights::Integer(_)), "{} is quantized already", arguments.file);
    let out = claim(&arguments.out, arguments.force)?;
    if arguments.float {
        let file = unquantized(&float.into_float(&arguments.file)?);
        out.save(&file)?;
        return report(json, &json!({ "bytes": file.len() }), || {
            format!("Wrote {}: {} bytes, not rounded.", arguments.out.display(), file.len())
        });
    }
    let rounded = float.to_integer()?;
    out.save(rounded.bytes())?;

    let bytes = rounded.bytes().len();
    let cost = RoundingCost::measure(&float, &rounded);
    let [main, pruner] = [Role::Main, Role::Pruner].map(|role| {
        let sizes = rounded.shape(role).into_iter().flat_map(|shape| shape.sizes);
        sizes.map(|size| size.to_string()).collect::<Vec<_>>().join("-")
    });
    let networks = match float {
        Weights::Classic(_) => "a network for contact and one for the race".into(),
        _ if pruner.is_empty() => format!("network {main}, no pruner"),
        _ => format!("network {main}, pruner {pruner}"),
    };
    report(
        json,
        &json!({ "bytes": bytes, "main": main, "pruner": pruner, "rounding": cost }),
        || {
            format!(
                "Wrote {}: {bytes} bytes ({:.1} KiB), {networks}.\n\
             On {} decisions, rounding moves equities by {:.4} (root mean square) and changes {:.1}% of the plays.\n\
             By the float network's own judgement, that costs {:.6} a decision.",
                arguments.out.display(),
                bytes as f64 / 1024.0,
                cost.decisions,
                cost.equity_error,
                100.0 * cost.plays_changed,
                cost.loss,
            )
        },
    )
}
