//! `gomoku compare`: one setting of the evolution at a time.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sheshbesh_learn::gomoku::{Evolution, Settings};
use sheshbesh_learn::internal::chart::Series;
use sheshbesh_learn::internal::comparison_chart;
use sheshbesh_play::Estimate;

use super::evolve::{Breeding, FITNESSES};
use crate::options::claim;
use crate::output::{progress_bar, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The SVG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Runs for each value of each setting
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u64).range(2..=100))]
    seeds: u64,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "The settings that are varied one at a time")]
    breeding: Breeding,
}

impl Arguments {
    pub fn run(&self, json: bool) -> Result<()> {
        let out = claim(&self.out, self.force)?;
        let usual = self.breeding.settings();
        let vary = |name: String, change: &dyn Fn(&mut Settings)| {
            let mut settings = usual;
            change(&mut settings);
            (name, settings)
        };
        let sizes = [(usual.population / 3).max(4), usual.population, 2 * usual.population];
        let experiments = [
            (
                "population",
                sizes.map(|size| vary(size.to_string(), &|settings| settings.population = size)),
            ),
            (
                "crossover rate",
                [0.0, 0.7, 1.0]
                    .map(|rate| vary(rate.to_string(), &|settings| settings.crossover = rate)),
            ),
            (
                "mutation rate",
                [0.1, 0.6, 0.9]
                    .map(|rate| vary(rate.to_string(), &|settings| settings.mutation = rate)),
            ),
            (
                "fitness",
                FITNESSES.map(|(name, fitness)| {
                    vary(name.into(), &|settings| settings.fitness = fitness)
                }),
            ),
        ];
        let bar = progress_bar(12, "settings");
        let mut known = Vec::<(Settings, Vec<[f64; 3]>)>::new();
        let mut panels = Vec::new();
        for (heading, values) in experiments {
            let mut lines = Vec::new();
            for (name, settings) in values {
                let earlier =
                    known.iter().find(|known| known.0 == settings).map(|known| Ok(known.1.clone()));
                let points = earlier.unwrap_or_else(|| self.curve(settings))?;
                let [_, score, error] = points[points.len() - 1];
                let data = json!({ "setting": heading, "value": name, "score": score / 100.0, "standard_error": error / 100.0 });
                bar.suspend(|| {
                    report(json, &data, || {
                        format!("{heading:15} {name:11} {score:5.1}% ± {error:.1}")
                    })
                })?;
                bar.inc(1);
                known.push((settings, points.clone()));
                lines.push(Series { name, points });
            }
            panels.push((heading.into(), lines));
        }
        Ok(out.save(comparison_chart(&panels, self.seeds))?)
    }

    /// For each generation, the mean of the runs' winners and its standard error, in per cent.
    fn curve(&self, settings: Settings) -> Result<Vec<[f64; 3]>> {
        let start = |run| {
            let mut own = settings;
            own.seed = settings.seed.wrapping_add(run);
            Evolution::new(own)
        };
        let mut runs = (0..self.seeds).map(start).collect::<Result<Vec<_>, _>>()?;
        let point = |generation: u32| {
            let score = Estimate::of(runs.iter_mut().map(|run| 100.0 * run.generation().best));
            [generation.into(), score.mean, score.standard_error]
        };
        Ok((1..=self.breeding.generations).map(point).collect())
    }
}
