//! `bench`: the speed of every kernel, and proof that they agree.

use std::time::Instant;

use anyhow::{Result, ensure};
use sheshbesh_engine::net::Kernel;
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};
use sheshbesh_play::internal::answers::Bench;

use crate::output::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in network, a .sbw file or a float checkpoint, which is quantized first
    #[arg(long, default_value = DEFAULT_WEIGHTS)]
    weights: String,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let brain = Weights::load(&arguments.weights)?.to_integer()?;
    let started = Instant::now();
    if !json {
        report(false, &(), || {
            format!(
                "Decisions a second on one thread\n{:<12}{:>10}{:>10}{:>10}   fingerprint",
                "kernel", "0-ply", "1-ply", "2-ply"
            )
        })?;
    }
    let mut fingerprints = Vec::new();
    for kernel in Kernel::available() {
        let row = Bench::run(&brain, kernel, || started.elapsed().as_secs_f64());
        let [zero, one, two] = row.decisions_per_second;
        report(json, &row, || {
            format!("{kernel:<12}{zero:>10.0}{one:>10.0}{two:>10.0}   {}", row.fingerprint)
        })?;
        fingerprints.push(row.fingerprint);
    }
    fingerprints.dedup();
    ensure!(fingerprints.len() == 1, "the kernels disagree, which is a fault in this program");
    Ok(())
}
