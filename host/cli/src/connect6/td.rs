//! `connect6 td` and `compare`: learning by TD(λ).

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use sheshbesh_engine::connect6::{Connect6, Method};
use sheshbesh_learn::connect6::{TdNetwork, TdSettings};
use sheshbesh_learn::internal::chart::{Axis, Chart, Series};
use sheshbesh_play::Estimate;
use sheshbesh_play::connect6::{Evaluation, Original};
use sheshbesh_play::strategy::{Duel, Limit, Network, random_openings};

use crate::options::{claim, test_games};
use crate::output::{progress_bar, report};
use crate::strategy::{Search, Terms, option, read_player};
use crate::training::{Steps, ensure_finished};

/// The network against the static evaluation, both searching one turn.
fn test(network: &TdNetwork, games: u16) -> Result<Estimate> {
    let openings = random_openings(&Connect6::default(), None, usize::from(games / 2), u64::MAX);
    let [learned, fixed] = [network.evaluation(), Evaluation::usual()]
        .map(|evaluation| Original::new(evaluation, Method::AlphaBeta, Limit::depth(1)));
    Ok(Duel { openings: &openings, played: &|_, _| () }
        .run([&|| Ok(Box::new(learned.clone())), &|| Ok(Box::new(fixed.clone()))])?
        .score)
}

fn settings(alpha: f32, lambda: f32, seed: u64) -> Result<TdSettings> {
    ensure!(
        alpha > 0.0 && alpha <= 2.0 && (0.0..=1.0).contains(&lambda),
        "α must be above 0 and at most 2, and λ from 0 to 1"
    );
    let mut settings = TdSettings::default();
    settings.alpha = alpha;
    settings.lambda = lambda;
    settings.seed = seed;
    Ok(settings)
}

#[derive(clap::Args)]
pub struct Td {
    /// The checkpoint to write, or to go on from
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Games in all
    #[arg(long, value_name = "N", default_value_t = 6000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The learning rate
    #[arg(long, default_value_t = TdSettings::default().alpha)]
    alpha: f32,
    /// How far back each surprise reaches
    #[arg(long, default_value_t = TdSettings::default().lambda)]
    lambda: f32,
    /// Fixes the first weights and the openings
    #[arg(long, value_name = "N", default_value_t = TdSettings::default().seed)]
    seed: u64,
    /// Games against the static evaluation at the end
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = test_games())]
    test_games: u16,
    /// Learn by playing this player, as `duel` takes it, instead of itself
    #[arg(long, value_name = "PLAYER")]
    against: Option<String>,
    #[command(flatten, next_help_heading = "For that player")]
    search: Search,
    /// A setting for another program; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, String)>,
}

impl Td {
    pub fn run(&self, json: bool) -> Result<()> {
        let settings = settings(self.alpha, self.lambda, self.seed)?;
        let out = self.out.display();
        let terms = Terms {
            limit: self.search.limit(10),
            seed: self.seed,
            options: self.options.clone(),
            ..Terms::default()
        };
        let against = self.against.as_deref().map(read_player::<Connect6>).transpose()?;
        terms.check::<Connect6>(against.as_slice())?;
        self.search.check(against.as_slice());
        let mut opponent = match &against {
            Some(spec) => Some(terms.factory::<Connect6>(spec, &Network::shipped())?()?),
            None => None,
        };
        let game = |network: &mut TdNetwork| {
            network.play(opponent.as_mut().map(|opponent| opponent.as_mut() as _))?;
            Ok(None)
        };
        let file = claim(&self.out, true)?;
        let steps = Steps { file, settings, wanted: self.games, unit: "games" };
        let network = steps.run(|settings| Ok(TdNetwork::new(settings)), game)?;
        ensure_finished(network.games() as f64 / self.games as f64)?;
        let score = test(&network, self.test_games)?;
        report(json, &json!({ "games": network.games(), "score": score }), || {
            let games = network.games();
            let mean = 100.0 * score.mean;
            let margin = 100.0 * score.margin();
            format!(
                "After {games} games it scores {mean:.1}% ± {margin:.1}% against the static evaluation, one turn deep.\nCheckpoint: {out}"
            )
        })
    }
}

#[derive(clap::Args)]
pub struct Compare {
    /// The SVG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The learning rates to try
    #[arg(long, value_delimiter = ',', default_value = "0.1,0.3,0.9")]
    alpha: Vec<f32>,
    /// The values of λ to try
    #[arg(long, value_delimiter = ',', default_value = "0,0.7,1")]
    lambda: Vec<f32>,
    /// Games of self-play for each pair of them
    #[arg(long, value_name = "N", default_value_t = 2000)]
    games: u64,
    /// Games against the static evaluation for each
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = test_games())]
    test_games: u16,
    /// Fixes the first weights and the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Compare {
    pub fn run(&self, json: bool) -> Result<()> {
        let out = claim(&self.out, self.force)?;
        let pairs = self.alpha.iter().flat_map(|&alpha| {
            self.lambda.iter().map(move |&lambda| settings(alpha, lambda, self.seed))
        });
        let pairs = pairs.collect::<Result<Vec<_>>>()?;
        let bar = progress_bar(self.games.saturating_mul(pairs.len() as u64), "games");
        let learn = |&settings: &TdSettings| {
            let mut network = TdNetwork::new(settings);
            (0..self.games).try_for_each(|_| network.play(None).inspect(|()| bar.inc(1)))?;
            Ok((settings, test(&network, self.test_games)?))
        };
        let scores = pairs.par_iter().map(learn).collect::<Result<Vec<_>>>()?;
        bar.finish_and_clear();
        for (TdSettings { alpha, lambda, .. }, score) in &scores {
            report(json, &json!({ "alpha": alpha, "lambda": lambda, "score": score }), || {
                format!(
                    "α {alpha:<5} λ {lambda:<5} {:5.1}% ± {:.1}%",
                    100.0 * score.mean,
                    100.0 * score.margin()
                )
            })?;
        }
        let line = |row: &[(TdSettings, Estimate)]| Series {
            name: format!("α = {}", row[0].0.alpha),
            points: row
                .iter()
                .map(|(settings, score)| {
                    [settings.lambda.into(), 100.0 * score.mean, 100.0 * score.margin()]
                })
                .collect(),
        };
        let chart = Chart {
            title: format!(
                "The 64-18-1 network against the static evaluation, after {} games",
                self.games
            ),
            method: format!(
                "one run and {} test games for each point, one turn deep; the bands are 95% intervals",
                self.test_games
            ),
        };
        let lines: Vec<_> = scores.chunks(self.lambda.len()).map(line).collect();
        Ok(out.save(chart.lines(&Axis::linear("λ"), &Axis::percent("points"), &lines))?)
    }
}
