//! TD(λ) with backpropagation.
//!
//! The network gives Black's chance. Its inputs do not say whose turn it is, so the side that is
//! about to place two stones is always shown to it as Black.

use faer::Mat;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::connect6::{Connect6, Method};
use sheshbesh_engine::internal::connect6::Census;
use sheshbesh_engine::strategy::{Board, Colour};
use sheshbesh_play::PlayerError;
use sheshbesh_play::connect6::{Evaluation, Original};
use sheshbesh_play::strategy::{Game, Limit, Player, Record};

use crate::checkpoint::{self, CheckpointError, Tensors, malformed};
use crate::net::{Layer, LayeredNet, sigmoid};
use crate::random::stream;

const KIND: &str = "connect6 td";
const HIDDEN: usize = 18;

/// Everything that decides what the network learns, but its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TdSettings {
    /// The learning rate.
    pub alpha: f32,
    /// How far back each surprise reaches.
    pub lambda: f32,
    /// Fixes the first weights and the openings.
    pub seed: u64,
}

impl Default for TdSettings {
    /// The original's best.
    fn default() -> Self {
        Self { alpha: 0.3, lambda: 0.7, seed: 1 }
    }
}

#[derive(Serialize, Deserialize)]
struct Notes {
    settings: TdSettings,
    games: u64,
}

/// The network in floats, and how far it has come.
#[derive(Clone, Debug, PartialEq)]
pub struct TdNetwork {
    net: LayeredNet,
    settings: TdSettings,
    games: u64,
}

impl TdNetwork {
    /// With random weights.
    pub fn new(settings: TdSettings) -> Self {
        let rng = &mut stream(settings.seed, u64::MAX);
        let layer = |(inputs, width): (usize, usize)| Layer {
            width,
            is_logistic: true,
            rows: (0..(inputs + 1) * width).map(|_| rng.random_range(-0.3..0.3)).collect(),
        };
        Self {
            net: LayeredNet([(Census::INPUTS, HIDDEN), (HIDDEN, 1)].map(layer).into()),
            settings,
            games: 0,
        }
    }

    /// The settings that it learns by.
    pub fn settings(&self) -> TdSettings {
        self.settings
    }

    /// The games that it has learned from.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The bytes of its `.sbw` file.
    pub fn quantize(&self) -> Vec<u8> {
        self.net.quantize(Connect6::GAME, Census::ENCODING)
    }

    /// The network, rounded, as the search takes it.
    pub fn evaluation(&self) -> Evaluation {
        Evaluation::by_network(&self.quantize()).expect("its shape is fixed")
    }

    /// Plays a game one turn deep from a random opening, against itself or, with the colours in
    /// turn, against `opponent`. Then it learns from that game.
    pub fn play(
        &mut self,
        mut opponent: Option<&mut dyn Player<Connect6>>,
    ) -> Result<(), PlayerError> {
        let rng = &mut stream(self.settings.seed, self.games);
        let mut game = Record::new(Connect6::default());
        let mut player = Original::new(self.evaluation(), Method::AlphaBeta, Limit::depth(1));
        let own = Colour::BOTH[self.games as usize % 2];
        opponent.iter_mut().try_for_each(|opponent| opponent.new_game())?;
        let opening = 1 + 2 * rng.random_range(1..=3);
        while game.outcome().is_none() {
            let chosen = match (
                game.now().random_move(rng).filter(|_| game.moves().len() < opening),
                &mut opponent,
            ) {
                (Some(random), _) => random,
                (_, Some(opponent)) if game.now().to_move() != own => {
                    opponent.choose(&game)?.chosen
                }
                _ => player.choose(&game)?.chosen,
            };
            game.push(chosen).map_err(|fault| PlayerError(fault.0))?;
        }
        self.learn(&game, opening);
        Ok(())
    }

    /// Goes through the turns after the opening, moving each estimate towards the next.
    fn learn(&mut self, game: &Record<Connect6>, opening: usize) {
        let TdSettings { alpha, lambda, .. } = self.settings;
        let mut census = Census::default();
        let mut traces = vec![0.0; self.net.weights().count()];
        let mut last = None;
        let turns = game.history().skip(opening).filter(|(board, _)| board.stones_left() == 2).map(
            |(board, _)| {
                census.take(board.lines());
                Some((board.to_move(), census.inputs(board.to_move()).collect::<Vec<_>>()))
            },
        );
        let result = game
            .outcome()
            .map_or(0.5, |outcome| f32::from(outcome.points_for(Colour::Black)) / 2.0);
        for turn in turns.chain([None]) {
            let now =
                turn.as_ref().map_or(result, |(mover, inputs)| self.chance(*mover, inputs, None));
            let surprise = last.map_or(0.0, |last| now - last);
            for (weight, trace) in self.net.weights_mut().zip(&mut traces) {
                *weight += alpha * surprise * *trace;
                *trace *= lambda;
            }
            last = turn.map(|(mover, inputs)| self.chance(mover, &inputs, Some(&mut traces)));
        }
        self.games += 1;
    }

    /// The real Black's chance. Its slope for each weight is added to any `slopes`.
    fn chance(&self, mover: Colour, inputs: &[usize], slopes: Option<&mut [f32]>) -> f32 {
        let [first, last] = &self.net.0[..] else { unreachable!("it has two layers") };
        let mut hidden = first.biases().to_vec();
        first.add(&mut hidden, inputs.iter().map(|&input| (input, 1.0)));
        let hidden: Vec<f32> = hidden.into_iter().map(sigmoid).chain([1.0]).collect();
        let sign = if mover == Colour::Black { 1.0 } else { -1.0 };
        let chance = sigmoid(
            sign * hidden
                .iter()
                .zip(&last.rows)
                .map(|(neuron, weight)| neuron * weight)
                .sum::<f32>(),
        );
        if let Some((of_first, of_last)) =
            slopes.map(|slopes| slopes.split_at_mut(first.rows.len()))
        {
            let slope = sign * chance * (1.0 - chance);
            of_last.iter_mut().zip(&hidden).for_each(|(sum, neuron)| *sum += slope * neuron);
            for (row, neuron) in inputs
                .iter()
                .chain([&Census::INPUTS])
                .flat_map(|row| (0..HIDDEN).map(move |neuron| (row, neuron)))
            {
                of_first[row * HIDDEN + neuron] +=
                    slope * last.rows[neuron] * hidden[neuron] * (1.0 - hidden[neuron]);
            }
        }
        chance
    }

    /// A checkpoint, from which it can also go on.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut tensors = Tensors::default();
        for (depth, layer) in self.net.0.iter().enumerate() {
            tensors.put(
                format!("main.{depth}"),
                &Mat::from_fn(layer.width, layer.inputs() + 1, |neuron, input| {
                    layer.rows[input * layer.width + neuron]
                }),
            );
        }
        checkpoint::write(
            KIND,
            vec![Census::ENCODING],
            &tensors,
            Notes { settings: self.settings, games: self.games },
        )
    }

    /// Reads its checkpoint.
    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        let (_, mut tensors, Notes { settings, games }) = checkpoint::read(bytes, KIND)?;
        let mut network = Self { games, ..Self::new(settings) };
        for (depth, layer) in network.net.0.iter_mut().enumerate() {
            let mut matrix = Mat::zeros(layer.width, layer.inputs() + 1);
            tensors.fill(&format!("main.{depth}"), &mut matrix)?;
            layer.rows =
                (0..matrix.ncols()).flat_map(|input| matrix.col_as_slice(input)).copied().collect();
        }
        let is_sound = network.net.weights().all(|weight| weight.abs() <= f32::from(i16::MAX));
        is_sound
            .then_some(network)
            .ok_or_else(|| malformed("it has weights that are huge or not numbers"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slopes_are_those_of_black_s_chance() {
        let network = TdNetwork::new(TdSettings::default());
        let inputs = [0, 5, 63];
        for mover in Colour::BOTH {
            let mut slopes = vec![0.0; 65 * 18 + 19];
            let chance = network.chance(mover, &inputs, Some(&mut slopes));
            for weight in [3, 5 * 18 + 7, 6 * 18, 64 * 18 + 1, 65 * 18 + 2, 65 * 18 + 18] {
                let mut moved = network.clone();
                *moved.net.weights_mut().nth(weight).unwrap() += 0.01;
                assert!(
                    ((moved.chance(mover, &inputs, None) - chance) / 0.01 - slopes[weight]).abs()
                        < 0.001
                );
            }
        }
    }
}
