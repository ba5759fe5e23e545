//! `gomoku evolve`, `compare` and `prune`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sheshbesh_engine::gomoku::Gomoku;
use sheshbesh_learn::CHECKPOINT_LIMIT;
use sheshbesh_learn::chart::Series;
use sheshbesh_learn::gomoku::{Evolution, Fitness, Kind, Settings, Strategy, comparison_chart};
use sheshbesh_play::{Estimate, files};

use crate::options::check_free;
use crate::output::{progress_bar, report};
use crate::training::{check_unused, ensure_finished, interruption};

/// Games in which the short form of a strategy has to make the same moves.
const PRUNING_GAMES: u16 = 400;
const FITNESSES: [(&str, Fitness); 3] =
    [("moves", Fitness::Moves), ("wins", Fitness::Wins), ("quick-wins", Fitness::QuickWins)];

#[derive(clap::Args)]
struct Breeding {
    /// Breed SWITCH trees, instead of IF rules
    #[arg(long)]
    switch: bool,
    /// Generations in all; a finished run goes on if this is raised
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// How many strategies there are
    #[arg(long, value_name = "N", default_value_t = Settings::default().population)]
    population: usize,
    /// The chance that a child has two parents
    #[arg(long, value_name = "RATE", default_value_t = Settings::default().crossover)]
    crossover: f64,
    /// The chance that a child is changed, and again after each change
    #[arg(long, value_name = "RATE", default_value_t = Settings::default().mutation)]
    mutation: f64,
    /// moves: quick wins and slow losses count more; wins: the result alone; quick-wins: losses count nothing
    #[arg(long, default_value = "moves", value_parser = fitness)]
    fitness: Fitness,
    /// Games that each strategy plays in a generation
    #[arg(long, value_name = "N", default_value_t = Settings::default().games)]
    games: usize,
    /// Points along a side of the board
    #[arg(long, value_name = "N", default_value_t = Settings::default().size)]
    board: u8,
    /// Fixes all that is random
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
}

fn fitness(name: &str) -> Result<Fitness, &'static str> {
    FITNESSES
        .iter()
        .find(|known| known.0 == name)
        .map(|known| known.1)
        .ok_or("give moves, wins or quick-wins")
}

impl Breeding {
    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.kind, settings.fitness) =
            (if self.switch { Kind::Switch } else { Kind::If }, self.fitness);
        (settings.population, settings.crossover, settings.mutation) =
            (self.population, self.crossover, self.mutation);
        (settings.games, settings.size, settings.seed) = (self.games, self.board, self.seed);
        settings
    }
}

#[derive(clap::Args)]
pub struct Evolve {
    /// The folder for the run's state, chart and rules. The same command resumes it
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    breeding: Breeding,
}

impl Evolve {
    pub fn run(&self, json: bool) -> Result<()> {
        let (state, chart, settings) = (
            self.out.join("evolution.json"),
            self.out.join("strength.svg"),
            self.breeding.settings(),
        );
        let mut run = match state.exists() {
            true => Evolution::resume(&files::read(&state, CHECKPOINT_LIMIT)?)
                .with_context(|| format!("cannot resume from {}", state.display()))?,
            false => {
                check_unused(&self.out)?;
                Evolution::new(settings)?
            }
        };
        ensure!(
            run.settings() == settings,
            "{} is a run with other settings: give the same ones, or choose another folder",
            self.out.display()
        );
        let (wanted, is_interrupted) = (self.breeding.generations, interruption()?);
        let bar = progress_bar(wanted.into(), "generations");
        while run.generations().len() < wanted as usize && !is_interrupted() {
            let (last, number) = (run.generation(), run.generations().len());
            files::save(&state, &run.state())?;
            bar.set_position(number as u64);
            bar.suspend(|| eprintln!("Generation {number:3}: the winner scores {:3.0}% against the baseline, and all of them {:3.0}%.", 100.0 * last.best, 100.0 * last.mean));
        }
        bar.finish_and_clear();
        files::save(&chart, run.chart().as_bytes())?;
        ensure_finished(run.generations().len() as f64 / f64::from(wanted))?;

        let champion = run.champion();
        let pruned = champion.pruned(run.board(), PRUNING_GAMES.into(), settings.seed);
        let (mut text, mut saved) = (String::new(), Vec::new());
        for (kind, strategy) in
            [("evolved", &champion), ("pruned", &pruned.exact), ("short", &pruned.short)]
        {
            // A file that a person has edited is never written over.
            let file = self.out.join(format!("{kind}-{}.rules", run.generations().len()));
            if !file.exists() {
                files::save(&file, strategy.to_string().as_bytes())?;
            }
            text += &format!("{:4} nodes  {}\n", strategy.nodes(), file.display());
            saved.push(json!({ "file": file.display().to_string(), "nodes": strategy.nodes() }));
        }
        report(json, &json!({ "generations": run.generations(), "strategies": saved }), || {
            format!("{text}Chart: {}", chart.display())
        })
    }
}

#[derive(clap::Args)]
pub struct Compare {
    /// The SVG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Runs for each value of each setting
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u64).range(2..=100))]
    seeds: u64,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "The settings that are varied one at a time")]
    breeding: Breeding,
}

impl Compare {
    pub fn run(&self, json: bool) -> Result<()> {
        check_free(&self.out, self.force)?;
        let usual = self.breeding.settings();
        let vary = |name: String, change: &dyn Fn(&mut Settings)| {
            let mut settings = usual;
            change(&mut settings);
            (name, settings)
        };
        let sizes = [(usual.population / 3).max(4), usual.population, 2 * usual.population];
        let experiments = [
            (
                "population",
                sizes.map(|size| vary(size.to_string(), &|settings| settings.population = size)),
            ),
            (
                "crossover rate",
                [0.0, 0.7, 1.0]
                    .map(|rate| vary(rate.to_string(), &|settings| settings.crossover = rate)),
            ),
            (
                "mutation rate",
                [0.1, 0.6, 0.9]
                    .map(|rate| vary(rate.to_string(), &|settings| settings.mutation = rate)),
            ),
            (
                "fitness",
                FITNESSES.map(|(name, fitness)| {
                    vary(name.into(), &|settings| settings.fitness = fitness)
                }),
            ),
        ];
        let (bar, mut known, mut panels) =
            (progress_bar(12, "settings"), Vec::<(Settings, Vec<[f64; 3]>)>::new(), Vec::new());
        for (heading, values) in experiments {
            let mut lines = Vec::new();
            for (name, settings) in values {
                let earlier =
                    known.iter().find(|known| known.0 == settings).map(|known| Ok(known.1.clone()));
                let points = earlier.unwrap_or_else(|| self.curve(settings))?;
                let [_, score, error] = points[points.len() - 1];
                let data = json!({ "setting": heading, "value": name, "score": score / 100.0, "standard_error": error / 100.0 });
                bar.suspend(|| {
                    report(json, &data, || {
                        format!("{heading:15} {name:11} {score:5.1}% ± {error:.1}")
                    })
                })?;
                bar.inc(1);
                known.push((settings, points.clone()));
                lines.push(Series { name, points });
            }
            panels.push((heading.into(), lines));
        }
        Ok(files::save(&self.out, comparison_chart(&panels, self.seeds).as_bytes())?)
    }

    /// For each generation, the mean of the runs' winners and its standard error, in per cent.
    fn curve(&self, mut settings: Settings) -> Result<Vec<[f64; 3]>> {
        let start = |_| (Evolution::new(settings), settings.seed = settings.seed.wrapping_add(1)).0;
        let mut runs = (0..self.seeds).map(start).collect::<Result<Vec<_>, _>>()?;
        let point = |generation: u32| {
            let score = Estimate::of(runs.iter_mut().map(|run| 100.0 * run.generation().best));
            [generation.into(), score.mean, score.standard_error]
        };
        Ok((1..=self.breeding.generations).map(point).collect())
    }
}

#[derive(clap::Args)]
pub struct Prune {
    /// A rule file
    file: PathBuf,
    /// The rule file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also drop what makes no difference in this many games against the baseline
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    games: Option<u16>,
    /// Fixes those games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Prune {
    pub fn run(&self, json: bool) -> Result<()> {
        let strategy: Strategy = files::read_text(&self.file)?
            .parse()
            .with_context(|| self.file.display().to_string())?;
        check_free(&self.out, self.force)?;
        let pruned = strategy.pruned(&Gomoku::default(), self.games.unwrap_or(0).into(), self.seed);
        let pruned = if self.games.is_some() { pruned.short } else { pruned.exact };
        files::save(&self.out, pruned.to_string().as_bytes())?;
        report(json, &json!({ "before": strategy.nodes(), "after": pruned.nodes() }), || {
            format!(
                "Wrote {}: {} nodes, down from {}.",
                self.out.display(),
                pruned.nodes(),
                strategy.nodes()
            )
        })
    }
}
