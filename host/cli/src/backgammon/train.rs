//! `train`: teaching a backgammon network.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{HumanCount, HumanDuration};
use serde_json::json;
use sheshbesh_learn::backgammon::shards::Shards;
use sheshbesh_learn::backgammon::{Recipe, Run, curve_chart};
use sheshbesh_learn::{CheckpointError, Progress, TrainError};
use sheshbesh_play::backgammon::{Brain, Depth};
use sheshbesh_play::files;

use super::label::open_shards;
use super::options::{DEFAULT_WEIGHTS, Weights};
use crate::output::report;
use crate::training::{Resumable, Training, ensure_finished};

/// A run that has taken this many CPU seconds is worth a deeper look at its curve.
const LONG_RUN: f64 = 1200.0;
/// Over a folder of shards, without a recipe.
const USUAL_PASSES: u64 = 4;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    training: Training,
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
}

impl Resumable for Run {
    type Recipe = Recipe;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        Self::resume(state)
    }

    fn recipe(&self) -> &Recipe {
        self.recipe()
    }

    fn standing(&self) -> (f64, Progress) {
        (self.done(), self.progress())
    }

    fn files(&mut self) -> [Vec<u8>; 2] {
        [self.state(), self.checkpoint()]
    }
}

fn recipe(training: &Training, shards: Option<&Shards>) -> Result<Recipe> {
    let is_short = training.minutes.is_some_and(|minutes| minutes < 3.0)
        || training.games.is_some_and(|games| games < 60_000);
    let mut recipe = match (&training.recipe, &training.from) {
        (Some(file), _) => {
            Recipe::parse(&files::read_text(file)?).with_context(|| file.display().to_string())?
        }
        (None, Some(name)) => Recipe::refining(&Weights::load(name)?.into_float(name)?),
        _ if is_short => Recipe::quick(),
        _ => Recipe::default(),
    };
    if let (None, Some(shards)) = (&training.recipe, shards) {
        recipe = recipe.reading(shards, USUAL_PASSES);
    }
    if let Some(seed) = training.seed {
        recipe = recipe.with_seed(seed);
    }
    Ok(match (training.games, training.minutes) {
        (Some(games), _) => recipe.with_games(games)?,
        (_, Some(minutes)) => recipe.with_minutes(minutes)?,
        _ => recipe,
    })
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let shards = arguments
        .shards
        .as_deref()
        .map(|folder| open_shards(folder, arguments.skip_faults))
        .transpose()?;
    let (training, recipe) = (&arguments.training, recipe(&arguments.training, shards.as_ref())?);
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
    let mut run = training.start_or_resume(recipe, |recipe| {
        let run = match &training.from {
            Some(name) => Run::continuing(recipe, Weights::load(name)?.into_float(name)?)?,
            None => Run::new(recipe),
        };
        Ok(run.with_exam(&judge))
    })?;
    if let Some(shards) = shards {
        run = run.with_shards(shards);
    }
    training.drive(&mut run, |run| {
        Ok(run.round(teacher.as_ref().map(|teacher| teacher as &dyn Brain))?)
    })?;

    let progress = run.progress();
    let ply = if progress.cpu_seconds > LONG_RUN && run.done() >= 1.0 { 2 } else { 1 };
    let curve = run.curve(&judge, Depth::ply(ply));
    let judge = Path::new(&arguments.judge).file_name().unwrap_or_default().display();
    let (judge, chart_file) = (format!("{judge} at {ply}-ply"), training.beside("svg"));
    files::save(&chart_file, curve_chart(&curve, &judge).as_bytes())?;
    ensure_finished(run.done())?;
    report(json, &json!({ "progress": progress, "judge": judge, "curve": curve }), || {
        format!(
            "Trained on {} games in {}. Judged by {judge}, it loses {:.4} a decision.\nCheckpoint: {}\nLearning curve: {}",
            HumanCount(progress.games),
            HumanDuration(Duration::from_secs_f64(progress.seconds)),
            curve.last().map_or(f64::NAN, |point| point.loss),
            training.out.display(),
            chart_file.display(),
        )
    })
}
