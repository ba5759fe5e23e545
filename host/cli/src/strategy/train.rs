//! `train`: teaching a game's network.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use sheshbesh_learn::internal::driver::{Provenance, fingerprint_of};
use sheshbesh_learn::strategy::{FloatNetwork, Recipe, Run, rating_chart};
use sheshbesh_learn::{CHECKPOINT_LIMIT, Training};
use sheshbesh_play::files;

use super::Playable;
use crate::options::test_games;
use crate::output::report;
use crate::training::{Course, OUT, summary};

pub const TEST_GAMES: u16 = 100;

#[derive(clap::Args)]
pub struct Train {
    #[arg(long, value_name = "FILE", help = OUT)]
    out: PathBuf,
    #[command(flatten)]
    course: Course,
    /// Games for each point of the learning curve
    #[arg(long, value_name = "N", default_value_t = TEST_GAMES, value_parser = test_games())]
    test_games: u16,
}

/// What a game's `train` command does.
pub trait Teach<G> {
    fn teach(&self, json: bool) -> Result<()>;
}

impl<G: Playable> Teach<G> for Train {
    fn teach(&self, json: bool) -> Result<()> {
        teach_network::<G>(&self.out, &self.course, self.test_games, json)
    }
}

pub fn teach_network<G: Playable>(
    out: &Path,
    course: &Course,
    test_games: u16,
    json: bool,
) -> Result<()> {
    let load = |name: &String| -> Result<_> {
        FloatNetwork::<G>::from_checkpoint(&files::read(name.as_ref(), CHECKPOINT_LIMIT)?)
            .with_context(|| format!("cannot use {name}"))
    };
    let from = course.from.as_ref().map(load).transpose()?;
    let planned = match (course.written(Recipe::parse)?, &from) {
        (Some(written), _) => written,
        (None, Some(network)) => Recipe::parse(G::RECIPE)?.refining(network),
        (None, None) => Recipe::parse(G::RECIPE)?,
    };
    let with_flags = |mut recipe: Recipe| {
        if let Some(seed) = course.seed {
            recipe = recipe.with_seed(seed);
        }
        match (course.games, course.minutes) {
            (Some(games), _) => recipe.with_games(games),
            (_, Some(minutes)) => recipe.with_minutes(minutes),
            _ => Ok(recipe),
        }
    };
    let recipe = with_flags(planned)?;
    let mut sources = Provenance::default();
    if let Some(name) = &course.from {
        sources.from = fingerprint_of(name.as_ref())?;
    }
    let start = || Ok(Run::new(recipe.clone(), from)?);
    // Without a file a run keeps the recipe that it has, since the built-in one may have changed.
    let adopt = |run: &mut Run<G>| {
        let asked = if course.recipe.is_some() {
            recipe.clone()
        } else {
            with_flags(run.recipe().clone())?
        };
        Ok(*run.recipe() == asked)
    };
    let mut saved = course.open(out, sources, start, adopt)?;
    course.finish(&mut saved, |run| Ok(run.round()?), |_| Ok(None))?;
    let curve = saved.run.curve(test_games.into())?;
    saved.save_chart(&rating_chart::<G>(&curve, test_games.into()))?;
    report(json, &json!({ "progress": saved.run.progress(), "curve": curve }), || {
        summary(&saved, "")
    })
}
