//! `connect6 passes`: the steps of MTD(f), compared.

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;
use sheshbesh_engine::connect6::{Connect6, Method};
use sheshbesh_play::connect6::{Evaluation, Original};
use sheshbesh_play::strategy::{Limit, random_openings};

use super::FIXED_STEP;
use crate::output::report;

#[derive(clap::Args)]
pub struct Passes {
    /// Turns to search
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=8))]
    depth: u8,
    /// Random openings to search
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u16).range(1..))]
    positions: u16,
    /// Fixes them
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Passes {
    pub fn run(&self, json: bool) -> Result<()> {
        let openings =
            random_openings(&Connect6::default(), None, self.positions.into(), self.seed);
        let search = |method| -> Vec<_> {
            let verdict = |board| {
                Original::new(Evaluation::usual(), method, Limit::depth(self.depth))
                    .search(board, true)
            };
            openings.par_iter().filter_map(|opening| verdict(opening.now())).collect()
        };
        let count = openings.len() as f64;
        let methods = [
            ("alpha-beta", Method::AlphaBeta),
            ("step 0", Method::Step(0)),
            ("step 150,000", FIXED_STEP),
            ("adaptive step", Method::Adaptive),
        ];
        let searches = methods.map(|(name, method)| (name, search(method)));
        let (_, exact) = &searches[0];
        for (row, (name, verdicts)) in searches.iter().enumerate() {
            let passes =
                verdicts.iter().map(|verdict| f64::from(verdict.passes)).sum::<f64>() / count;
            let nodes =
                verdicts.iter().map(|verdict| verdict.thought.nodes as f64).sum::<f64>() / count;
            let same =
                verdicts.iter().zip(exact).filter(|(one, other)| one.value == other.value).count()
                    as f64
                    / count;
            let heading = if row == 0 {
                "mean of a search   passes     nodes   alpha-beta's value\n"
            } else {
                ""
            };
            report(
                json,
                &json!({ "method": name, "passes": passes, "nodes": nodes, "same_value": same }),
                || format!("{heading}{name:16} {passes:8.1} {nodes:9.0} {:19.0}%", 100.0 * same),
            )?;
        }
        Ok(())
    }
}
