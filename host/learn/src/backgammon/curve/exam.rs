//! An exam of checker plays, and the answers that a network has given in the course of a run.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::backgammon::{Candidate, Dice, Evaluator, Position};
use sheshbesh_play::backgammon::{BoxedEvaluator, Brain};

use crate::Progress;

/// The exam takes one decision in this many, so that it spans many games.
const STRIDE: usize = 5;

/// The questions, and every sitting so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Exam {
    /// A Position ID and dice each.
    questions: Vec<(String, String)>,
    pub(super) sittings: Vec<Sitting>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sitting {
    /// The share of the run that was done.
    done: f64,
    pub(super) games: u64,
    pub(super) cpu_seconds: f64,
    /// For each question, the place of the chosen play in [`plays`].
    pub(super) answers: Vec<u16>,
}

/// The plays in an order that no change to the generator can disturb.
pub(super) fn plays(position: &Position, dice: Dice) -> Vec<Candidate> {
    let mut plays = Vec::new();
    position.for_each_play(dice, |candidate| plays.push(*candidate));
    plays.sort_by_cached_key(|candidate| candidate.result().key());
    plays
}

/// The unforced decisions of endless games that `brain` plays against itself.
pub(crate) fn decisions(brain: &dyn Brain) -> impl Iterator<Item = (Position, Dice)> {
    let mut player = brain.networks().main;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut position = Position::START;
    let turns = std::iter::repeat_with(move || {
        let before = position;
        let dice = Dice::roll(&mut rng);
        let after = *player.best_play(&before, dice).0.result();
        position = if after.ending().is_some() { Position::START } else { after };
        (before, dice)
    });
    turns.filter(|(position, dice)| plays(position, *dice).len() > 1)
}

impl Exam {
    /// An exam of so many unforced decisions from the games of `setter`.
    pub(crate) fn new(setter: &dyn Brain, count: usize) -> Self {
        let questions = decisions(setter).step_by(STRIDE).take(count);
        let questions = questions.map(|(position, dice)| (position.to_string(), dice.to_string()));
        Self { questions: questions.collect(), sittings: Vec::new() }
    }

    pub(super) fn questions(&self) -> Vec<(Position, Dice)> {
        let read = |(position, dice): &(String, String)| {
            Some((position.parse().ok()?, dice.parse().ok()?))
        };
        self.questions.iter().filter_map(read).collect()
    }

    /// Whether a sitting is due: often at first, when most changes, and about 50 times in all.
    pub(crate) fn is_due(&self, done: f64) -> bool {
        let last = self.sittings.last().map_or(0.0, |sitting| sitting.done);
        done >= (last + (0.2 * last).clamp(0.002, 0.035)).min(1.0) && done > last
    }

    /// Has `brain` sit the exam, and keeps its answers.
    pub(crate) fn sit(&mut self, brain: &dyn Brain, done: f64, progress: Progress) {
        self.sittings.push(Sitting { done, ..Sitting::of(brain, &self.questions(), progress) });
    }

    /// The run has been made longer by this factor.
    pub(crate) fn stretch(&mut self, factor: f64) {
        self.sittings.iter_mut().for_each(|sitting| sitting.done /= factor);
    }
}

impl Sitting {
    pub(super) fn of(
        brain: &dyn Brain,
        questions: &[(Position, Dice)],
        progress: Progress,
    ) -> Self {
        let answer = |network: &mut BoxedEvaluator, (position, dice): &(Position, Dice)| {
            let (chosen, _) = network.best_play(position, *dice);
            plays(position, *dice).iter().position(|play| *play == chosen).unwrap_or(0) as u16
        };
        let answers = questions.par_iter().map_init(|| brain.networks().main, answer).collect();
        Self { done: 1.0, games: progress.games, cpu_seconds: progress.cpu_seconds, answers }
    }
}
