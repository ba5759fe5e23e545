//! `label` and `shards`: writing labelled boards, on one machine or many, and checking them.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanCount;
use serde_json::json;
use sheshbesh_learn::backgammon::shards::{Job, JobRecipe, Shards};
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};
use sheshbesh_play::files;

use crate::output::{progress_bar, report};

const USUAL_SHARDS: u32 = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// A recipe file [default: 1,000 games, labelled by looking one roll ahead]
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// The network that plays and labels [default: the strongest built-in one]
    #[arg(long, value_name = "WEIGHTS")]
    weights: Option<String>,
    #[command(flatten)]
    work: Work,
}

#[derive(clap::Args, Default)]
pub struct Work {
    /// The folder for the shards
    #[arg(long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// Games in all shards together, in place of the recipe's count
    #[arg(long, value_name = "N")]
    pub games: Option<u64>,
    /// Fixes the dice, in place of the recipe's seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write only shard I of N, counted from 1 [default: all of them]
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<[u32; 2]>,
    /// How many shards to write [default: 100]
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u32).range(1..=i64::from(Job::MOST_SHARDS)))]
    shards: Option<u32>,
}

fn shard(text: &str) -> Result<[u32; 2], &'static str> {
    let numbers =
        text.split_once('/').and_then(|(one, all)| Some([one.parse().ok()?, all.parse().ok()?]));
    numbers
        .filter(|&[one, all]| (1..=all).contains(&one) && all <= Job::MOST_SHARDS)
        .ok_or("give a shard from 1 to N and their number N, up to a million, such as 7/100")
}

pub fn run(Arguments { recipe, weights, work }: &Arguments, json: bool) -> Result<()> {
    let recipe = match recipe {
        Some(file) => JobRecipe::parse(&files::read_text(file)?)
            .with_context(|| file.display().to_string())?,
        None => JobRecipe::default(),
    };
    ensure!(recipe.needs_weights() || weights.is_none(), "the dummy's labels need no --weights");
    work.label(recipe, weights.as_deref(), json)
}

impl Work {
    pub fn all(out: PathBuf, games: Option<u64>, seed: u64) -> Self {
        Self { out, games, seed: Some(seed), ..Self::default() }
    }

    pub fn label(&self, recipe: JobRecipe, weights: Option<&str>, json: bool) -> Result<()> {
        let recipe = recipe.changed(self.games, self.seed)?;
        let started = Instant::now();
        let brain = Weights::load(weights.unwrap_or(DEFAULT_WEIGHTS))?.to_integer()?;
        let all = self.shards.unwrap_or(recipe.games().min(USUAL_SHARDS.into()) as u32);
        let (wanted, all) = self.shard.map_or((1..=all, all), |[one, all]| (one..=one, all));
        let job = Job::new(recipe, &brain, all);
        let games = job.games_of(*wanted.end()).end - job.games_of(*wanted.start()).start;
        let bar = progress_bar(games, "games");
        let mut boards = 0;
        let mut new = 0;
        for shard in wanted.clone() {
            let written = job.write(&self.out, shard, &|games| bar.inc(games))?;
            boards += written.boards;
            new += usize::from(written.is_new);
        }
        bar.finish_and_clear();
        let kept = wanted.count() - new;
        let seconds = started.elapsed().as_secs_f64();
        let data = json!({ "games": games, "boards": boards, "written": new, "kept": kept, "seconds": seconds });
        report(json, &data, || {
            format!(
                "{} boards of {} games are in {}. Shards written: {new}, in {seconds:.1} s; there already: {kept}.",
                HumanCount(boards),
                HumanCount(games),
                self.out.display(),
            )
        })
    }
}

#[derive(clap::Args)]
pub struct Check {
    /// The folder that `label` wrote to
    folder: PathBuf,
}

pub fn check(Check { folder }: &Check, json: bool) -> Result<()> {
    let shards = Shards::open(folder)?;
    let [whole, all] = shards.count();
    let faults = faults(&shards);
    let games = shards.games();
    let boards = shards.boards();
    let data = json!({ "whole": whole, "shards": all, "games": games, "boards": boards, "faults": faults });
    report(json, &data, || {
        let games = HumanCount(games);
        let boards = HumanCount(boards);
        format!(
            "{whole} of {all} shards are whole: {games} games, {boards} boards.\n{}",
            faults.join("\n")
        )
    })?;
    ensure!(faults.is_empty(), "{} is not ready to be learned from", folder.display());
    Ok(())
}

fn faults(shards: &Shards) -> Vec<String> {
    shards.faults().iter().map(ToString::to_string).collect()
}

/// Opens a folder for training, and names whatever is wrong with it.
pub fn open_shards(folder: &Path, skip_faults: bool) -> Result<Shards> {
    let shards = Shards::open(folder)?;
    let faults = faults(&shards).join("\n  ");
    if !faults.is_empty() && !skip_faults {
        bail!(
            "{} has faults:\n  {faults}\nLabelling again mends missing and damaged shards, and --skip-faults learns from the whole ones, each once",
            folder.display()
        );
    } else if !faults.is_empty() {
        note!("Going on in spite of:\n  {faults}");
    }
    Ok(shards)
}
