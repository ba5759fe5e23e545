//! `train` and `quantize`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{HumanCount, HumanDuration};
use serde_json::json;
use sheshbesh_learn::strategy::{FloatNetwork, Recipe, Run, rating_chart};
use sheshbesh_learn::{CHECKPOINT_LIMIT, CheckpointError, Progress};
use sheshbesh_play::files;
use sheshbesh_play::strategy::{Game, Network};

use super::Playable;
use crate::options::check_free;
use crate::output::report;
use crate::training::{Resumable, Training, ensure_finished};

#[derive(clap::Args)]
pub struct Train {
    #[command(flatten)]
    training: Training,
    /// Games for each point of the learning curve
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(4..))]
    test_games: u16,
}

impl<G: Game> Resumable for Run<G> {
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

/// What a game's `train` command does.
pub trait Teach<G> {
    fn teach(&self, json: bool) -> Result<()>;
}

impl<G: Playable> Teach<G> for Train {
    fn teach(&self, json: bool) -> Result<()> {
        let Self { training, test_games } = self;
        let load = |name: &String| -> Result<_> {
            FloatNetwork::<G>::from_checkpoint(&files::read(name.as_ref(), CHECKPOINT_LIMIT)?)
                .with_context(|| format!("cannot use {name}"))
        };
        let from = training.from.as_ref().map(load).transpose()?;
        let recipe = match (&training.recipe, &from) {
            (Some(file), _) => Recipe::parse(&files::read_text(file)?)
                .with_context(|| file.display().to_string())?,
            (None, Some(network)) => Recipe::parse(G::RECIPE)?.refining(network),
            (None, None) => Recipe::parse(G::RECIPE)?,
        };
        let recipe = recipe.changed(training.seed, training.games, training.minutes)?;
        let mut run = training.start_or_resume(recipe, |recipe| Ok(Run::new(recipe, from)?))?;
        training.drive(&mut run, |run| Ok(run.round()?))?;
        ensure_finished(run.done())?;

        let (progress, curve, chart) =
            (run.progress(), run.curve((*test_games).into())?, training.beside("svg"));
        files::save(&chart, rating_chart::<G>(&curve, (*test_games).into()).as_bytes())?;
        report(json, &json!({ "progress": progress, "curve": curve }), || {
            format!(
                "Trained on {} games in {}.\nCheckpoint: {}\nLearning curve: {}",
                HumanCount(progress.games),
                HumanDuration(Duration::from_secs_f64(progress.seconds)),
                training.out.display(),
                chart.display(),
            )
        })
    }
}

#[derive(clap::Args)]
pub struct Quantize {
    /// A checkpoint, or a network from one of the original methods
    file: PathBuf,
    /// The .sbw file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Quantize {
    pub fn run<G: Playable>(&self, json: bool) -> Result<()> {
        let float = files::read(&self.file, CHECKPOINT_LIMIT)?;
        ensure!(!float.starts_with(b"SBW"), "{} is quantized already", self.file.display());
        check_free(&self.out, self.force)?;
        let checkpoint = || {
            let rounded = FloatNetwork::<G>::from_checkpoint(&float)?.quantize();
            Network::<G>::new(&rounded)?;
            Ok(rounded)
        };
        let rounded = G::quantize(&float)
            .unwrap_or_else(checkpoint)
            .with_context(|| format!("cannot use {}", self.file.display()))?;
        files::save(&self.out, &rounded)?;
        report(json, &json!({ "bytes": rounded.len() }), || {
            format!(
                "Wrote {}: {} bytes ({:.1} KiB).",
                self.out.display(),
                rounded.len(),
                rounded.len() as f64 / 1024.0
            )
        })
    }
}
