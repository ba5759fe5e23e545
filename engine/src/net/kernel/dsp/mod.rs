//! The kernel for the DSP instructions of a Cortex-M4, M7 or M33, which work on two 16-bit halves.

mod assembly;

use core::mem::MaybeUninit;

use bytemuck::{cast, cast_slice, cast_slice_mut};

pub(crate) use super::plain::alone::{ABREAST, Scratch};
use super::{Arithmetic, Dense, Job, Layers, Outputs, Rows, Workspace};
use crate::net::{HIDDEN_MAX, MAX_DENSE_WIDTH};
use assembly::{END, FirstLayer, Input, Tile, change_tile, dot_tile, find_live};

/// The most rows that are taken away and added at once. A longer list is a fault of the caller.
const MOST_ROWS: usize = 40;

/// The `dsp` feature promises the instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level;

impl Level {
    pub(super) fn available() -> impl Iterator<Item = Self> {
        core::iter::once(Self)
    }

    pub(super) fn name(self) -> &'static str {
        "dsp"
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }
}

/// Room for the offsets of the rows to take away, and then for those of the rows to add.
type Offsets = MaybeUninit<[usize; MOST_ROWS + 2]>;

/// Writes both lists, each with its [`END`].
#[inline(always)]
fn list_rows(rows: &Rows, moved: &[[u16; 2]], added: &[u16], room: &mut Offsets) -> *const usize {
    assert!(2 * moved.len() + added.len() <= MOST_ROWS);
    let first = room.as_mut_ptr().cast::<usize>();
    // SAFETY: there is room for every row and both ends.
    unsafe {
        let mut out = first;
        let mut into = first.add(moved.len() + 1);
        for &[old, new] in moved {
            out.write(rows.start(old));
            into.write(rows.start(new));
            out = out.add(1);
            into = into.add(1);
        }
        for &row in added {
            into.write(rows.start(row));
            into = into.add(1);
        }
        out.write(END);
        into.write(END);
    }
    first
}

/// Takes the rows of one list away from the kept sums, and adds those of the next.
///
/// # Safety
/// Each list ends in [`END`], and holds the starts of rows.
unsafe fn change_all(rows: &Rows, offsets: *const usize, kept: &mut [i16]) {
    let weights: &[u32] = cast_slice(rows.weights());
    let tiles: &mut [Tile] = cast_slice_mut(&mut kept[..rows.width()]);
    for (tile, sums) in tiles.iter_mut().enumerate() {
        // SAFETY: every row starts at a multiple of its width, inside the weights, which the cast
        // has shown to be aligned; and the tile is inside a row.
        unsafe { change_tile(sums, offsets, weights.as_ptr().add(4 * tile)) };
    }
}

/// Room for an [`Input`] for each pair of neurons in any layer.
#[repr(C)]
union Pairs<const WIDTH: usize> {
    first: [usize; WIDTH],
    hidden: [usize; MAX_DENSE_WIDTH],
}

#[repr(C)]
struct Inputs<const WIDTH: usize>(Pairs<WIDTH>, Input);

/// Writes the unshifted sums of the first `neurons` of a layer.
///
/// # Safety
/// `inputs` lists pairs of this layer and ends in [`END`]. There is room for the sums, and the layer
/// has that many neurons.
#[inline(always)]
unsafe fn dense(layer: &Dense, inputs: *const Input, neurons: usize, sums: *mut i32) {
    let weights = layer.weights().as_ptr().cast::<u32>();
    for first in (0..neurons / 8).map(|tile| 8 * tile) {
        // SAFETY: by the caller's promise. `Dense::new` has checked that the weights are aligned.
        unsafe {
            let biases = &*layer.bias().as_ptr().add(first).cast();
            dot_tile(biases, inputs, weights.add(first), sums.add(first).cast());
        }
    }
}

impl Arithmetic for Level {
    #[inline(never)]
    fn keep(self, rows: &Rows, bias: &[i16], added: &[u16], kept: &mut [i16]) {
        for (sums, &[a, b, c, d]) in kept.as_chunks_mut::<4>().0.iter_mut().zip(bias.as_chunks().0)
        {
            *sums = cast(!cast::<_, u64>([a, c, b, d]));
        }
        let mut room = Offsets::uninit();
        // SAFETY: `list_rows` makes such lists.
        unsafe { change_all(rows, list_rows(rows, &[], added, &mut room), kept) };
    }

    fn change<const SIGN: i16>(self, rows: &Rows, row: u16, kept: &mut [i16]) {
        let start = rows.start(row);
        let offsets = if SIGN < 0 { [start, END, END] } else { [END, start, END] };
        // SAFETY: one list has the row, and the other is empty.
        unsafe { change_all(rows, offsets.as_ptr(), kept) };
    }

    #[inline(never)]
    fn forward<const WIDTH: usize>(
        self,
        Layers { rows, dense: layers }: Layers,
        workspace: &mut Workspace<WIDTH>,
        moved: &[[u16; 2]],
        added: &[u16],
    ) -> Outputs {
        let mut offsets = Offsets::uninit();
        let mut inputs = MaybeUninit::<Inputs<WIDTH>>::uninit();
        let mut sums = MaybeUninit::<[i32; MAX_DENSE_WIDTH]>::uninit();
        let inputs = inputs.as_mut_ptr().cast::<Input>();
        let sums = sums.as_mut_ptr().cast::<i32>();
        let step = |layer: &Dense| size_of_val(layer.bias());
        let kept = workspace.kept[..rows.width()].as_ptr_range();
        let mut layer = &layers[0];
        assert!(rows.width() == 2 * layer.pairs());
        // SAFETY: a workspace is aligned, and `Rows::new` has checked that the weights are, and that
        // there is a tile. Each list has a pair at most for each two neurons, and its end. No layer
        // is wider than `sums`, and each takes as many inputs as the one below has neurons.
        unsafe {
            let mut end = find_live(&FirstLayer {
                kept: kept.start.cast(),
                kept_end: kept.end.cast(),
                offsets: list_rows(rows, moved, added, &mut offsets),
                weights: rows.weights().as_ptr().cast(),
                offset: 0,
                step: step(layer),
                list: inputs,
            });
            for above in &layers[1..] {
                let width = layer.bias().len();
                assert!(width == 2 * above.pairs());
                end.write([END, 0]);
                dense(layer, inputs, width, sums);
                end = inputs;
                let shift = layer.shift();
                let clip = |sum: i32| (sum >> shift).clamp(0, HIDDEN_MAX.into()) as usize;
                let mut offset = 0;
                let step = step(above);
                for &[low, high] in core::slice::from_raw_parts(sums.cast::<[i32; 2]>(), width / 2)
                {
                    let pair = clip(low) | clip(high) << 16;
                    if pair != 0 {
                        end.write([offset, pair]);
                        end = end.add(1);
                    }
                    offset += step;
                }
                layer = above;
            }
            end.write([END, 0]);
            dense(layer, inputs, 8, sums);
            // Written out, since a loop costs three times as much when a compiler is saving flash.
            let output = |neuron| sums.add(neuron).read() >> layer.shift();
            [output(0), output(1), output(2), output(3), output(4), output(5), output(6), output(7)]
        }
    }
}
