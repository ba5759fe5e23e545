//! Evolving one network of patterns by an evolution strategy.
//!
//! Each generation tries random changes to the weights, every one with both signs and against the
//! same luck, and moves the weights towards the sign that did better.

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::internal::draughts::PATTERN_INPUTS;

use super::Agent;
use super::tournament::spar;
use super::yardsticks::{Generation, chart};
use crate::checkpoint::{self, CheckpointError, Tensors, malformed};
use crate::driver::stepped::Stepped;
use crate::random::stream;

const KIND: &str = "draughts evolution strategy";
/// In a generation.
const CHANGES: u64 = 48;
/// Of games, for each sign of a change.
const PAIRS: u32 = 3;
const SPARRING_DEPTH: u8 = 2;
/// What a change adds to each weight, or takes away.
const SIZE: f32 = 0.02;
/// The step of a generation, as a multiple of the mean of its better changes.
const RATE: f32 = 3.0;

/// A run of the strategy.
#[derive(Serialize, Deserialize)]
pub struct EvolutionStrategy {
    seed: u64,
    weights: Vec<f32>,
    generations: Vec<Generation>,
}

impl EvolutionStrategy {
    /// Starts with every weight at zero.
    pub fn new(seed: u64) -> Self {
        Self { seed, weights: vec![0.0; PATTERN_INPUTS], generations: Vec::new() }
    }

    /// The network as it is now.
    pub fn champion(&self) -> Agent {
        Agent::of_patterns(self.weights.iter().copied())
    }

    /// A random change, with the sign that plays better; or none if neither does.
    fn better_change(&self, number: u64) -> Vec<f32> {
        let rng = &mut stream(self.seed, number);
        let change: Vec<f32> =
            self.weights.iter().map(|_| if rng.random() { SIZE } else { -SIZE }).collect();
        let [plus, minus] = [1.0, -1.0].map(|sign| {
            let weights = self.weights.iter().zip(&change).map(|(weight, by)| weight + sign * by);
            spar(&Agent::of_patterns(weights), SPARRING_DEPTH, PAIRS, &mut rng.clone())
        });
        change.into_iter().map(|by| by * (plus - minus).signum() as f32).collect()
    }

    /// Makes one step, and says how the network then does.
    pub fn generation(&mut self) -> Generation {
        let first = CHANGES * self.steps();
        let changes: Vec<_> = (first..first + CHANGES)
            .into_par_iter()
            .map(|number| self.better_change(number))
            .collect();
        for change in changes {
            self.weights
                .iter_mut()
                .zip(change)
                .for_each(|(weight, by)| *weight += RATE * by / CHANGES as f32);
        }
        let generation = Generation::of(&self.champion(), self.steps() as u32 + 1);
        self.generations.push(generation);
        generation
    }

    /// Every one so far.
    pub fn generations(&self) -> &[Generation] {
        &self.generations
    }

    /// Their strength, as SVG.
    pub fn chart(&self) -> String {
        chart(&self.generations, "A network of patterns against alpha-beta".into())
    }
}

impl Stepped for EvolutionStrategy {
    type Settings = u64;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        let (_, _, run): (_, _, Self) = checkpoint::read(state, KIND)?;
        let is_sound = run.weights.len() == PATTERN_INPUTS;
        is_sound.then_some(run).ok_or_else(|| malformed("it has another number of weights"))
    }

    fn state(&self) -> Vec<u8> {
        checkpoint::write(KIND, Vec::new(), &Tensors::default(), self)
    }

    fn has_settings(&self, seed: &u64) -> bool {
        self.seed == *seed
    }

    fn steps(&self) -> u64 {
        self.generations.len() as u64
    }
}
