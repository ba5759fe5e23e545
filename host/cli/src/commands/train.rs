//! `train`: a run with its files, its progress bar and its checkpoints.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use serde_json::json;
use sheshbesh_learn::shards::Shards;
use sheshbesh_learn::{CHECKPOINT_LIMIT, Recipe, Run, TrainError, curve_chart};
use sheshbesh_play::{Brain, Depth, files};

use super::label::open_shards;
use crate::options::{DEFAULT_WEIGHTS, Weights, check_free};
use crate::output::report;

/// A run that has taken this many CPU seconds is worth a deeper look at its curve.
const LONG_RUN: f64 = 1200.0;
/// Over a folder of shards, without a recipe.
const USUAL_PASSES: u64 = 4;
const BAR_STEPS: f64 = 10_000.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The checkpoint to write. The run's state (.resume) and learning curve (.svg) go beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A recipe file [default: one for a network of the size of `device`, or a smaller one for a
    /// short run]
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Play this many games, in place of the recipe's count
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: Option<u64>,
    /// Train for this long, in place of the recipe's count
    #[arg(long, value_name = "M")]
    minutes: Option<f64>,
    /// Fixes the first weights and the dice, in place of the recipe's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from this checkpoint instead of random weights
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// The weights to learn from, for a recipe that has a teacher
    #[arg(long, value_name = "WEIGHTS")]
    teacher: Option<String>,
    /// Learn from the boards that `label` wrote to this folder
    #[arg(long, value_name = "FOLDER")]
    shards: Option<PathBuf>,
    /// Learn from the whole shards, though others are missing, damaged or duplicated
    #[arg(long, requires = "shards")]
    skip_faults: bool,
    /// The weights that mark the learning curve. They teach nothing
    #[arg(long, value_name = "WEIGHTS", default_value = DEFAULT_WEIGHTS)]
    judge: String,
    /// Seconds between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    save_every: u64,
    /// Start afresh, replacing any files of an earlier run
    #[arg(long)]
    force: bool,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl Arguments {
    fn recipe(&self, shards: Option<&Shards>) -> Result<Recipe> {
        let is_short = self.minutes.is_some_and(|minutes| minutes < 3.0)
            || self.games.is_some_and(|games| games < 60_000);
        let mut recipe = match (&self.recipe, &self.from) {
            (Some(file), _) => Recipe::parse(&files::read_text(file)?)
                .with_context(|| file.display().to_string())?,
            (None, Some(name)) => Recipe::refining(&Weights::load(name)?.into_float(name)?),
            _ if is_short => Recipe::quick(),
            _ => Recipe::default(),
        };
        if let (None, Some(shards)) = (&self.recipe, shards) {
            recipe = recipe.reading(shards, USUAL_PASSES);
        }
        if let Some(seed) = self.seed {
            recipe = recipe.with_seed(seed);
        }
        Ok(match (self.games, self.minutes) {
            (Some(games), _) => recipe.with_games(games)?,
            (_, Some(minutes)) => recipe.with_minutes(minutes)?,
            _ => recipe,
        })
    }

    /// The file beside the checkpoint that has this extension.
    fn beside(&self, extension: &str) -> PathBuf {
        let replaces = self.out.extension().is_some_and(|own| own == "safetensors");
        if replaces {
            self.out.with_extension(extension)
        } else {
            self.out.with_added_extension(extension)
        }
    }

    fn start_or_resume(&self, recipe: Recipe, judge: &dyn Brain) -> Result<Run> {
        let state = self.beside("resume");
        if state.exists() && !self.force {
            let context =
                || format!("cannot resume from {} (--force starts afresh)", state.display());
            let run = Run::resume(&files::read(&state, CHECKPOINT_LIMIT)?).with_context(context)?;
            if *run.recipe() != recipe {
                bail!(
                    "{} is a run with other settings: give the same ones, choose another name, or pass --force to replace it",
                    state.display()
                );
            }
            eprintln!(
                "Resuming at {:.0}%, after {} games.",
                100.0 * run.done(),
                HumanCount(run.progress().games)
            );
            return Ok(run);
        }
        [&self.out, &self.beside("svg")]
            .into_iter()
            .try_for_each(|file| check_free(file, self.force))?;
        let run = match &self.from {
            Some(name) => Run::continuing(recipe, Weights::load(name)?.into_float(name)?)?,
            None => Run::new(recipe),
        };
        Ok(run.with_exam(judge))
    }

    /// The state goes first: the checkpoint can be made again from it.
    fn save(&self, run: &mut Run) -> Result<()> {
        files::save(&self.beside("resume"), &run.state())?;
        Ok(files::save(&self.out, &run.checkpoint())?)
    }
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let shards = arguments
        .shards
        .as_deref()
        .map(|folder| open_shards(folder, arguments.skip_faults))
        .transpose()?;
    let recipe = arguments.recipe(shards.as_ref())?;
    match (recipe.needs_shards(), &shards) {
        (true, None) => bail!("{}: pass --shards", TrainError::NoShards),
        (false, Some(_)) => bail!("--shards needs a recipe with labels = \"shards\", or no recipe"),
        _ => {}
    }
    match (recipe.needs_teacher(), &arguments.teacher) {
        (true, None) => bail!("{}: pass --teacher", TrainError::NoTeacher),
        (false, Some(_)) => bail!("--teacher needs a recipe with labels = \"teacher\""),
        _ => {}
    }
    let teacher = arguments.teacher.as_deref().map(Weights::load).transpose()?;
    let judge = Weights::load(&arguments.judge)?;
    let mut run = arguments.start_or_resume(recipe, &judge)?;
    if let Some(shards) = shards {
        run = run.with_shards(shards);
    }
    ctrlc::set_handler(|| {
        // A second Ctrl-C does not wait for the round to end.
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    })?;
    // A folder that cannot be written to should show now, not after an hour.
    arguments.save(&mut run)?;
    train(arguments, &mut run, teacher.as_ref().map(|teacher| teacher as &dyn Brain))?;
    arguments.save(&mut run)?;

    let progress = run.progress();
    let ply = if progress.cpu_seconds > LONG_RUN && run.done() >= 1.0 { 2 } else { 1 };
    let curve = run.curve(&judge, Depth::ply(ply));
    let judge = Path::new(&arguments.judge).file_name().unwrap_or_default().display();
    let (judge, chart_file) = (format!("{judge} at {ply}-ply"), arguments.beside("svg"));
    files::save(&chart_file, curve_chart(&curve, &judge).as_bytes())?;
    if run.done() < 1.0 {
        bail!("stopped at {:.0}% and saved: run the same command to go on", 100.0 * run.done());
    }
    report(json, &json!({ "progress": progress, "judge": judge, "curve": curve }), || {
        format!(
            "Trained on {} games in {}. Judged by {judge}, it loses {:.4} a decision.\nCheckpoint: {}\nLearning curve: {}",
            HumanCount(progress.games),
            HumanDuration(Duration::from_secs_f64(progress.seconds)),
            curve.last().map_or(f64::NAN, |point| point.loss),
            arguments.out.display(),
            chart_file.display(),
        )
    })
}

fn train(arguments: &Arguments, run: &mut Run, teacher: Option<&dyn Brain>) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}")?;
    let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
    let mut saved = Instant::now();
    while run.done() < 1.0 && !INTERRUPTED.load(Ordering::Relaxed) {
        let (before, done_before) = (run.progress(), run.done());
        run.round(teacher)?;
        let (now, done) = (run.progress(), run.done());
        let seconds = (now.seconds - before.seconds).max(1e-6);
        let left = Duration::try_from_secs_f64((1.0 - done) * seconds / (done - done_before))
            .unwrap_or_default();
        let rate = (now.games - before.games) as f64 / seconds;
        let status = format!(
            "{} games, {rate:.0} a second, {} left",
            HumanCount(now.games),
            HumanDuration(left)
        );
        bar.update(|bar| bar.set_pos((done * BAR_STEPS) as u64));
        bar.set_message(status.clone());
        if saved.elapsed().as_secs() >= arguments.save_every {
            arguments.save(run)?;
            saved = Instant::now();
            // A log file gets a line for each checkpoint, in place of the bar.
            if bar.is_hidden() {
                eprintln!("{:3.0}%  {status}, error {:.4}", 100.0 * done, now.error);
            }
        }
    }
    bar.finish_and_clear();
    Ok(())
}
