//! Making a network wider and deeper without changing what it computes (Net2Net: Chen and others,
//! 2016).

use faer::Mat;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::internal::strategy::Encoding;

use super::FloatNet;

impl FloatNet {
    /// Whether [`grow`](Self::grow) can reach these hidden layers: none may be narrower than it is,
    /// and each new one needs two neurons for every output.
    pub(crate) fn can_grow_to(&self, widths: &[usize], outputs: usize) -> bool {
        let now = self.widths();
        let least = now.iter().copied().chain(std::iter::repeat(2 * outputs));
        widths.len() >= now.len() && widths.iter().zip(least).all(|(&width, least)| width >= least)
    }

    /// Goes over to an encoding whose first inputs are the present ones. The others have no effect yet.
    pub(crate) fn see_more(&mut self, encoding: Encoding) {
        let first = &mut self.layers[0];
        let biases = first.col(self.encoding.inputs).to_owned();
        first.col_mut(self.encoding.inputs).fill(0.0);
        first.resize_with(first.nrows(), encoding.inputs + 1, |_, _| 0.0);
        first.col_mut(encoding.inputs).copy_from(biases);
        self.encoding = encoding;
    }

    /// Grows to these hidden layers and outputs. New outputs start at zero.
    pub(crate) fn grow(&mut self, widths: &[usize], outputs: usize, rng: &mut Xoshiro256PlusPlus) {
        let last = self.layers.last_mut().expect("a network has layers");
        last.resize_with(outputs, last.ncols(), |_, _| 0.0);
        for (depth, &width) in widths.iter().enumerate() {
            if depth + 1 == self.layers.len() {
                self.deepen(width, rng);
            } else {
                self.widen(depth, width, rng);
            }
        }
    }

    /// Splits the neurons that matter most in two. The twins share each outgoing weight unequally,
    /// so that they go on to learn different things.
    fn widen(&mut self, depth: usize, width: usize, rng: &mut Xoshiro256PlusPlus) {
        let [.., layer, next] = &mut self.layers[..depth + 2] else { unreachable!() };
        let old = layer.nrows();
        let weight = |neuron: usize| layer.row(neuron).norm_l2() * next.col(neuron).norm_l2();
        let mut originals: Vec<usize> = (0..old).collect();
        originals.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
        let original = |neuron: usize| if neuron < old { neuron } else { originals[neuron % old] };
        *layer =
            Mat::from_fn(width, layer.ncols(), |neuron, input| layer[(original(neuron), input)]);

        let biases = next.col(old).to_owned();
        next.resize_with(next.nrows(), width + 1, |_, _| 0.0);
        next.col_mut(width).copy_from(biases);
        for twin in old..width {
            for neuron in 0..next.nrows() {
                let share = next[(neuron, original(twin))] * rng.random_range(-0.5..1.5);
                next[(neuron, twin)] = share;
                next[(neuron, original(twin))] -= share;
            }
        }
    }

    /// Puts a layer before the outputs. Two of its neurons carry each output, one its part above
    /// zero and one its part below; the others are random, and have no effect yet. They carry half
    /// of it, since a neuron is clipped at 16 and a pruner's output counts up to 32.
    fn deepen(&mut self, width: usize, rng: &mut Xoshiro256PlusPlus) {
        let old = self.layers.pop().expect("a network has layers");
        let outputs = old.nrows();
        let sign = |neuron: usize| if neuron.is_multiple_of(2) { 1.0 } else { -1.0 };
        let reach = (3.0 / old.ncols() as f32).sqrt();
        self.layers.push(Mat::from_fn(width, old.ncols(), |neuron, input| match neuron / 2 {
            output if output < outputs => sign(neuron) * old[(output, input)] / 2.0,
            _ => rng.random_range(-reach..reach),
        }));
        let carried = |output, neuron| neuron < width && neuron / 2 == output;
        self.layers.push(Mat::from_fn(outputs, width + 1, |output, neuron| {
            if carried(output, neuron) { 2.0 * sign(neuron) } else { 0.0 }
        }));
    }
}
