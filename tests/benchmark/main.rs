//! Rates players on the rolled-out decisions that come with Open Sage.

mod contestant;
mod decision;
mod sage;

use std::fs;
use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use sheshbesh_learn::internal::chart::{Axis, Chart, Series};

use contestant::Contestant;

/// The PR of other programs on all the money decisions, from `XG_COMPARISON.md` in the
/// same source package. Their 3-ply is our 2-ply.
const PUBLISHED: [(&str, f64); 3] =
    [("XG 3-ply, and Open Sage 3P at 0.58", 0.57), ("XG Roller++", 0.32), ("Open Sage 3T", 0.21)];

/// Prints each player's PR and CPU time as a Markdown table
#[derive(Parser)]
struct Arguments {
    /// A benchmark.json.gz from the source package of bgsage
    file: PathBuf,
    /// Weights or gnubg, with plies, as in desktop:0,2,deep or gnubg:0,2
    #[arg(required = true)]
    players: Vec<Contestant>,
    /// Only the plays, judged as for money without a cube
    #[arg(long)]
    cubeless: bool,
    /// Leave races and bear-offs to our network, exactly as a chip does
    #[arg(long)]
    no_bearoff: bool,
    /// Take one decision in so many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Draw the results for money here, beside the published ones
    #[arg(long, value_name = "SVG", conflicts_with = "cubeless")]
    chart: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (rules, decisions) = sage::read(&arguments.file, arguments.cubeless)
        .with_context(|| format!("cannot read {}", arguments.file.display()))?;
    ensure!(arguments.chart.is_none() || !rules.is_match(), "the chart is for money play");
    let decisions: Vec<_> = decisions.into_iter().step_by(arguments.every.get()).collect();

    let mut out = stdout();
    writeln!(out, "| {} decisions | depth | PR | CPU ms a decision |", decisions.len())?;
    writeln!(out, "|---|---|---|---|")?;
    let mut lines = Vec::new();
    for player in &arguments.players {
        let mut points = Vec::new();
        for mut depth in player.depths.iter().copied() {
            depth.bearoff = !arguments.no_bearoff;
            let rating = player.rate(depth, rules, &decisions)?;
            let level = if depth.deep { "deep".into() } else { format!("{}-ply", depth.ply) };
            let pr = format!("{:.2} ± {:.2}", rating.pr.mean, rating.pr.margin());
            writeln!(out, "| {} | {level} | {pr} | {:.3} |", player.name, rating.cpu_milliseconds)?;
            points.push([rating.cpu_milliseconds, rating.pr.mean, rating.pr.margin()]);
        }
        lines.push(Series { name: player.name.clone(), points });
    }
    if let Some(path) = arguments.chart {
        fs::write(&path, chart(&lines, decisions.len()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn chart(lines: &[Series], decisions: usize) -> String {
    let chart = Chart {
        title: "Error rate against time, from 0-ply on the left".into(),
        method: format!(
            "{decisions} money decisions, judged by Open Sage; 95% bands; dashed figures are published, without times"
        ),
    };
    let time = Axis::logarithmic("CPU milliseconds a decision");
    let pr = Axis::logarithmic("PR (lower is better)").marked(&PUBLISHED);
    chart.lines(&time, &pr, lines)
}
