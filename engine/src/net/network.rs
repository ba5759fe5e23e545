//! One network: its layers, and a pass through them.

use heapless::Vec;

use super::format::{Blocks, NetworkHeader};
use super::kernel::{Dense, FIRST_LANES, LANES, Layers, Outputs, Rows};
use super::overflow::check_sums;
use super::{ABREAST, Arithmetic, Difference, WeightsError, Workspace};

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

impl<'w> Network<'w> {
    #[inline(never)]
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
        check_sums(network.layers(), bias, network.shape.active)?;
        Ok(network)
    }

    /// The network's size.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline(always)]
    fn layers(&self) -> Layers<'_> {
        Layers { rows: &self.rows, dense: &self.dense }
    }

    /// Sums the first layer over `rows`, and keeps the result for [`forward`](Self::forward).
    #[inline(always)]
    pub(crate) fn keep<const WIDTH: usize>(
        &self,
        arithmetic: impl Arithmetic,
        workspace: &mut Workspace<WIDTH>,
        rows: &[u16],
    ) {
        arithmetic.keep(&self.rows, self.bias, rows, &mut workspace.kept);
    }

    /// Adds a row to the kept sums, or with a `SIGN` of -1 takes it away.
    #[inline(always)]
    pub(crate) fn change<const WIDTH: usize, const SIGN: i16>(
        &self,
        arithmetic: impl Arithmetic,
        workspace: &mut Workspace<WIDTH>,
        row: usize,
    ) {
        arithmetic.change::<SIGN>(&self.rows, row as u16, &mut workspace.kept);
    }

    /// Writes what [`forward`](Self::forward) gives for each of up to [`ABREAST`] differences.
    #[inline(always)]
    pub(crate) fn forward_all<const WIDTH: usize>(
        &self,
        arithmetic: impl Arithmetic,
        workspace: &mut Workspace<WIDTH>,
        differences: &[impl Difference],
        outputs: &mut [Outputs; ABREAST],
    ) {
        if !arithmetic.side_by_side(self.layers(), workspace, differences, outputs) {
            for (difference, outputs) in differences.iter().zip(outputs) {
                let (moved, added) = difference.rows();
                *outputs = self.forward(arithmetic, workspace, moved, added);
            }
        }
    }

    /// The first outputs for the kept rows, with each pair in `moved` swapped and `added` put on top.
    #[inline(always)]
    pub(crate) fn forward<const WIDTH: usize>(
        &self,
        arithmetic: impl Arithmetic,
        workspace: &mut Workspace<WIDTH>,
        moved: &[[u16; 2]],
        added: &[u16],
    ) -> Outputs {
        arithmetic.forward(self.layers(), workspace, moved, added)
    }
}
