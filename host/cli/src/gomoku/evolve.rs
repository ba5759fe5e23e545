//! `gomoku evolve`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sheshbesh_learn::gomoku::{Evolution, Fitness, Kind, Settings};
use sheshbesh_play::files::Claim;

use crate::output::report;
use crate::training::{Steps, ensure_finished, evolution_files};

/// Games in which the short form of a strategy has to make the same moves.
const PRUNING_GAMES: u16 = 400;
pub const FITNESSES: [(&str, Fitness); 3] =
    [("moves", Fitness::Moves), ("wins", Fitness::Wins), ("quick-wins", Fitness::QuickWins)];

#[derive(clap::Args)]
pub struct Breeding {
    /// Breed SWITCH trees, instead of IF rules
    #[arg(long)]
    switch: bool,
    /// Generations in all; a finished run goes on if this is raised
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub generations: u32,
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
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.kind = if self.switch { Kind::Switch } else { Kind::If };
        settings.fitness = self.fitness;
        settings.population = self.population;
        settings.crossover = self.crossover;
        settings.mutation = self.mutation;
        settings.games = self.games;
        settings.size = self.board;
        settings.seed = self.seed;
        settings
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the run's state, chart and rules. The same command resumes it
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    breeding: Breeding,
}

fn generation(run: &mut Evolution) -> Result<Option<String>> {
    let last = run.generation();
    let number = run.generations().len();
    let [best, mean] = [last.best, last.mean].map(|share| 100.0 * share);
    Ok(Some(format!(
        "Generation {number:3}: the winner scores {best:3.0}% against the baseline, and all of them {mean:3.0}%."
    )))
}

impl Arguments {
    pub fn run(&self, json: bool) -> Result<()> {
        let [state, chart] = evolution_files(&self.out, "evolution.json")?;
        let settings = self.breeding.settings();
        let wanted = self.breeding.generations;
        let start = |settings| Ok(Evolution::new(settings)?);
        let steps = Steps { file: state, settings, wanted: wanted.into(), unit: "generations" };
        let run = steps.run(start, generation)?;
        chart.save(run.chart())?;
        ensure_finished(run.generations().len() as f64 / f64::from(wanted))?;

        let champion = run.champion();
        let pruned = champion.pruned(run.board(), PRUNING_GAMES.into(), settings.seed);
        let mut text = String::new();
        let mut saved = Vec::new();
        for (kind, strategy) in
            [("evolved", &champion), ("pruned", &pruned.exact), ("short", &pruned.short)]
        {
            // A file that a person has edited is never written over.
            let file = self.out.join(format!("{kind}-{}.rules", run.generations().len()));
            if !file.exists() {
                Claim::new(&file)?.save(strategy.to_string())?;
            }
            text += &format!("{:4} nodes  {}\n", strategy.nodes(), file.display());
            saved.push(json!({ "file": file.display().to_string(), "nodes": strategy.nodes() }));
        }
        report(json, &json!({ "generations": run.generations(), "strategies": saved }), || {
            format!("{text}Chart: {}", chart.path().display())
        })
    }
}
