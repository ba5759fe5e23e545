//! `classic`: the three programs of 2002, all of them in a row, and a comparison of players.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use serde_json::json;
use sheshbesh_learn::backgammon::classic::{ClassicRun, Schedule, test_snapshots, win_rate_chart};
use sheshbesh_learn::backgammon::shards::JobRecipe;
use sheshbesh_learn::internal::chart::{Axis, Chart};
use sheshbesh_learn::internal::driver::Driver;
use sheshbesh_play::backgammon::duel::Duel;
use sheshbesh_play::backgammon::game::Rules;
use sheshbesh_play::files;
use sheshbesh_play::internal::backgammon::PlayerSpec;

use super::label::{Work, open_shards};
use super::players::Contestant;
use crate::options::{claim, game_counts};
use crate::output::{progress_bar, report};

const TEST_GAMES: u64 = 4000;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play the dummy's games (40,000 of them), and label every board by 30 playouts
    Label(Work),
    /// Train the contact and race networks by backpropagation. The same command resumes a run
    Train {
        /// The folder that `label` wrote to
        #[arg(long, value_name = "FOLDER")]
        shards: PathBuf,
        /// Learn from the whole shards, though others are missing, damaged or duplicated
        #[arg(long)]
        skip_faults: bool,
        #[command(flatten)]
        training: Training,
    },
    /// Play a run's snapshots against the dummy, even while it goes on, and chart the win rate
    Test {
        /// The folder that `train` writes to
        folder: PathBuf,
        /// Games for each snapshot
        #[arg(long, value_name = "N", default_value_t = TEST_GAMES, value_parser = game_counts())]
        games: u64,
        /// Fixes the dice
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Label, train, test and quantize. The same command resumes a run
    All {
        /// The dummy's games to learn from [default: 40000]
        #[arg(long, value_name = "N")]
        games: Option<u64>,
        /// Games against the dummy for each snapshot
        #[arg(long, value_name = "N", default_value_t = TEST_GAMES, value_parser = game_counts())]
        test_games: u64,
        #[command(flatten)]
        training: Training,
    },
    /// Chart the share of games that each of several players wins against the dummy
    Compare(Compare),
}

#[derive(clap::Args)]
pub struct Training {
    /// The folder for the weights and their snapshots
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Times that every board is learned
    #[arg(long, value_name = "N", default_value_t = Schedule::default().passes, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    passes: u32,
    /// The learning rate
    #[arg(long, default_value_t = Schedule::default().rate)]
    rate: f32,
    /// Fixes whatever is random
    #[arg(long, value_name = "N", default_value_t = Schedule::default().seed)]
    seed: u64,
}

#[derive(clap::Args)]
pub struct Compare {
    /// Players as `duel` takes them, at 0-ply unless they name another. NAME=PLAYER renames one
    #[arg(required = true)]
    players: Vec<String>,
    /// The SVG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Games for each player
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = game_counts())]
    games: u64,
    /// Fixes the dice
    #[arg(long, value_name = "N", default_value_t = 2)]
    seed: u64,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(command: &Command, json: bool) -> Result<()> {
    match command {
        Command::Label(work) => work.label(JobRecipe::classic(), None, json),
        Command::Train { shards, skip_faults, training } => {
            training.run(shards, *skip_faults, json)
        }
        Command::Test { folder, games, seed } => test(folder, *games, *seed, json),
        Command::All { games, test_games, training } => {
            training.schedule()?;
            let work = Work::all(training.out.join("boards"), *games, training.seed);
            work.label(JobRecipe::classic(), None, json)?;
            training.run(&work.out, false, json)?;
            test(&training.out, *test_games, training.seed, json)
        }
        Command::Compare(arguments) => compare(arguments, json),
    }
}

impl Training {
    fn schedule(&self) -> Result<Schedule> {
        ensure!(self.rate > 0.0 && self.rate <= 10.0, "the rate must be above 0, and at most 10");
        let mut schedule = Schedule::default();
        schedule.passes = self.passes;
        schedule.rate = self.rate;
        schedule.seed = self.seed;
        Ok(schedule)
    }

    fn run(&self, shards: &Path, skip_faults: bool, json: bool) -> Result<()> {
        let shards = open_shards(shards, skip_faults)?;
        let started = Instant::now();
        let mut run = ClassicRun::open(&shards, &self.out, self.schedule()?)?;
        let bar = progress_bar(self.passes.into(), "passes");
        let passes = f64::from(self.passes);
        if run.done() > 0.0 {
            note!("Resuming at {:.0}%.", 100.0 * run.done());
        }
        let is_learning = run.done() < 1.0;
        let step = |run: &mut ClassicRun| {
            anyhow::Ok(run.go_on(&|done| bar.set_position((done * passes) as u64))?)
        };
        // A snapshot is whole or absent, so Ctrl-C may end the program at any moment.
        let driver = Driver { save_every: Duration::ZERO, is_interrupted: &|| false };
        driver.drive(&mut run, step, |_, (), _| Ok(()))?;
        bar.finish_and_clear();
        let error = is_learning.then(|| run.error());
        let rounded = self.out.join("classic.sbw");
        files::save(&rounded, &run.finish()?.quantize())?;
        let seconds = started.elapsed().as_secs_f64();
        let data = json!({ "boards": shards.boards(), "passes": self.passes, "error": error, "seconds": seconds });
        report(json, &data, || {
            format!(
                "Learned {} boards {passes} times over, in {seconds:.1} s.\nWeights as text: contact.txt and race.txt in {}\nQuantized: {}",
                HumanCount(shards.boards()),
                self.out.display(),
                rounded.display(),
            )
        })
    }
}

fn test(folder: &Path, games: u64, seed: u64, json: bool) -> Result<()> {
    // Each set of dice is played twice.
    let games = games.next_multiple_of(2);
    let bar = progress_bar(0, "snapshots");
    let marks = test_snapshots(folder, games, seed, &|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    })?;
    bar.finish_and_clear();
    let Some(last) = marks.last() else {
        anyhow::bail!("{} has no snapshot yet", folder.display())
    };
    let chart = folder.join("win-rate.svg");
    files::save(&chart, win_rate_chart(&marks, games).as_bytes())?;
    report(json, &json!({ "games": games, "snapshots": marks }), || {
        format!(
            "The latest of {} snapshots wins {:.1}% ± {:.1}% of {} games against the dummy.\nChart: {}",
            marks.len(),
            100.0 * last.win_rate,
            100.0 * last.margin,
            HumanCount(games),
            chart.display(),
        )
    })
}

fn compare(Compare { players, out, games, seed, force }: &Compare, json: bool) -> Result<()> {
    let out = claim(out, *force)?;
    let games = games.next_multiple_of(2);
    let read = |text: &String| {
        let (name, player) = text.split_once('=').unwrap_or((text, text));
        Ok((name.to_owned(), Contestant::new(&PlayerSpec::parse(player, 0)?, *seed, None)?))
    };
    let players = players.iter().map(read).collect::<Result<Vec<_>>>()?;
    let rules = Rules::match_to(1)?;
    let mut bars = Vec::new();
    for (name, player) in players {
        let bar = progress_bar(games, "games");
        let dummy = Contestant::Dummy;
        let entrants = (|| player.player(rules), || dummy.player(rules));
        let result =
            Duel::new(rules, games, *seed).run([&entrants.0, &entrants.1], &|| bar.inc(1))?;
        bar.finish_and_clear();
        let wins = result.win_rate;
        let margin = result.plain.margin() / 2.0;
        report(
            json,
            &json!({ "name": name, "games": games, "win_rate": wins, "margin": margin }),
            || format!("{:5.1}% ± {:.1}%  {name}", 100.0 * wins, 100.0 * margin),
        )?;
        bars.push((name, 100.0 * wins, 100.0 * margin));
    }
    let chart = Chart {
        title: "Games won against the dummy".into(),
        method: format!(
            "{games} games each, with mirrored dice and no cube; the lines are 95% intervals"
        ),
    };
    Ok(out.save(chart.bars(&Axis::percent("games won"), &bars))?)
}
