//! One game of the engine against itself, turned into examples.

use faer::{MatMut, MatRef};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::internal::strategy::Inputs;
use sheshbesh_engine::strategy::{Colour, LOGIT, Score};
use sheshbesh_play::internal::strategy::play_at_random;
use sheshbesh_play::strategy::{Engine, Game};

use super::recipe::Stage;
use crate::net::{Lesson, Pace, sigmoid};

/// No target is nearer than this to a certain result, so that no weight grows without bound.
const DOUBT: f32 = 0.001;

/// An opening is even if its score is within this, which is 70% of the points.
const EVEN: Score = 7 * LOGIT / 8;
/// For an even opening.
const TRIES: u32 = 12;

/// A position, and the share of the points that its mover can expect.
pub(super) struct Example {
    inputs: Inputs,
    target: f32,
}

/// The inputs that are on.
pub(super) fn rows(inputs: Inputs) -> impl Iterator<Item = u16> {
    (0..).step_by(64).zip(inputs).flat_map(|(first, word)| {
        let rest = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rest.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros() as u16)
    })
}

impl Lesson for Example {
    fn rows(&self) -> impl Iterator<Item = u16> {
        rows(self.inputs)
    }

    fn measure(&self, logits: MatRef<f32>, mut slopes: MatMut<f32>, _: Pace) -> f64 {
        slopes[(0, 0)] = sigmoid(logits[(0, 0)]) - self.target;
        f64::from(slopes[(0, 0)]).powi(2)
    }
}

struct Turn {
    mover: Colour,
    /// None where a search would not ask the network.
    inputs: Option<Inputs>,
    /// White's share of the points, as the search saw it.
    searched: f32,
    /// Whether the move was random, so that what followed says nothing about the position.
    strayed: bool,
}

/// The first so many inputs of a board.
pub(super) fn first_inputs<G: Game>(board: &G, count: usize) -> Inputs {
    let mut inputs = board.inputs();
    inputs[count / 64..].fill(0);
    inputs
}

/// Some random moves. An `even` opening is one that the engine finds so, if a few tries give one.
fn opening<G: Game>(engine: &mut Engine<G>, even: f64, rng: &mut Xoshiro256PlusPlus) -> G {
    let tries = if even > 0.0 && rng.random_bool(even) { TRIES } else { 1 };
    let mut board = G::default();
    for tried in 1..=tries {
        board = G::training_start(rng);
        let moves = rng.random_range(1..=2 * G::OPENING_MOVES as u32);
        play_at_random(&mut board, moves as usize, rng);
        engine.forget();
        if tried < tries && engine.analyse(&board).is_some_and(|thought| thought.score.abs() < EVEN)
        {
            break;
        }
    }
    board
}

/// For a network of so many `inputs`.
pub(super) fn game<G: Game>(
    engine: &mut Engine<G>,
    stage: &Stage,
    inputs: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Example> {
    let mut board = opening(engine, stage.even, rng);
    let mut turns = Vec::new();
    let for_white = |colour, share: f32| if colour == Colour::White { share } else { 1.0 - share };
    while let Some(thought) = board.outcome().is_none().then(|| engine.analyse(&board)).flatten() {
        let mover = board.to_move();
        let strayed = rng.random_bool(stage.explore);
        let searched = for_white(mover, sigmoid(thought.score as f32 / LOGIT as f32));
        turns.push(Turn {
            mover,
            inputs: board.is_quiet().then(|| first_inputs(&board, inputs)),
            searched,
            strayed,
        });
        let stray = strayed.then(|| board.random_move(rng)).flatten();
        board.play(stray.unwrap_or(thought.best));
    }
    let mut later =
        board.outcome().map_or(0.5, |outcome| f32::from(outcome.points_for(Colour::White)) / 2.0);
    let example = |turn: &Turn| {
        let lambda = if turn.strayed { 0.0 } else { stage.lambda };
        // The discount makes a quick win worth more than a slow one, which shows the way to it.
        later = 0.5 + stage.discount * (turn.searched + lambda * (later - turn.searched) - 0.5);
        Some(Example {
            inputs: turn.inputs?,
            target: for_white(turn.mover, later).clamp(DOUBT, 1.0 - DOUBT),
        })
    };
    turns.iter().rev().filter_map(example).collect()
}
