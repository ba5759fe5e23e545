//! `pikkpakk train`: starting knowledge for the graph, or the strong player's network.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sheshbesh_engine::pikkpakk::PikkPakk;
use sheshbesh_learn::pikkpakk::{School, Schooling, schooling_chart};
use sheshbesh_play::files;

use super::knowledge::Place;
use crate::options::{check_free, game_counts};
use crate::output::{progress_bar, report};
use crate::strategy::{Teach, Train};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    network: Option<Network>,
    /// Games for each of the four kinds of self-play. The last kind's graph goes to the schooled learner
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = clap::value_parser!(u64).range(27..=1_000_000))]
    games: u64,
    /// Games against the random player for each point of the chart
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = game_counts())]
    test_games: u64,
    /// The chart to write
    #[arg(long, value_name = "FILE", default_value = "schooling.svg")]
    out: PathBuf,
    /// The SQLite file of what the learners know [default: pikkpakk.db in your data folder]
    #[arg(long, value_name = "FILE")]
    knowledge: Option<PathBuf>,
    /// Fixes the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Replace the chart if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Subcommand)]
enum Network {
    /// Teach the strong player's network instead
    Network(Train),
}

impl Teach<PikkPakk> for Arguments {
    fn teach(&self, json: bool) -> Result<()> {
        if let Some(Network::Network(train)) = &self.network {
            return Teach::<PikkPakk>::teach(train, json);
        }
        check_free(&self.out, self.force)?;
        let (store, bar) = (
            Place { knowledge: self.knowledge.clone() }.open()?,
            progress_bar(4 * self.games, "games"),
        );
        let mut schools = Vec::new();
        for school in School::ALL {
            let (mut schooling, mut reports) = (Schooling::new(school, self.seed), Vec::new());
            for played in 1..=self.games {
                schooling.play();
                bar.inc(1);
                if [27, 9, 3, 1].map(|part| self.games / part).contains(&played) {
                    reports.push(schooling.report(self.test_games));
                }
            }
            let last = reports[reports.len() - 1];
            let [alone, helped] = [last.alone, last.with_tactics].map(|score| {
                format!("{:.1}% ± {:.1}%", 100.0 * score.mean, 100.0 * score.margin())
            });
            let text = || {
                format!(
                    "{:22} {:8} positions; against random, {alone} alone and {helped} with tactics",
                    school.name(),
                    last.positions
                )
            };
            bar.suspend(|| report(json, &json!({ "school": school, "reports": reports }), text))?;
            if school == School::AgainstRandom {
                store.add_schooling(&schooling)?;
            }
            schools.push((school, reports));
        }
        bar.finish_and_clear();
        Ok(files::save(&self.out, schooling_chart(&schools, self.test_games).as_bytes())?)
    }
}
