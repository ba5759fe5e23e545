//! One network: its layers, the proof that their sums fit, and a pass through them.

use heapless::Vec;

use super::format::{Blocks, NetworkHeader};
use super::kernel::{Dense, FIRST_LANES, LANES, Layers, Live, Rows};
use super::{ABREAST, Arithmetic, Difference, WeightsError};

/// The most neurons in a first layer.
pub const MAX_WIDTH: usize = 2048;
/// The most neurons in a dense layer.
pub const MAX_DENSE_WIDTH: usize = 256;
/// The most dense layers, that of the outputs included.
pub const MAX_DENSE_LAYERS: usize = 4;
/// Fractional bits in the activation of a hidden dense neuron.
pub const HIDDEN_BITS: u32 = 9;
/// The activation at which a hidden dense neuron is clipped: just under 16.
pub const HIDDEN_MAX: i16 = 8191;
/// Fractional bits in an output, before the sigmoid.
pub const LOGIT_BITS: u32 = 12;

/// The size of a network.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Which of the game's sets of inputs it reads.
    pub encoding: u16,
    /// The most inputs that may be on at once.
    pub active: usize,
    /// The number of inputs, then the neurons in each layer.
    pub sizes: Vec<usize, { MAX_DENSE_LAYERS + 2 }>,
}

impl Shape {
    pub(super) fn read(header: &NetworkHeader) -> Result<Self, WeightsError> {
        let inputs = usize::from(header.inputs);
        let width = usize::from(header.width);
        let layers = header.dense.get(..usize::from(header.layers)).unwrap_or_default();
        let ensure = |holds: bool, why| holds.then_some(()).ok_or(WeightsError::Malformed(why));
        ensure(!layers.is_empty(), "a network needs one to four dense layers")?;
        ensure(
            inputs > 0 && (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(FIRST_LANES),
            "a first layer needs inputs, and a multiple of 32 neurons up to 2048",
        )?;
        let mut sizes = Vec::from_array([inputs, width]);
        for layer in layers {
            let width = usize::from(layer.width);
            ensure((1..=MAX_DENSE_WIDTH).contains(&width), "a dense layer needs 1 to 256 neurons")?;
            ensure(layer.shift < 32, "a shift is wider than the sums")?;
            _ = sizes.push(width);
        }
        Ok(Self { encoding: header.encoding, active: header.active.into(), sizes })
    }

    /// Checks the shape against what a game will feed it, read from it and run it in.
    pub(crate) fn expect(
        &self,
        inputs: usize,
        active: usize,
        outputs: usize,
        room: usize,
    ) -> Result<(), WeightsError> {
        if self.sizes[0] != inputs || self.active < active || self.sizes.last() != Some(&outputs) {
            Err(WeightsError::Malformed("its inputs or outputs do not fit its encoding"))
        } else if self.sizes[1] > room {
            Err(WeightsError::TooWide { width: self.sizes[1], room })
        } else {
            Ok(())
        }
    }
}

/// A checked network inside a [`WeightFile`](super::WeightFile).
#[derive(Clone, Debug)]
pub struct Network<'w> {
    shape: Shape,
    bias: &'w [i16],
    rows: Rows<'w>,
    dense: Vec<Dense<'w>, MAX_DENSE_LAYERS>,
}

/// The memory for running a network whose first layer has up to `WIDTH` neurons.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Workspace<const WIDTH: usize> {
    /// The first layer's sums for the position that others are compared with.
    kept: [i16; WIDTH],
    sums: [i32; MAX_DENSE_WIDTH],
    hidden: [i16; MAX_DENSE_WIDTH],
    live: Live<WIDTH>,
}

impl<const WIDTH: usize> Workspace<WIDTH> {
    /// All zeros, so that making one takes neither flash nor a copy.
    pub const EMPTY: Self = Self {
        kept: [0; WIDTH],
        sums: [0; MAX_DENSE_WIDTH],
        hidden: [0; MAX_DENSE_WIDTH],
        live: Live::EMPTY,
    };

    /// Forgets the network that it has served, whose layers may have been wider than the next one's.
    pub(crate) fn forget(&mut self) {
        self.live.forget();
    }
}

impl<'w> Network<'w> {
    pub(super) fn read(
        header: &NetworkHeader,
        blocks: &mut Blocks<'w>,
    ) -> Result<Self, WeightsError> {
        let shape = Shape::read(header)?;
        let inputs = shape.sizes[0];
        let width = shape.sizes[1];
        let bias = blocks.take(width)?;
        let rows = Rows::new(blocks.take(inputs * width)?, width);
        let mut network = Self { shape, bias, rows, dense: Vec::new() };
        let mut below = width;
        for (width, layer) in network.shape.sizes[2..].iter().zip(&header.dense) {
            let padded = width.next_multiple_of(LANES);
            let bias = blocks.take(padded)?;
            let weights = blocks.take(below / 2 * padded)?;
            // There is room for as many layers as a header can name.
            _ = network.dense.push(Dense::new(bias, weights, layer.shift.into()));
            below = padded;
        }
        network.check_sums()?;
        Ok(network)
    }

    /// The network's size.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The lowest and highest sums of a first-layer neuron: its extreme row, added every time.
    fn first_range(&self, neuron: usize) -> (i64, i64) {
        let column = self.rows.weights().iter().skip(neuron).step_by(self.bias.len());
        let (low, high) = column.fold((0, 0), |(low, high), &w| (w.min(low), w.max(high)));
        let sum = |w: i8| i64::from(self.bias[neuron]) + self.shape.active as i64 * i64::from(w);
        (sum(low), sum(high))
    }

    /// Refuses a network unless every sum fits its type, whichever inputs are on.
    fn check_sums(&self) -> Result<(), WeightsError> {
        let mut highest = [0; MAX_WIDTH];
        for (neuron, highest) in highest[..self.bias.len()].iter_mut().enumerate() {
            let (low, high) = self.first_range(neuron);
            let fits = i16::try_from(low).and(i16::try_from(high));
            *highest = fits.map_err(|_| WeightsError::Overflow { layer: 1, neuron })?.max(0);
        }
        for (layer, dense) in (2..).zip(&self.dense) {
            for (neuron, &bias) in dense.bias().iter().enumerate() {
                let mut low = i64::from(bias);
                let mut high = i64::from(bias);
                let column = dense.weights().iter().skip(neuron).step_by(dense.bias().len());
                for (&weight, &input) in column.flatten().zip(&highest) {
                    let extreme = i64::from(weight) * i64::from(input);
                    low += extreme.min(0);
                    high += extreme.max(0);
                }
                let fits = i32::try_from(low).and(i32::try_from(high));
                fits.map_err(|_| WeightsError::Overflow { layer, neuron })?;
            }
            highest.fill(HIDDEN_MAX);
        }
        Ok(())
    }

    /// Sums the first layer over `rows`, and keeps the result for [`forward`](Self::forward).
    #[inline(always)]
    pub(crate) fn keep<const WIDTH: usize>(
        &self,
        arithmetic: impl Arithmetic,
        workspace: &mut Workspace<WIDTH>,
        rows: &[u16],
    ) {
        arithmetic.sum_rows(&self.rows, self.bias, rows, &mut workspace.kept);
    }

    /// Adds a row to the kept sums, or with a `SIGN` of -1 takes it away.
    #[inline(always)]
    pub(crate) fn change<const WIDTH: usize, const SIGN: i16>(
        &self,
        workspace: &mut Workspace<WIDTH>,
        row: usize,
    ) {
        let weights = &self.rows.weights()[row * self.bias.len()..][..self.bias.len()];
        let tiles = workspace.kept.as_chunks_mut::<FIRST_LANES>().0.iter_mut();
        for (sums, &weights) in tiles.zip(weights.as_chunks::<FIRST_LANES>().0) {
            for lane in 0..FIRST_LANES {
                sums[lane] = sums[lane].wrapping_add(SIGN * i16::from(weights[lane]));
            }
        }
    }

    /// Writes what [`forward`](Self::forward) gives for each of up to [`ABREAST`] differences.
    #[inline(always)]
    pub(crate) fn forward_all<const WIDTH: usize>(
        &self,
        arithmetic: impl Arithmetic,
        workspace: &mut Workspace<WIDTH>,
        differences: &[impl Difference],
        outputs: &mut [[i32; 8]; ABREAST],
    ) {
        let Workspace { kept, sums, live, .. } = workspace;
        let layers = Layers { rows: &self.rows, dense: &self.dense };
        if !arithmetic.side_by_side(layers, kept, differences, live, sums, outputs) {
            for (difference, outputs) in differences.iter().zip(outputs) {
                let (moved, added) = difference.rows();
                *outputs = *self.forward(arithmetic, workspace, moved, added);
            }
        }
    }

    /// The first outputs for the kept rows, with each pair in `moved` swapped and `added` put on top.
    // A PC needs it inlined into each set of instructions, and a chip has room for one copy.
    #[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), inline(always))]
    #[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), inline(never))]
    pub(crate) fn forward<'a, const WIDTH: usize>(
        &self,
        arithmetic: impl Arithmetic,
        workspace: &'a mut Workspace<WIDTH>,
        moved: &[[u16; 2]],
        added: &[u16],
    ) -> &'a [i32; 8] {
        let Workspace { kept, sums, hidden, live } = workspace;
        arithmetic.find_live(&self.rows, kept, moved, added, live);
        arithmetic.dense_from_live(&self.dense[0], live, sums);
        for layer in &self.dense[1..] {
            arithmetic.dense_from_sums(layer, sums, hidden);
        }
        &sums.as_chunks().0[0]
    }
}
