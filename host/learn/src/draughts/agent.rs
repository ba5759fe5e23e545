//! One evolved network, and the original's file for it.
//!
//! The file is little-endian 32-bit floats: the inputs, the outputs and the number of layers; each
//! layer's inputs, activation (0 logistic, 1 rectified) and outputs; and then each layer's weights,
//! output by output, followed by its biases.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::draughts::{Draughts, Move, Position};
use sheshbesh_engine::internal::draughts::{
    CHAMPION_ENCODING, PATTERN_ENCODING, PATTERN_INPUTS, board_values, input_of, patterns,
};
use sheshbesh_engine::internal::{MAX_DENSE_LAYERS, MAX_DENSE_WIDTH};
use sheshbesh_engine::net::Game;
use sheshbesh_play::PlayerError;
use sheshbesh_play::draughts::recent_positions;
use sheshbesh_play::strategy::{Choice, Player, Record, unsearched};

use crate::net::{Layer, LayeredNet};

pub(super) const LONGEST_HISTORY: usize = 32;
/// The chance that a weight comes from the second parent, the chance that it then changes, and the
/// most that it changes by.
const CROSSOVER: f64 = 0.25;
const MUTATION: f64 = 0.25;
const MUTATION_SIZE: f32 = 0.25;

/// Why a file is not an evolved network.
#[derive(Debug, thiserror::Error)]
#[error("it is not an evolved draughts network: {0}")]
pub struct AgentError(&'static str);

/// A network that scores each legal move, given the last few boards, or the patterns of the board
/// after it. The number of its inputs tells which.
#[derive(Clone, Debug, PartialEq)]
pub struct Agent(pub(super) LayeredNet);

impl Agent {
    /// The output is always logistic, which keeps the order of its sums.
    pub(super) fn random(
        history: usize,
        hidden: &[usize],
        is_logistic: bool,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let sizes = [&[50 + 50 * history], hidden, &[1]].concat();
        let layer = |(depth, sizes): (usize, &[usize])| Layer {
            width: sizes[1],
            is_logistic: is_logistic || depth == hidden.len(),
            rows: (0..(sizes[0] + 1) * sizes[1]).map(|_| rng.random_range(-1.0..=1.0)).collect(),
        };
        Self(LayeredNet(sizes.windows(2).enumerate().map(layer).collect()))
    }

    /// One weight for each pattern.
    pub(super) fn of_patterns(weights: impl Iterator<Item = f32>) -> Self {
        let rows = weights.chain([0.0]).collect();
        Self(LayeredNet(vec![Layer { width: 1, is_logistic: true, rows }]))
    }

    fn sees_patterns(&self) -> bool {
        self.0.0[0].inputs() == PATTERN_INPUTS
    }

    pub(super) fn child_with(&self, other: &Self, rng: &mut Xoshiro256PlusPlus) -> Self {
        let mut child = self.clone();
        for (weight, second) in child.0.weights_mut().zip(other.0.weights()) {
            if rng.random_bool(CROSSOVER) {
                *weight = second;
            }
            if rng.random_bool(MUTATION) {
                *weight += rng.random_range(-MUTATION_SIZE..=MUTATION_SIZE);
            }
        }
        child
    }

    /// Whether the two can have children.
    pub fn is_shaped_like(&self, other: &Self) -> bool {
        let shape = |agent: &Self| {
            agent
                .0
                .0
                .iter()
                .map(|layer| (layer.rows.len(), layer.width, layer.is_logistic))
                .collect::<Vec<_>>()
        };
        shape(self) == shape(other)
    }

    /// The move with the highest score, given a game's positions with the present one last.
    pub(super) fn best_move(&self, positions: &[Position]) -> Option<Move> {
        let now = positions.last()?;
        let first = &self.0.0[0];
        let viewer = now.to_move();
        let mut shared = first.biases().to_vec();
        let boards = if self.sees_patterns() { 0..0 } else { 50..first.inputs() };
        for (start, position) in boards.step_by(50).zip(positions.iter().rev()) {
            first.add(
                &mut shared,
                board_values(position, viewer).map(|(input, value)| (start + input, value.into())),
            );
        }
        let mut best = None;
        let mut sums = Vec::new();
        let mut spare = Vec::new();
        now.for_each_result(|legal, next| {
            let [from, to] = [legal.from(), legal.to()].map(|square| input_of(square, viewer));
            sums.clone_from(&shared);
            match self.sees_patterns() {
                true => first.add(&mut sums, patterns(&next, viewer).map(|input| (input, 1.0))),
                false => first.add(&mut sums, [(from, -1.0), (to, 1.0)]),
            }
            let score = self.0.finish(&mut sums, &mut spare);
            if best.is_none_or(|(highest, _)| score > highest) {
                best = Some((score, legal));
            }
        });
        best.map(|(_, legal)| legal)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let layers = &self.0.0;
        let shapes = layers
            .iter()
            .flat_map(|layer| [layer.inputs(), usize::from(!layer.is_logistic), layer.width]);
        let header =
            [layers[0].inputs(), 1, layers.len()].into_iter().chain(shapes).map(|size| size as f32);
        let weights = layers
            .iter()
            .flat_map(|layer| file_order(layer.inputs(), layer.width).map(|at| layer.rows[at]));
        header.chain(weights).flat_map(f32::to_le_bytes).collect()
    }

    /// Reads its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, AgentError> {
        let ensure = |holds: bool, why| holds.then_some(()).ok_or(AgentError(why));
        let mut numbers = bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
        let mut size = || {
            let size =
                numbers.next().filter(|size| size.fract() == 0.0 && (0.0..1e6).contains(size));
            size.map(|size| size as usize)
                .ok_or(AgentError("it does not start with the sizes of layers"))
        };
        let mut below = size()?;
        let outputs = size()?;
        let count = size()?;
        ensure(
            below == PATTERN_INPUTS
                || below % 50 == 0 && (2..=LONGEST_HISTORY + 1).contains(&(below / 50)),
            "it needs 50 inputs for the move, and 50 for each of 1 to 32 boards",
        )?;
        ensure((1..=MAX_DENSE_LAYERS).contains(&count), "it needs 1 to 4 layers")?;
        let mut layers = Vec::new();
        for _ in 0..count {
            let inputs = size()?;
            let activation = size()?;
            let width = size()?;
            ensure(
                inputs == below && activation < 2,
                "its layers do not fit together, or have an unknown activation",
            )?;
            ensure((1..=MAX_DENSE_WIDTH).contains(&width), "a layer needs 1 to 256 neurons")?;
            layers.push(Layer {
                width,
                is_logistic: activation == 0,
                rows: vec![0.0; (inputs + 1) * width],
            });
            below = width;
        }
        ensure(outputs == 1 && below == 1, "it needs one output")?;
        for layer in &mut layers {
            for at in file_order(layer.inputs(), layer.width) {
                layer.rows[at] = numbers.next().ok_or(AgentError("it is cut short"))?;
                ensure(
                    layer.rows[at].abs() <= f32::from(i16::MAX),
                    "a weight is huge, or not a number",
                )?;
            }
        }
        ensure(
            numbers.next().is_none() && bytes.len().is_multiple_of(4),
            "it has stray bytes after its end",
        )?;
        Ok(Self(LayeredNet(layers)))
    }

    /// The name that a champion is saved under: the start of the SHA-256 of its file.
    pub fn hash(&self) -> String {
        use sha2::Digest;
        sha2::Sha256::digest(self.to_bytes())[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    /// The bytes of its `.sbw` file.
    pub fn quantize(&self) -> Vec<u8> {
        let encoding = if self.sees_patterns() { PATTERN_ENCODING } else { CHAMPION_ENCODING };
        self.0.quantize(Game::Draughts, encoding)
    }
}

/// Where each of a layer's numbers in the file lies among its rows.
fn file_order(inputs: usize, width: usize) -> impl Iterator<Item = usize> {
    let weights =
        (0..width).flat_map(move |output| (0..inputs).map(move |input| input * width + output));
    weights.chain(inputs * width..(inputs + 1) * width)
}

impl Player<Draughts> for Agent {
    fn choose(&mut self, game: &Record<Draughts>) -> Result<Choice<Move>, PlayerError> {
        unsearched(self.best_move(&recent_positions(game)))
    }
}
