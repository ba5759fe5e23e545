//! `train`: teaching a backgammon network.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;
use sheshbesh_learn::backgammon::shards::Shards;
use sheshbesh_learn::backgammon::{Recipe, Run, curve_chart};
use sheshbesh_learn::{TrainError, Training};
use sheshbesh_play::backgammon::{Brain, Depth};

use super::label::open_shards;
use super::weights::{DEFAULT_WEIGHTS, Weights};
use crate::output::report;
use crate::training::{Course, OUT, ensure_finished};

/// A run that has taken this many CPU seconds is worth a deeper look at its curve.
const LONG_RUN: f64 = 1200.0;
/// Over a folder of shards, without a recipe.
const USUAL_PASSES: u64 = 4;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, value_name = "FILE", help = OUT)]
    out: PathBuf,
    #[command(flatten)]
    course: Course,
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

fn recipe(course: &Course, shards: Option<&Shards>) -> Result<Recipe> {
    let is_short = course.minutes.is_some_and(|minutes| minutes < 3.0)
        || course.games.is_some_and(|games| games < 60_000);
    let mut recipe = match (course.written(Recipe::parse)?, &course.from) {
        (Some(written), _) => written,
        (None, Some(name)) => Recipe::refining(&Weights::load(name)?.into_float(name)?),
        _ if is_short => Recipe::quick(),
        _ => Recipe::default(),
    };
    if let (None, Some(shards)) = (&course.recipe, shards) {
        recipe = recipe.reading(shards, USUAL_PASSES);
    }
    if let Some(seed) = course.seed {
        recipe = recipe.with_seed(seed);
    }
    Ok(match (course.games, course.minutes) {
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
    let (course, recipe) = (&arguments.course, recipe(&arguments.course, shards.as_ref())?);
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
    let mut saved = course.open(&arguments.out, recipe, |recipe| {
        let run = match &course.from {
            Some(name) => Run::continuing(recipe, Weights::load(name)?.into_float(name)?)?,
            None => Run::new(recipe),
        };
        Ok(run.with_exam(&judge))
    })?;
    if let Some(shards) = shards {
        saved.run = saved.run.with_shards(shards);
    }
    saved.drive(|run| Ok(run.round(teacher.as_ref().map(|teacher| teacher as &dyn Brain))?))?;

    let (progress, done) = (saved.run.progress(), saved.run.done());
    let ply = if progress.cpu_seconds > LONG_RUN && done >= 1.0 { 2 } else { 1 };
    let curve = saved.run.curve(&judge, Depth::ply(ply));
    let judge = Path::new(&arguments.judge).file_name().unwrap_or_default().display();
    let judge = format!("{judge} at {ply}-ply");
    saved.chart.save(curve_chart(&curve, &judge))?;
    ensure_finished(done)?;
    report(json, &json!({ "progress": progress, "judge": judge, "curve": curve }), || {
        let loss = curve.last().map_or(f64::NAN, |point| point.loss);
        saved.summary(&format!(" Judged by {judge}, it loses {loss:.4} a decision."))
    })
}
