//! A run of generations against the baseline.

use std::collections::BTreeMap;

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::gomoku::{Gomoku, Rule};

use super::arena::{Fitness, Fixture, fixtures};
use super::if_genes;
use super::rules::{Condition, Rules, Strategy};
use super::switch_genes::{self, Lesson, Library};
use crate::RecipeError;
use crate::chart::{Axis, Chart, Series};
use crate::checkpoint::{CheckpointError, malformed};
use crate::random::stream;
use crate::recipe::require;

const VERSION: u32 = 1;
/// The best that pass unchanged into the next generation, and the rivals that each parent has beaten.
const ELITE: usize = 2;
const RIVALS: usize = 3;
/// Games that measure each generation's winner. Nothing is bred from them.
const TEST_GAMES: usize = 100;

/// The two kinds of strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Kind {
    If,
    Switch,
}

/// Everything that decides how a population evolves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Of the strategies.
    pub kind: Kind,
    /// How many there are.
    pub population: usize,
    /// The chance that a child has two parents.
    pub crossover: f64,
    /// The chance that it is then changed, and again after each change.
    pub mutation: f64,
    /// How a game is scored.
    pub fitness: Fitness,
    /// Games that each plays in a generation, from openings that are new each time.
    pub games: usize,
    /// Of the board.
    pub size: u8,
    /// Fixes all that is random.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            kind: Kind::If,
            population: 60,
            crossover: 0.7,
            mutation: 0.6,
            fitness: Fitness::Moves,
            games: 40,
            size: 15,
            seed: 1,
        }
    }
}

/// How one generation did.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// The population's share of the points in its own games.
    pub mean: f64,
    /// Its winner's share in the test games.
    pub best: f64,
}

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    settings: Settings,
    generations: Vec<Generation>,
    /// As rule files.
    population: Vec<String>,
    library: Option<String>,
}

struct Tried {
    rules: Rules,
    fitness: i64,
    points: u32,
    visits: BTreeMap<Condition, u64>,
    lessons: Vec<Lesson>,
}

/// A run in progress. It uses the threads of the current rayon pool.
pub struct Evolution {
    settings: Settings,
    board: Gomoku,
    generations: Vec<Generation>,
    /// The last generation's best come first.
    population: Vec<Rules>,
    library: Library,
}

impl Evolution {
    /// Starts with random strategies.
    pub fn new(settings: Settings) -> Result<Self, RecipeError> {
        let board = Gomoku::new(settings.size, Rule::Freestyle);
        require([
            (board.is_some(), "the board's size is 9 to 20"),
            ((4..=10_000).contains(&settings.population), "a population has 4 to 10000 strategies"),
            ((2..=10_000).contains(&settings.games), "each plays 2 to 10000 games"),
            ((0.0..=1.0).contains(&settings.crossover), "the rate of crossover is from 0 to 1"),
            ((0.0..=1.0).contains(&settings.mutation), "the rate of mutation is from 0 to 1"),
        ])?;
        let rng = &mut stream(settings.seed, u64::MAX);
        let random = |_| match settings.kind {
            Kind::If => Rules::Trees(if_genes::random(rng)),
            Kind::Switch => Rules::Switch(switch_genes::random(rng)),
        };
        let population = (0..settings.population).map(random).collect();
        Ok(Self {
            settings,
            board: board.unwrap_or_default(),
            generations: Vec::new(),
            population,
            library: Library::default(),
        })
    }

    fn try_out(&self, rules: &Rules, games: &[Fixture]) -> Tried {
        let mut tried = Tried {
            rules: rules.clone(),
            fitness: 0,
            points: 0,
            visits: BTreeMap::new(),
            lessons: Vec::new(),
        };
        for (number, fixture) in games.iter().enumerate() {
            // A few games show well enough which subtrees are visited.
            let game = fixture.play(&tried.rules, &mut |condition| {
                if number < 4 {
                    *tried.visits.entry(condition).or_default() += 1
                }
            });
            tried.fitness += game.fitness(self.settings.fitness);
            tried.points += u32::from(game.points);
            if let Rules::Switch(cases) = &mut tried.rules {
                tried.lessons.push(switch_genes::learn(cases, &game));
            }
        }
        tried
    }

    fn score(rules: &Rules, games: &[Fixture]) -> f64 {
        games
            .par_iter()
            .map(|fixture| u32::from(fixture.play(rules, &mut |_| ()).points))
            .sum::<u32>() as f64
            / (2 * games.len()) as f64
    }

    /// Plays one generation, and breeds the next.
    pub fn generation(&mut self) -> Generation {
        let Settings { seed, games, crossover, mutation, .. } = self.settings;
        let number = self.generations.len() as u64;
        let games = fixtures(&self.board, games, stream(seed, 2 * number));
        let mut tried: Vec<_> =
            self.population.par_iter().map(|rules| self.try_out(rules, &games)).collect();
        tried.sort_by_key(|tried| -tried.fitness);
        let mean = tried.iter().map(|tried| f64::from(tried.points)).sum::<f64>()
            / (2 * games.len() * tried.len()) as f64;
        let generation = Generation {
            mean,
            best: Self::score(
                &tried[0].rules,
                &fixtures(&self.board, TEST_GAMES, stream(0, u64::MAX - 2)),
            ),
        };
        self.generations.push(generation);

        self.library.take_in(tried.iter().map(|tried| &tried.lessons[..]));
        let mut visits = BTreeMap::new();
        tried[..tried.len() / 2]
            .iter()
            .flat_map(|tried| &tried.visits)
            .for_each(|(&condition, count)| *visits.entry(condition).or_default() += count);
        let conditions = if_genes::library(visits);
        let rng = &mut stream(seed, 2 * number + 1);
        for (place, child) in self.population.iter_mut().enumerate() {
            let mut parents = [(); 2].map(|()| {
                (0..=RIVALS).map(|_| rng.random_range(0..tried.len())).min().unwrap_or(0)
            });
            parents.sort_unstable();
            *child = match parents.map(|parent| &tried[parent].rules) {
                _ if place < ELITE => tried[place].rules.clone(),
                [parent, _] if !rng.random_bool(crossover) => parent.clone(),
                [Rules::Trees(one), Rules::Trees(other)] => {
                    Rules::Trees(if_genes::cross(one, other, &conditions, rng))
                }
                [Rules::Switch(one), Rules::Switch(other)] => {
                    Rules::Switch(switch_genes::cross(one, other, rng))
                }
                [parent, _] => parent.clone(),
            };
            let changes =
                (0..8).take_while(|_| place >= ELITE && rng.random_bool(mutation)).count();
            for _ in 0..changes {
                match child {
                    Rules::Trees(trees) => if_genes::mutate(trees, rng),
                    Rules::Switch(cases) => switch_genes::mutate(cases, &self.library, rng),
                }
            }
        }
        generation
    }

    /// The strategy that does best in ten times a generation's games, on new openings.
    pub fn champion(&self) -> Strategy {
        let games = fixtures(
            &self.board,
            10 * self.settings.games,
            stream(self.settings.seed, u64::MAX - 3),
        );
        let scored = self.population.iter().map(|rules| (Self::score(rules, &games), rules));
        Strategy(
            scored
                .max_by(|one, other| one.0.total_cmp(&other.0))
                .map_or(&self.population[0], |best| best.1)
                .clone(),
        )
    }

    /// The settings being followed.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The empty board that it plays on.
    pub fn board(&self) -> &Gomoku {
        &self.board
    }

    /// The generations so far.
    pub fn generations(&self) -> &[Generation] {
        &self.generations
    }

    /// Strength by generation, as SVG.
    pub fn chart(&self) -> String {
        let line = |name: &str, share: fn(&Generation) -> f64| Series {
            name: name.into(),
            points: (1..)
                .zip(&self.generations)
                .map(|(number, one)| [f64::from(number), 100.0 * share(one), 0.0])
                .collect(),
        };
        let chart = Chart {
            title: format!(
                "{} trees against the fixed baseline",
                format!("{:?}", self.settings.kind).to_uppercase()
            ),
            method: format!(
                "each generation's winner plays {TEST_GAMES} games from openings that nothing is bred on"
            ),
        };
        let lines =
            [line("the winner", |one| one.best), line("the whole population", |one| one.mean)];
        chart.lines(&Axis::linear("generation"), &Axis::percent("points"), &lines)
    }

    /// All that is needed to go on, as JSON.
    pub fn state(&self) -> Vec<u8> {
        let text = |rules: &Rules| Strategy(rules.clone()).to_string();
        let library =
            (!self.library.0.is_empty()).then(|| text(&Rules::Switch(self.library.0.clone())));
        let generations = self.generations.clone();
        let population = self.population.iter().map(text).collect();
        serde_json::to_vec(&State {
            version: VERSION,
            settings: self.settings,
            generations,
            population,
            library,
        })
        .expect("it is plain data")
    }

    /// Takes up a run from its [`state`](Self::state), as if it had never stopped.
    pub fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        let State { version, settings, generations, population, library } =
            serde_json::from_slice(state).map_err(malformed)?;
        let read = |text: &String| text.parse().map(|Strategy(rules)| rules).map_err(malformed);
        let library = match library.as_ref().map(read).transpose()? {
            _ if version > VERSION => return Err(CheckpointError::Newer(version)),
            _ if population.len() != settings.population => {
                return Err(malformed("its population does not fit its settings"));
            }
            Some(Rules::Switch(cases)) => Library(cases),
            _ => Library::default(),
        };
        Ok(Self {
            generations,
            population: population.iter().map(read).collect::<Result<_, _>>()?,
            library,
            ..Self::new(settings).map_err(malformed)?
        })
    }
}

/// Draws, for each setting, a line for each of its values: the mean of several runs' winners.
pub fn comparison_chart(settings: &[(String, Vec<Series>)], seeds: u64) -> String {
    let chart = Chart {
        title: "Which settings beat the baseline soonest".into(),
        method: format!(
            "each generation's winner in {TEST_GAMES} test games; the mean of {seeds} seeds, and a band of one standard error"
        ),
    };
    chart.panels(&Axis::linear("generation"), &Axis::percent("points"), settings)
}
