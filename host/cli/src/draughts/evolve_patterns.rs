//! `draughts evolve-patterns`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sheshbesh_learn::internal::EvolutionStrategy;
use sheshbesh_play::files;

use super::evolve::{EXTENSION, describe};
use crate::output::report;
use crate::training::{Steps, ensure_finished, evolution_files};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the run's state, chart and champion. The same command resumes it
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Generations in all; a finished run goes on if this is raised
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// Fixes all that is random
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Arguments {
    pub fn run(&self, json: bool) -> Result<()> {
        let [state, chart] = evolution_files(&self.out, "patterns.resume")?;
        let wanted = self.generations.into();
        let steps = Steps { file: state, settings: self.seed, wanted, unit: "generations" };
        let run = steps.run(
            |seed| Ok(EvolutionStrategy::new(seed)),
            |run| Ok(Some(describe(&run.generation()))),
        )?;
        chart.save(run.chart())?;
        ensure_finished(run.generations().len() as f64 / f64::from(self.generations))?;
        let champion = run.champion();
        let file = self.out.join(champion.hash()).with_extension(EXTENSION);
        files::save(&file, &champion.to_bytes())?;
        report(
            json,
            &json!({ "generations": run.generations(), "champion": file.to_string_lossy() }),
            || format!("Champion: {}\nChart: {}", file.display(), chart.path().display()),
        )
    }
}
