//! The 200-20-1 network in floats, and backpropagation one board at a time.

use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::{Candidate, Chances, Evaluator, Networks, Position};
use sheshbesh_engine::internal::backgammon::classic::{ENCODING, INPUTS, Inputs, board};
use sheshbesh_engine::internal::format::{BLOCK, DenseHeader, NetworkHeader};
use sheshbesh_engine::net::{Game, Role};
use sheshbesh_play::backgammon::{BoxedEvaluator, Brain};

use crate::quantize::{bits_for, with_header, write_blocks, write_rounded};

const HIDDEN: usize = 20;
pub(super) const WEIGHTS: usize = INPUTS * HIDDEN + HIDDEN;
/// The largest weight that 16 bits can hold.
pub(super) const LARGEST_WEIGHT: f32 = i16::MAX as f32;

/// Laid out as the text file is: each input's outgoing weights, then each hidden neuron's.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub(super) struct Network {
    rows: [[f32; HIDDEN]; INPUTS],
    output: [f32; HIDDEN],
}

impl Network {
    pub(super) fn random(rng: &mut Xoshiro256PlusPlus) -> Self {
        let mut weight =
            |next_layer: usize| rng.random_range(-0.5..0.5) / (next_layer as f32).sqrt();
        let rows = [[(); HIDDEN]; INPUTS].map(|row| row.map(|()| weight(HIDDEN)));
        Self { rows, output: [(); HIDDEN].map(|()| weight(1)) }
    }

    pub(super) fn weights(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn forward(&self, inputs: &[u8]) -> ([f32; HIDDEN], f32) {
        let mut hidden = [0.0; HIDDEN];
        for &input in inputs {
            let row = &self.rows[usize::from(input)];
            hidden.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
        }
        hidden.iter_mut().for_each(|sum| *sum = activate(*sum));
        // Four running sums, which a processor adds side by side.
        let mut sums = [0.0; 4];
        for (neurons, weights) in
            hidden.as_chunks::<4>().0.iter().zip(self.output.as_chunks::<4>().0)
        {
            (0..4).for_each(|lane| sums[lane] += neurons[lane] * weights[lane]);
        }
        (hidden, activate((sums[0] + sums[2]) + (sums[1] + sums[3])))
    }

    /// One step down half the squared error, which is returned without the half.
    pub(super) fn learn(&mut self, inputs: &[u8], target: f32, rate: f32) -> f32 {
        let (hidden, output) = self.forward(inputs);
        let step = rate * (target - output) * slope(output);
        let mut changes = [0.0; HIDDEN];
        for ((change, weight), neuron) in changes.iter_mut().zip(&mut self.output).zip(hidden) {
            *change = step * (*weight * slope(neuron));
            *weight += step * neuron;
        }
        for &input in inputs {
            let row = &mut self.rows[usize::from(input)];
            row.iter_mut().zip(changes).for_each(|(weight, change)| *weight += change);
        }
        (target - output).powi(2)
    }

    fn write_rounded(&self, file: &mut Vec<u8>, role: Role) {
        let bits = bits_for(self.weights());
        let mut header = NetworkHeader {
            role: role as u16,
            encoding: ENCODING,
            inputs: INPUTS as u16,
            active: 26,
            width: HIDDEN as u16,
            layers: 1,
            ..NetworkHeader::zeroed()
        };
        header.dense[0] = DenseHeader { width: 1, shift: bits };
        write_blocks(file, &[header]);
        write_rounded(file, self.rows.as_flattened(), bits);
        write_rounded(file, &self.output, bits);
    }
}

/// 1 / (1 + e^(-2x)), to six digits. The library's `exp` would take most of the training time, and
/// differs between systems.
#[inline(always)]
fn activate(sum: f32) -> f32 {
    /// Adding this rounds to a whole number, which lands in the low bits with an exponent's bias.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    let power = (sum * (-2.0 * std::f32::consts::LOG2_E)).clamp(-30.0, 30.0);
    let whole = power + ROUNDER;
    let rest = (power - (whole - ROUNDER)) * std::f32::consts::LN_2;
    let square = rest * rest;
    let series = (1.0 + rest)
        + square * ((0.5 + rest * (1.0 / 6.0)) + square * (1.0 / 24.0 + rest * (1.0 / 120.0)));
    1.0 / (1.0 + series * f32::from_bits(whole.to_bits() << 23))
}

/// The slope of [`activate`] where it gives `activation`.
#[inline(always)]
fn slope(activation: f32) -> f32 {
    2.0 * activation * (1.0 - activation)
}

/// The networks for contact and for the race, in floats.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassicBrain(pub(super) Box<[Network; 2]>);

impl ClassicBrain {
    /// The bytes of its `.sbw` file.
    pub fn quantize(&self) -> Vec<u8> {
        let mut file = vec![0; BLOCK];
        self.0[0].write_rounded(&mut file, Role::Contact);
        self.0[1].write_rounded(&mut file, Role::Race);
        with_header(file, Game::Backgammon, 2)
    }
}

impl Brain for ClassicBrain {
    fn networks(&self) -> Networks<BoxedEvaluator<'_>> {
        Networks { main: Box::new(Judge(self)), pruner: None }
    }
}

struct Judge<'b>(&'b ClassicBrain);

impl Evaluator for Judge<'_> {
    fn prepare(&mut self, _: &Position) {}

    fn after(&mut self, candidate: &Candidate) -> Chances {
        let result = candidate.result();
        let (_, win) =
            self.0.0[usize::from(result.is_race())].forward(Inputs::of(&board(result)).on());
        let chances = Chances { win: Probability::from_num(win), ..Chances::default() };
        chances.turned().within_rules(result).turned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::stream;

    #[test]
    fn the_activation_is_the_logistic_function_of_twice_the_sum() {
        for sum in (-3000..3000).map(|step| step as f32 / 97.0) {
            let real = 1.0 / (1.0 + (-2.0 * f64::from(sum)).exp());
            assert!((f64::from(activate(sum)) - real).abs() < 1e-6, "at {sum}");
        }
    }

    #[test]
    fn a_step_is_the_rate_times_the_slope_of_half_the_squared_error() {
        let start = Network::random(&mut stream(1, 1));
        let inputs = [3, 77, 199];
        let mut learned = start;
        learned.learn(&inputs, 0.9, 0.2);
        for weight in [3 * HIDDEN, 77 * HIDDEN + 5, 78 * HIDDEN, INPUTS * HIDDEN + 19] {
            let error = |change: f32| {
                let mut moved = [start];
                bytemuck::cast_slice_mut::<_, f32>(&mut moved)[weight] += change;
                (moved[0].forward(&inputs).1 - 0.9).powi(2) / 2.0
            };
            let slope = (error(0.01) - error(-0.01)) / 0.02;
            let step = learned.weights()[weight] - start.weights()[weight];
            assert!((step + 0.2 * slope).abs() < 2e-5, "weight {weight}: {step} for {slope}");
        }
    }
}
