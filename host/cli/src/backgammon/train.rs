//! `train`: teaching a backgammon network.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use sheshbesh_learn::backgammon::shards::Shards;
use sheshbesh_learn::backgammon::{Examiner, Recipe, Run};
use sheshbesh_learn::internal::driver::{
    Provenance, STATE, Strength, beside, fingerprint, fingerprint_of,
};
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};
use sheshbesh_learn::{CHECKPOINT_LIMIT, TrainError, Training};
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::files;
use sheshbesh_play::internal::backgammon::rating;

use super::label::open_shards;
use crate::output::report;
use crate::training::{Course, OUT, summary};

/// Over a folder of shards, without a recipe.
const USUAL_PASSES: u64 = 4;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, value_name = "FILE", help = OUT)]
    out: PathBuf,
    #[command(flatten)]
    course: Course,
    /// Make the run at --out longer, up to the length that --games, --minutes or --recipe now gives
    #[arg(long, conflicts_with = "force")]
    extend: bool,
    /// Copy the run that has this checkpoint as it stands, and finish the copy. That run can go on
    #[arg(long, value_name = "FILE", conflicts_with_all = ["recipe", "from", "extend"])]
    finish: Option<PathBuf>,
    /// Choose a shape whose .sbw file is no larger than this, such as 32KiB
    #[arg(long, value_name = "SIZE", value_parser = size, conflicts_with = "finish")]
    fit: Option<u64>,
    /// The weights to learn from, for a recipe that has a teacher
    #[arg(long, value_name = "WEIGHTS")]
    teacher: Option<String>,
    /// Learn from the boards that `label` wrote to this folder
    #[arg(long, value_name = "FOLDER")]
    shards: Option<PathBuf>,
    /// Learn from the whole shards, though others are missing, damaged or duplicated
    #[arg(long, requires = "shards")]
    skip_faults: bool,
    /// The weights that mark the learning curve until the network outgrows them. They teach nothing
    #[arg(long, value_name = "WEIGHTS", default_value = DEFAULT_WEIGHTS)]
    judge: String,
}

fn size(text: &str) -> Result<u64, &'static str> {
    let unit = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let scale = match unit.trim().to_ascii_lowercase().as_str() {
        "" | "b" => Some(1.0),
        "kb" => Some(1e3),
        "mb" => Some(1e6),
        "k" | "kib" => Some(1024.0),
        "m" | "mib" => Some(1024.0 * 1024.0),
        _ => None,
    };
    let number = text[..text.len() - unit.len()].parse::<f64>().ok();
    let bytes = number.zip(scale).map(|(number, scale)| (number * scale) as u64);
    bytes.ok_or("give a number of bytes, kB, KiB, MB or MiB, such as 32KiB")
}

/// Whether the run is too short for a large network to learn as much as a small one.
fn is_short(course: &Course) -> bool {
    course.minutes.is_some_and(|minutes| minutes < 3.0)
        || course.games.is_some_and(|games| games < 60_000)
}

/// The recipe with a shape that has at most so many bytes.
fn fitted(recipe: Recipe, course: &Course, bytes: u64) -> Result<Recipe> {
    let is_chosen = course.from.is_some() || course.recipe.is_some() || is_short(course);
    if is_chosen && recipe.bytes() <= bytes {
        return Ok(recipe);
    }
    let needed = recipe.bytes();
    ensure!(
        course.from.is_none(),
        "that network takes {needed} bytes, and cannot shrink to {bytes}"
    );
    Ok(recipe.fitting(bytes)?)
}

fn announce_shape(recipe: &Recipe, most: u64) {
    let (layers, pruner) = recipe.shape();
    let pruner =
        if pruner.is_empty() { "no pruner".into() } else { format!("the pruner {pruner:?}") };
    note!("The layers {layers:?} and {pruner} take {} of the {most} bytes.", recipe.bytes());
}

/// The recipe of `--recipe`, or the built-in one that suits the other flags.
fn planned(course: &Course, shards: Option<&Shards>) -> Result<Recipe> {
    let recipe = match (course.written(Recipe::parse)?, &course.from) {
        (Some(written), _) => return Ok(written),
        (None, Some(name)) => Recipe::refining(&Weights::load_float(name)?),
        _ if is_short(course) => Recipe::quick(),
        _ => Recipe::default(),
    };
    Ok(match shards {
        Some(shards) => recipe.reading(shards, USUAL_PASSES),
        None => recipe,
    })
}

fn with_flags(mut recipe: Recipe, course: &Course) -> Result<Recipe> {
    if let Some(seed) = course.seed {
        recipe = recipe.with_seed(seed);
    }
    Ok(match (course.games, course.minutes) {
        (Some(games), _) => recipe.with_games(games)?,
        (_, Some(minutes)) => recipe.with_minutes(minutes)?,
        _ => recipe,
    })
}

/// The run that has this checkpoint, or this state. It may be going on.
fn read_run(file: &Path, out: &Path) -> Result<Run> {
    let is_state = file.extension().is_some_and(|extension| extension == STATE);
    let state = if is_state { file.to_owned() } else { beside(file, STATE) };
    let bytes = files::read(&state, CHECKPOINT_LIMIT).context("--finish needs the run's state")?;
    let is_own = beside(out, STATE).canonicalize().ok() == state.canonicalize().ok();
    ensure!(!is_own, "--finish makes a copy: give --out another name");
    let run = Run::resume(&bytes).with_context(|| format!("cannot use {}", state.display()))?;
    ensure!(!run.is_cold(), "{} is finished already: its rate has fallen to 0", file.display());
    Ok(run)
}

fn weights_fingerprint(name: &str) -> Result<u32> {
    match fingerprint_of(name.as_ref())? {
        Some(of_file) => Ok(of_file),
        None => Ok(fingerprint(Weights::load(name)?.to_integer()?.bytes())),
    }
}

impl Arguments {
    fn check_sources(&self, recipe: &Recipe) -> Result<()> {
        match (recipe.needs_shards(), &self.shards) {
            (true, None) => bail!("{}: pass --shards", TrainError::NoShards),
            (false, Some(_)) => {
                bail!("--shards needs a recipe with labels = \"shards\", or no recipe")
            }
            _ => {}
        }
        match (recipe.needs_teacher(), &self.teacher) {
            (true, None) => bail!("{}: pass --teacher", TrainError::NoTeacher),
            (false, Some(_)) => bail!("--teacher needs a recipe with labels = \"teacher\""),
            _ => Ok(()),
        }
    }

    /// Whether a saved run is the one that is asked for. It is extended here, if it is to be.
    fn adopt(&self, run: &mut Run, recipe: &Recipe) -> Result<bool> {
        let course = &self.course;
        if self.finish.is_some() {
            // The run that it was copied from may have moved on, and its cool-down with it.
            return Ok(
                run.is_branch() && with_flags(run.recipe().clone(), course)? == *run.recipe()
            );
        } else if self.fit.is_some_and(|bytes| run.recipe().bytes() > bytes) {
            return Ok(false);
        }
        // Without a file a run keeps the recipe that it has, since the built-in one may have changed.
        let asked = match course.recipe {
            Some(_) => recipe.clone(),
            None => with_flags(run.recipe().clone(), course)?,
        };
        if !self.extend {
            return Ok(*run.recipe() == asked);
        } else if !run.recipe().is_like(&asked) {
            return Ok(false);
        }
        run.extend(&asked)?;
        Ok(true)
    }
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let Arguments { out, course, .. } = arguments;
    let open = |folder| open_shards(folder, arguments.skip_faults);
    let shards = arguments.shards.as_deref().map(open).transpose()?;
    let original = arguments.finish.as_deref().map(|file| read_run(file, out)).transpose()?;
    let recipe = match &original {
        Some(original) => original.cool_down(),
        None => planned(course, shards.as_ref())?,
    };
    let mut recipe = with_flags(recipe, course)?;
    if let Some(bytes) = arguments.fit {
        recipe = fitted(recipe, course, bytes)?;
    }
    arguments.check_sources(&recipe)?;
    let state = beside(out, STATE);
    ensure!(
        !arguments.extend || state.exists(),
        "there is no run to extend: {} is missing",
        state.display()
    );
    let teacher = arguments.teacher.as_deref().map(Weights::load).transpose()?;
    let judge = Weights::load(&arguments.judge)?;
    let sources = Provenance {
        from: course.from.as_deref().map(weights_fingerprint).transpose()?,
        teacher: arguments.teacher.as_deref().map(weights_fingerprint).transpose()?,
        shards: shards.as_ref().map(Shards::contents),
        replaced: None,
    };
    let start = || {
        let run = match (original, &course.from) {
            (Some(original), _) => original.branch(recipe.clone()),
            (_, Some(name)) => Run::growing(recipe.clone(), Weights::load_float(name)?)?,
            _ => Run::new(recipe.clone()),
        };
        Ok(run.with_exam(&judge))
    };
    let mut saved = course.open(out, sources, start, |run| arguments.adopt(run, &recipe))?;
    if let Some(bytes) = arguments.fit {
        announce_shape(saved.run.recipe(), bytes);
    }
    if let Some(shards) = shards {
        saved.run = saved.run.with_shards(shards);
    }

    let first_judge = Path::new(&arguments.judge).file_name().unwrap_or_default().to_string_lossy();
    let mut examiner = Examiner::new(&judge);
    let mut curve = Vec::new();
    let measure = |run: &Run| {
        curve = run.examine(&mut examiner)?;
        Ok(Strength::of(&curve, examiner.describe(&first_judge)))
    };
    let teacher = teacher.as_ref().map(|teacher| teacher as &dyn Brain);
    course.finish(&mut saved, |run| Ok(run.round(teacher)?), measure)?;

    let judge = examiner.describe(&first_judge);
    let cpu_hours = saved.run.brain().cpu_hours();
    let progress = saved.run.progress();
    let data =
        json!({ "progress": progress, "cpu_hours": cpu_hours, "judge": judge, "curve": curve });
    report(json, &data, || {
        let loss = curve.last().map_or(f64::NAN, |point| point.loss);
        let rating = rating(loss, 1);
        summary(
            &saved,
            &format!(" Judged by {judge}, it loses {loss:.4} a decision (PR {rating:.2})."),
        )
    })
}
