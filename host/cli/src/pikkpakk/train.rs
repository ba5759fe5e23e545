//! `pikkpakk train`: starting knowledge for the graph, or the strong player's network.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use sheshbesh_engine::pikkpakk::PikkPakk;
use sheshbesh_learn::pikkpakk::{School, Schooling, schooling_chart};

use super::knowledge::Place;
use crate::options::{claim, test_games};
use crate::output::{progress_bar, report};
use crate::strategy::{TEST_GAMES, Teach, teach_network};
use crate::training::{Course, OUT};

#[derive(clap::Args)]
#[command(
    about = "Learn by self-play: the network with --out, and else the learners' starting knowledge",
    mut_arg("games", |games| games.help("Play this many games [default: the recipe's; without --out, 4000 of each kind]")),
    mut_arg("force", |force| force.help("Start afresh, replacing any files of an earlier run; without --out, replace only the chart")),
    group = clap::ArgGroup::new("network").multiple(true).requires("out").args(["recipe", "minutes", "from", "save_every"]),
)]
pub struct Arguments {
    #[arg(long, value_name = "FILE", help = OUT)]
    out: Option<PathBuf>,
    #[command(flatten)]
    course: Course,
    /// Games for each point of the chart [default: 100; without --out, 1000]
    #[arg(long, value_name = "N", value_parser = test_games())]
    test_games: Option<u16>,
    /// The chart of the four kinds of self-play, the last of which schools the graph
    #[arg(long, value_name = "FILE", default_value = "schooling.svg", conflicts_with = "out")]
    chart: PathBuf,
    /// The SQLite file of what the learners know [default: pikkpakk.db in your data folder]
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    knowledge: Option<PathBuf>,
}

impl Teach<PikkPakk> for Arguments {
    fn teach(&self, json: bool) -> Result<()> {
        let Some(out) = &self.out else { return self.school(json) };
        teach_network::<PikkPakk>(out, &self.course, self.test_games.unwrap_or(TEST_GAMES), json)
    }
}

impl Arguments {
    fn school(&self, json: bool) -> Result<()> {
        let games = self.course.games.unwrap_or(4000);
        let seed = self.course.seed.unwrap_or(1);
        ensure!((27..=1_000_000).contains(&games), "each kind plays 27 to a million games");
        let chart = claim(&self.chart, self.course.force)?;
        let tests = self.test_games.unwrap_or(1000).into();
        let place = Place { knowledge: self.knowledge.clone() };
        let store = place.open()?;
        let bar = progress_bar(4 * games, "games");
        let mut schools = Vec::new();
        for school in School::ALL {
            let mut schooling = Schooling::new(school, seed);
            let mut reports = Vec::new();
            for played in 1..=games {
                schooling.play();
                bar.inc(1);
                if [27, 9, 3, 1].map(|part| games / part).contains(&played) {
                    reports.push(schooling.report(tests));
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
        chart.save(schooling_chart(&schools, tests))?;
        note!("Schooled {}, and wrote {}.", place.file()?.display(), chart.path().display());
        Ok(())
    }
}
