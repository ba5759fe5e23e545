//! The kernel that defines what the others must compute.

use heapless::Vec;

use super::{Arithmetic, Dense, FIRST_LANES, Job, Layers, Outputs, Rows, Workspace};
use crate::net::{HIDDEN_MAX, MAX_DENSE_WIDTH};

#[derive(Clone, Copy)]
struct Plain;

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Plain)
}

#[inline(always)]
fn add(sums: &mut [i16], weights: &[i8], sign: i16) {
    for (sum, &weight) in sums.iter_mut().zip(weights) {
        *sum = sum.wrapping_add(sign * i16::from(weight));
    }
}

/// A dense layer whose inputs are being added.
struct Sums<'a> {
    layer: &'a Dense<'a>,
    sums: Vec<i32, MAX_DENSE_WIDTH>,
}

impl<'a> Sums<'a> {
    fn start(&mut self, layer: &'a Dense<'a>) {
        self.layer = layer;
        self.sums.clear();
        // No layer is wider.
        _ = self.sums.extend_from_slice(layer.bias());
    }

    #[inline(always)]
    fn add_pair(&mut self, pair: usize, inputs: [i16; 2]) {
        if inputs == [0; 2] {
            return;
        }
        let weights = &self.layer.weights()[pair * self.sums.len()..];
        for (sum, weights) in self.sums.iter_mut().zip(weights) {
            let product = |side: usize| i32::from(inputs[side]) * i32::from(weights[side]);
            *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
        }
    }

    #[inline(always)]
    fn shifted(&self, neuron: usize) -> i32 {
        self.sums[neuron] >> self.layer.shift()
    }
}

impl Arithmetic for Plain {
    fn keep(self, rows: &Rows, bias: &[i16], added: &[u16], kept: &mut [i16]) {
        let sums = &mut kept[..bias.len()];
        sums.copy_from_slice(bias);
        added.iter().for_each(|&row| add(sums, &rows.weights()[rows.start(row)..], 1));
    }

    #[inline(never)]
    fn forward<const WIDTH: usize>(
        self,
        Layers { rows, dense }: Layers,
        workspace: &mut Workspace<WIDTH>,
        moved: &[[u16; 2]],
        added: &[u16],
    ) -> Outputs {
        let mut above = Sums { layer: &dense[0], sums: Vec::new() };
        above.start(&dense[0]);
        let (chunks, _) = workspace.kept[..rows.width()].as_chunks::<FIRST_LANES>();
        for (chunk, &kept) in chunks.iter().enumerate() {
            let first = chunk * FIRST_LANES;
            let part = |row: u16| &rows.weights()[rows.start(row) + first..][..FIRST_LANES];
            let mut sums = kept;
            for &[out, into] in moved {
                add(&mut sums, part(out), -1);
                add(&mut sums, part(into), 1);
            }
            added.iter().for_each(|&row| add(&mut sums, part(row), 1));
            for (pair, &[low, high]) in (first / 2..).zip(sums.as_chunks().0) {
                above.add_pair(pair, [low.max(0), high.max(0)]);
            }
        }
        for layer in &dense[1..] {
            let clipped = |neuron| above.shifted(neuron).clamp(0, HIDDEN_MAX.into()) as i16;
            let hidden: Vec<i16, MAX_DENSE_WIDTH> = (0..2 * layer.pairs()).map(clipped).collect();
            above.start(layer);
            for (pair, &inputs) in hidden.as_chunks().0.iter().enumerate() {
                above.add_pair(pair, inputs);
            }
        }
        core::array::from_fn(|neuron| above.shifted(neuron))
    }
}

/// For a processor that has no kernel of its own.
#[allow(dead_code, reason = "most have one")]
pub(super) mod alone {
    use super::Job;

    /// A chip gains nothing from passes side by side, and has little stack.
    pub(crate) const ABREAST: usize = 1;

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Level {}

    impl Level {
        pub(crate) fn available() -> impl Iterator<Item = Self> {
            core::iter::empty()
        }

        pub(crate) fn name(self) -> &'static str {
            match self {}
        }

        pub(crate) fn run<J: Job>(self, _: J) -> J::Output {
            match self {}
        }
    }

    /// A chip's passes work on the stack, where all of its networks share the room.
    #[derive(Clone)]
    pub(crate) struct Scratch<const WIDTH: usize>;

    impl<const WIDTH: usize> Scratch<WIDTH> {
        pub(crate) const EMPTY: Self = Self;

        pub(crate) fn forget(&mut self) {}
    }
}
