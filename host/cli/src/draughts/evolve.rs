//! `draughts evolve`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sheshbesh_learn::CHECKPOINT_LIMIT;
use sheshbesh_learn::draughts::{Agent, Evolution, Generation, Settings, Standing};
use sheshbesh_play::files;

use crate::output::report;
use crate::training::{Steps, ensure_finished, evolution_files};

pub const EXTENSION: &str = "champion";

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the run's state and chart. The same command resumes it
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Generations in all; a finished run goes on if this is raised
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// How many agents there are
    #[arg(long, value_name = "N", default_value_t = Settings::default().population)]
    population: usize,
    /// Boards that an agent sees, the present one included
    #[arg(long, value_name = "N", default_value_t = Settings::default().history)]
    history: usize,
    /// Neurons in each of up to three hidden layers
    #[arg(long, value_name = "N,N", value_delimiter = ',', num_args = 0.., default_values_t = Settings::default().layers)]
    layers: Vec<usize>,
    /// Make the hidden neurons sigmoid, instead of ReLU
    #[arg(long)]
    sigmoid: bool,
    /// Let games against alpha-beta at these depths count as well
    #[arg(long, value_name = "DEPTH,DEPTH", value_delimiter = ',')]
    spar: Vec<u8>,
    /// Pairs of games against each sparring partner, for each agent and generation
    #[arg(long, value_name = "N", requires = "spar", default_value_t = Settings::default().sparring_pairs)]
    spar_pairs: u32,
    /// Where champions are saved [default: champions, in the run's folder]
    #[arg(long, value_name = "FOLDER")]
    champions: Option<PathBuf>,
    /// Start a new run from the champions saved there, instead of random agents
    #[arg(long, requires = "champions")]
    breed: bool,
    /// Fixes all that is random
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
}

fn generation(run: &mut Evolution) -> Result<Option<String>> {
    let leaders: Vec<_> = run
        .generation()
        .iter()
        .take(4)
        .map(|one| format!("#{} {:+}", one.agent, one.score))
        .collect();
    Ok(run.generations().last().map(|last| format!("{}  {}", describe(last), leaders.join("  "))))
}

pub fn describe(generation: &Generation) -> String {
    let [one, two] = generation.against.map(|share| 100.0 * share);
    let number = generation.number;
    format!("Generation {number:3}: {one:3.0}% against depth 1, {two:3.0}% against depth 2.")
}

impl Arguments {
    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.population = self.population;
        settings.history = self.history;
        settings.layers = self.layers.clone();
        settings.sparring = self.spar.clone();
        settings.sparring_pairs = self.spar_pairs;
        settings.sigmoid = self.sigmoid;
        settings.seed = self.seed;
        settings
    }

    fn start(&self, settings: Settings, champions: &Path) -> Result<Evolution> {
        let entries = champions.read_dir().into_iter().flatten().flatten().filter(|_| self.breed);
        let mut saved: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|file| file.extension().is_some_and(|end| end == EXTENSION))
            .collect();
        saved.sort();
        let read = |file: &PathBuf| {
            Agent::from_bytes(&files::read(file, CHECKPOINT_LIMIT)?)
                .with_context(|| file.display().to_string())
        };
        let (run, taken) =
            Evolution::new(settings, saved.iter().map(read).collect::<Result<_>>()?)?;
        if self.breed {
            ensure!(
                taken > 0,
                "{} holds no champion with this history and these layers",
                champions.display()
            );
            note!("Breeding from {taken} of {} saved champions.", saved.len());
        }
        Ok(run)
    }

    pub fn run(&self, json: bool) -> Result<()> {
        let [state, chart] = evolution_files(&self.out, "evolution.resume")?;
        let champions = self.champions.clone().unwrap_or_else(|| self.out.join("champions"));
        let start = |settings| self.start(settings, &champions);
        let wanted = self.generations.into();
        let steps = Steps { file: state, settings: self.settings(), wanted, unit: "generations" };
        let run = steps.run(start, generation)?;
        chart.save(run.chart())?;
        ensure_finished(run.generations().len() as f64 / f64::from(self.generations))?;

        let (standings, agents): (Vec<Standing>, Vec<Agent>) =
            run.final_tournament().into_iter().unzip();
        let file_of = |agent: &Agent| champions.join(agent.hash()).with_extension(EXTENSION);
        let champion = agents.iter().find(|agent| !file_of(agent).exists());
        if let Some(agent) = champion {
            files::save(&file_of(agent), &agent.to_bytes())?;
        }
        let champion = champion.map(|agent| file_of(agent).display().to_string());
        report(
            json,
            &json!({ "generations": run.generations(), "final": standings, "champion": champion }),
            || {
                let row = |(place, one): (usize, &Standing)| {
                    format!("{place:7} {:7} {:9} {:+7}\n", one.agent, one.survived, one.score)
                };
                format!(
                    "The final tournament of {} agents:\n  place   agent  survived   score\n{}Champion: {}\nChart: {}",
                    standings.len(),
                    (1..=10).zip(&standings).map(row).collect::<String>(),
                    champion.as_deref().unwrap_or("all of them are saved already"),
                    chart.path().display(),
                )
            },
        )
    }
}
