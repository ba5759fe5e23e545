//! The kernel for the DSP instructions of a Cortex-M4, M7 or M33, which work on two 16-bit halves.
//!
//! Both inner loops keep eight sums in r4 to r11, which leaves a compiler too few registers, so
//! they are written out. Each walks a list of offsets that ends in [`END`]: adding that to an
//! address sets the carry, so no counter is needed.

use core::arch::{asm, naked_asm};
use core::mem::MaybeUninit;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::{Arithmetic, Dense, Job, Live, Rows};
use crate::net::HIDDEN_MAX;

const END: usize = usize::MAX;
/// The most rows that are taken away, or added, at once. A longer list is a fault of the caller.
const MOST_ROWS: usize = 40;
/// Pairs of inputs that go through a dense layer at a time.
const BATCH: usize = 48;

/// Sixteen 16-bit sums, or eight 32-bit ones.
type Tile = [u32; 8];

#[derive(Clone, Copy)]
struct Dsp;

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Dsp)
}

/// Adds sixteen weights from each row in the list at r2. Bytes 0 and 2 of a word go to one
/// register, and bytes 1 and 3 to the next.
macro_rules! add_listed_rows {
    () => {
        "   b 3f
        2:  ldrd r0, r1, [r12]
            sxtab16 r4, r4, r0
            sxtab16 r5, r5, r0, ror #8
            sxtab16 r6, r6, r1
            sxtab16 r7, r7, r1, ror #8
            ldrd r0, r1, [r12, #8]
            sxtab16 r8, r8, r0
            sxtab16 r9, r9, r0, ror #8
            sxtab16 r10, r10, r1
            sxtab16 r11, r11, r1, ror #8
        3:  ldr r0, [r2], #4
            adds r12, r3, r0
            bcc 2b"
    };
}

/// Turns neurons 0 1 and 2 3 into 0 2 and 1 3, or back.
macro_rules! interleave {
    ($($a:literal $b:literal),*) => {
        concat!($(
            "pkhbt r0, ", $a, ", ", $b, ", lsl #16\n",
            "pkhtb ", $b, ", ", $b, ", ", $a, ", asr #16\n",
            "mov ", $a, ", r0\n",
        )*)
    };
}

macro_rules! complement {
    () => {
        "mvn r4, r4; mvn r5, r5; mvn r6, r6; mvn r7, r7
         mvn r8, r8; mvn r9, r9; mvn r10, r10; mvn r11, r11"
    };
}

/// `sums` is `start`, less the rows of one list and plus those of the next. There is no
/// instruction to subtract bytes, but `!(!sum + weight)` is `sum - weight`.
///
/// # Safety
/// `offsets` holds two lists that each end in [`END`]. Each other offset from `column` leads to
/// sixteen bytes at a multiple of 4.
#[unsafe(naked)]
unsafe extern "C" fn sum_tile(
    start: &Tile,
    sums: &mut Tile,
    offsets: *const usize,
    column: *const i8,
) {
    naked_asm!(
        "push {{r4-r11, lr}}",
        "mov lr, r1",
        "ldm r0, {{r4-r11}}",
        interleave!("r4" "r5", "r6" "r7", "r8" "r9", "r10" "r11"),
        complement!(),
        add_listed_rows!(),
        complement!(),
        add_listed_rows!(),
        interleave!("r4" "r5", "r6" "r7", "r8" "r9", "r10" "r11"),
        "stm lr, {{r4-r11}}",
        "pop {{r4-r11, pc}}",
    )
}

/// Adds to eight sums the products of each listed pair of inputs and its weights.
///
/// # Safety
/// `inputs` lists an offset and two activations, up to an offset of [`END`]. Each other offset
/// from `column` leads to eight words.
#[unsafe(naked)]
unsafe extern "C" fn dot_tile(sums: &mut [i32; 8], inputs: *const [usize; 2], column: *const u32) {
    naked_asm!(
        "   push {{r0, r4-r11, lr}}
            ldm r0, {{r4-r11}}
            b 3f
        2:  ldrd r0, r3, [r12]
            smlad r4, r0, lr, r4
            smlad r5, r3, lr, r5
            ldrd r0, r3, [r12, #8]
            smlad r6, r0, lr, r6
            smlad r7, r3, lr, r7
            ldrd r0, r3, [r12, #16]
            smlad r8, r0, lr, r8
            smlad r9, r3, lr, r9
            ldrd r0, r3, [r12, #24]
            smlad r10, r0, lr, r10
            smlad r11, r3, lr, r11
        3:  ldrd r12, lr, [r1], #8
            adds r12, r12, r2
            bcc 2b
            ldr r0, [sp]
            stm r0, {{r4-r11}}
            pop {{r0, r4-r11, pc}}"
    )
}

/// Both halves, raised to zero.
#[inline(always)]
fn relu(pair: u32) -> u32 {
    let raised;
    // SAFETY: it reads and writes only these registers, and the saturation flag.
    unsafe {
        asm!("usat16 {}, #15, {}", lateout(reg) raised, in(reg) pair, options(pure, nomem, nostack))
    };
    raised
}

/// Hands `done` each tile of `start`, with each pair in `moved` swapped and `added` put on top.
#[inline(always)]
fn first_layer(
    rows: &Rows,
    start: &[i16],
    moved: &[[u16; 2]],
    added: &[u16],
    mut done: impl FnMut(usize, &Tile),
) {
    let mut offsets = heapless::Vec::<usize, { MOST_ROWS + 2 }>::new();
    offsets.extend(moved.iter().map(|&[out, _]| rows.start(out)).chain([END]));
    offsets.extend(moved.iter().map(|&[_, into]| rows.start(into)));
    offsets.extend(added.iter().map(|&row| rows.start(row)).chain([END]));
    let weights: &[u32] = cast_slice(rows.weights());
    let mut sums = Tile::default();
    for (tile, start) in cast_slice::<i16, Tile>(&start[..rows.width()]).iter().enumerate() {
        // SAFETY: both lists end in `END`. Every row starts at a multiple of its width, inside the
        // weights, which the cast has shown to be aligned; and the tile is inside a row.
        unsafe {
            sum_tile(start, &mut sums, offsets.as_ptr(), weights.as_ptr().add(4 * tile).cast())
        };
        done(tile, &sums);
    }
}

/// `inputs` gives the number of a pair, and its two activations.
///
/// # Safety
/// Every such number is below the layer's `pairs`.
#[inline(always)]
unsafe fn dense(
    layer: &Dense,
    mut inputs: impl ExactSizeIterator<Item = (usize, u32)>,
    sums: &mut [i32],
) {
    let width = layer.bias().len();
    let weights: &[u32] = cast_slice(layer.weights());
    let sums = &mut sums[..width];
    for (sums, bias) in sums.as_chunks_mut::<8>().0.iter_mut().zip(layer.bias().as_chunks().0) {
        *sums = *bias;
    }
    while inputs.len() > 0 {
        let mut batch = [MaybeUninit::uninit(); BATCH + 1];
        let mut length = 0;
        for (pair, activations) in inputs.by_ref().take(BATCH) {
            batch[length].write([4 * width * pair, activations as usize]);
            length += usize::from(activations != 0);
        }
        batch[length].write([END, 0]);
        for (tile, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            // SAFETY: the batch is written up to `END`, and every pair in it has `width` words.
            unsafe { dot_tile(sums, batch.as_ptr().cast(), weights.as_ptr().add(8 * tile)) };
        }
    }
    for tile in sums.as_chunks_mut::<8>().0 {
        tile.iter_mut().for_each(|sum| *sum >>= layer.shift());
    }
}

impl Arithmetic for Dsp {
    fn sum_rows(self, rows: &Rows, bias: &[i16], added: &[u16], sums: &mut [i16]) {
        let sums: &mut [Tile] = cast_slice_mut(&mut sums[..bias.len()]);
        first_layer(rows, bias, &[], added, |tile, sum| sums[tile] = *sum);
    }

    fn find_live<const WIDTH: usize>(
        self,
        rows: &Rows,
        kept: &[i16; WIDTH],
        moved: &[[u16; 2]],
        added: &[u16],
        live: &mut Live<WIDTH>,
    ) {
        let mut length = 0;
        first_layer(rows, kept, moved, added, |tile, sums| {
            let activations = &mut live.activations[length..][..8];
            let places = &mut live.places[length..][..8];
            let mut found = 0;
            for (pair, &sum) in sums.iter().enumerate() {
                let sum = relu(sum);
                if sum != 0 {
                    activations[found] = cast(sum);
                    places[found] = (8 * tile + pair) as u16;
                    found += 1;
                }
            }
            length += found;
        });
        live.length = length;
        live.pairs = live.pairs.max(rows.width() / 2);
    }

    fn dense_from_live<const WIDTH: usize>(
        self,
        layer: &Dense,
        live: &Live<WIDTH>,
        sums: &mut [i32],
    ) {
        let inputs = live.places[..live.length].iter().zip(&live.activations);
        let last = layer.pairs() - 1;
        // SAFETY: no number is above the last.
        unsafe {
            dense(layer, inputs.map(|(&place, &pair)| (last.min(place.into()), cast(pair))), sums)
        };
    }

    fn dense_from_sums(self, layer: &Dense, sums: &mut [i32], hidden: &mut [i16]) {
        let hidden: &mut [u32] = cast_slice_mut(&mut hidden[..2 * layer.pairs()]);
        for (pair, sums) in hidden.iter_mut().zip(sums.as_chunks::<2>().0) {
            let [low, high] = sums.map(|sum| sum.clamp(0, HIDDEN_MAX.into()) as u32);
            *pair = low | high << 16;
        }
        // SAFETY: `hidden` has one word for each pair.
        unsafe { dense(layer, hidden.iter().copied().enumerate(), sums) };
    }
}
