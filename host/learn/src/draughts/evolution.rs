//! A run of generations, its hall of fame and its chart.

use faer::Mat;
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Agent;
use super::agent::LONGEST_HISTORY;
use super::tournament::{spar, swiss};
use super::yardsticks::{Generation, chart};
use crate::RecipeError;
use crate::checkpoint::{self, CheckpointError, Tensors, malformed};
use crate::random::stream;
use crate::recipe::require;

const KIND: &str = "draughts evolution";
/// The hall of fame keeps its latest members, so that a long run's memory does not grow.
const LARGEST_HALL: usize = 256;

/// Everything that decides how a population evolves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The size of the population.
    #[serde(rename = "agents")]
    pub population: usize,
    /// How many boards an agent sees, the present one included.
    pub history: usize,
    /// The neurons in each hidden layer.
    pub layers: Vec<usize>,
    /// Whether they are logistic, and not rectified.
    pub sigmoid: bool,
    /// The depths of alpha-beta players whose games count as well.
    pub sparring: Vec<u8>,
    /// Pairs of games that each agent plays against each of those, in each generation.
    pub sparring_pairs: u32,
    /// Fixes all that is random.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            population: 32,
            history: 2,
            layers: vec![32, 16],
            sigmoid: false,
            sparring: Vec::new(),
            sparring_pairs: 8,
            seed: 1,
        }
    }
}

impl Settings {
    fn check(&self) -> Result<(), RecipeError> {
        require([
            ((4..=1024).contains(&self.population), "a population has 4 to 1024 agents"),
            ((1..=LONGEST_HISTORY).contains(&self.history), "the history is of 1 to 32 boards"),
            (
                self.layers.len() <= 3 && self.layers.iter().all(|width| (1..=256).contains(width)),
                "there may be up to three hidden layers, of 1 to 256 neurons",
            ),
            (
                self.sparring.iter().all(|depth| (1..=8).contains(depth)),
                "a sparring partner's depth is 1 to 8",
            ),
        ])
    }

    fn random_agent(&self, number: u64) -> Agent {
        Agent::random(self.history, &self.layers, self.sigmoid, &mut stream(!self.seed, number))
    }
}

/// An agent's place in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// Agents are numbered as they are born.
    pub agent: u64,
    /// The generations that it has survived.
    pub survived: u32,
    /// Its points.
    pub score: i64,
}

#[derive(Serialize, Deserialize)]
struct Notes {
    settings: Settings,
    born: u64,
    generations: Vec<Generation>,
    population: Vec<Standing>,
    hall: Vec<Standing>,
}

type Member = (Standing, Agent);

/// A run in progress. It uses the threads of the current rayon pool.
pub struct Evolution {
    settings: Settings,
    born: u64,
    generations: Vec<Generation>,
    population: Vec<Member>,
    hall: Vec<Member>,
}

impl Evolution {
    /// Starts with those of the `champions` that have the settings' shape, and their children; or
    /// without any, with random agents. It returns how many champions it has taken.
    pub fn new(
        settings: Settings,
        mut champions: Vec<Agent>,
    ) -> Result<(Self, usize), RecipeError> {
        settings.check()?;
        champions.retain(|champion| champion.is_shaped_like(&settings.random_agent(0)));
        champions.truncate(settings.population);
        let taken = champions.len();
        if taken == 0 {
            champions.extend(
                (0..settings.population as u64).map(|number| settings.random_agent(number)),
            );
        }
        let mut run = Self {
            settings,
            born: 0,
            generations: Vec::new(),
            population: Vec::new(),
            hall: Vec::new(),
        };
        champions.into_iter().for_each(|agent| run.add(agent));
        run.breed();
        Ok((run, taken))
    }

    fn add(&mut self, agent: Agent) {
        self.born += 1;
        self.population.push((Standing { agent: self.born, survived: 0, score: 0 }, agent));
    }

    fn breed(&mut self) {
        let parents = self.population.len();
        while self.population.len() < self.settings.population {
            let rng = &mut stream(self.settings.seed, 2 * self.born);
            let first = rng.random_range(0..parents);
            let second = (first + rng.random_range(1..parents.max(2))) % parents;
            self.add(self.population[first].1.child_with(&self.population[second].1, rng));
        }
    }

    /// Plays a tournament, with any sparring, and sorts the members by their scores.
    fn rank(&self, mut members: Vec<Member>) -> Vec<Member> {
        let Settings { sparring, sparring_pairs, seed, .. } = &self.settings;
        let scores = swiss(&members.iter().map(|(_, agent)| agent).collect::<Vec<_>>());
        members.par_iter_mut().zip(scores).for_each(|((standing, agent), score)| {
            let rng = &mut stream(*seed, 2 * self.generations.len() as u64 + 1);
            standing.score = score
                + sparring
                    .iter()
                    .map(|&depth| spar(agent, depth, *sparring_pairs, rng))
                    .sum::<i64>();
        });
        members.sort_by_key(|(standing, _)| -standing.score);
        members
    }

    /// Plays one generation, and returns its standings, best first.
    pub fn generation(&mut self) -> Vec<Standing> {
        let population = std::mem::take(&mut self.population);
        self.population = self.rank(population);
        let standings = self.population.iter().map(|(standing, _)| *standing).collect();
        self.population.truncate(self.settings.population.div_ceil(4));
        for member in &mut self.population {
            member.0.survived += 1;
            match self.hall.iter_mut().find(|famous| famous.0.agent == member.0.agent) {
                Some(famous) => famous.0 = member.0,
                None if member.0.survived > 1 => self.hall.push(member.clone()),
                None => {}
            }
        }
        self.hall.drain(..self.hall.len().saturating_sub(LARGEST_HALL));
        let number = self.generations.len() as u32 + 1;
        self.generations.push(Generation::of(&self.population[0].1, number));
        self.breed();
        standings
    }

    /// The final tournament of the hall of fame, or of the population if that is empty; best first.
    pub fn final_tournament(&self) -> Vec<(Standing, Agent)> {
        self.rank(if self.hall.is_empty() { &self.population } else { &self.hall }.clone())
    }

    /// The settings being followed.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The generations so far.
    pub fn generations(&self) -> &[Generation] {
        &self.generations
    }

    /// Strength by generation, as SVG.
    pub fn chart(&self) -> String {
        let with = if self.settings.sparring.is_empty() { "" } else { ", with sparring partners" };
        chart(&self.generations, format!("The winner of each generation against alpha-beta{with}"))
    }

    /// All that is needed to go on, as safetensors with a row for each agent.
    pub fn state(&self) -> Vec<u8> {
        let members = self.population.iter().chain(&self.hall);
        let mut tensors = Tensors::default();
        let rows: Vec<Vec<f32>> = members.map(|(_, agent)| agent.0.weights().collect()).collect();
        tensors.put(
            "agents".into(),
            &Mat::from_fn(rows[0].len(), rows.len(), |weight, agent| rows[agent][weight]),
        );
        let [population, hall] = [&self.population, &self.hall]
            .map(|members| members.iter().map(|member| member.0).collect());
        let settings = self.settings.clone();
        let generations = self.generations.clone();
        checkpoint::write(
            KIND,
            Vec::new(),
            &tensors,
            Notes { settings, born: self.born, generations, population, hall },
        )
    }

    /// Takes up a run from its [`state`](Self::state), as if it had never stopped.
    pub fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        let (_, mut tensors, Notes { settings, born, generations, population, hall }) =
            checkpoint::read(state, KIND)?;
        settings.check().map_err(malformed)?;
        let blank = settings.random_agent(0);
        let shape = (blank.0.weights().count(), settings.population + hall.len());
        let rows = tensors
            .take("agents")
            .filter(|rows| rows.shape() == shape && population.len() == settings.population);
        let rows = rows.ok_or_else(|| malformed("its agents do not fit its settings"))?;
        let mut members =
            population.into_iter().chain(hall).enumerate().map(|(number, standing)| {
                let mut agent = blank.clone();
                agent
                    .0
                    .weights_mut()
                    .zip(rows.col_as_slice(number))
                    .for_each(|(weight, &stored)| *weight = stored);
                (standing, agent)
            });
        let population = members.by_ref().take(settings.population).collect();
        Ok(Self { settings, born, generations, population, hall: members.collect() })
    }
}
