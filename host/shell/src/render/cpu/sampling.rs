//! Reading the grain and the shade maps, for four pixels at a time.

use std::sync::LazyLock;

use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

use crate::scene::{GRAIN_SIZE, Grain, SHADE_SIZE, ShadeMap};

/// The fractional bits of a coordinate on a map.
const FRACTION: u32 = 7;
/// The steps into which they divide a texel.
pub(super) const STEPS: f32 = (1 << FRACTION) as f32;

/// The furthest that a place on a shade map may be from the centre of its first texel.
pub(super) const SHADE_EDGE: f32 = SHADE_SIZE as f32 - 1.01;

/// Each texel of a grain with those to its right and below it, so that one load brings all four.
pub(super) type Corners = [u32; GRAIN_SIZE * GRAIN_SIZE];

pub(super) fn corners_of(grain: Grain) -> &'static Corners {
    static ALL: LazyLock<[Vec<u32>; 2]> = LazyLock::new(|| Grain::ALL.map(gather));
    ALL[grain as usize].as_slice().try_into().expect("there is one for each texel")
}

fn gather(grain: Grain) -> Vec<u32> {
    let texels = grain.texels();
    let at = |x: usize, y: usize| texels[y % GRAIN_SIZE * GRAIN_SIZE + x % GRAIN_SIZE];
    let corners = |x, y| [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
    let places = (0..texels.len()).map(|texel| corners(texel % GRAIN_SIZE, texel / GRAIN_SIZE));
    places.map(u32::from_le_bytes).collect()
}

/// The brightness of a grain, from 0 to 1. It repeats.
#[inline(always)]
pub(super) fn grain(map: &Corners, x: u32x4, y: u32x4) -> f32x4 {
    let [a, b, c, d] = texels::<GRAIN_SIZE>(x, y);
    blend(u32x4::from_array([map[a], map[b], map[c], map[d]]), x, y)
}

/// The light that is left on a shade map, from 0 to 1, unless that is all of it. A shadow fades out
/// so gently that one unshaded texel speaks for its neighbours.
#[inline(always)]
pub(super) fn shadow(map: &ShadeMap, x: u32x4, y: u32x4) -> Option<f32x4> {
    let [a, b, c, d] = texels::<SHADE_SIZE>(x, y);
    if map[a] & map[b] & map[c] & map[d] == u8::MAX {
        return None;
    }
    let corners = |first: usize| match map[first..].first_chunk::<{ SHADE_SIZE + 2 }>() {
        Some(&[a, b, .., c, d]) => u32::from_le_bytes([a, b, c, d]),
        None => u32::MAX,
    };
    Some(blend(u32x4::from_array([corners(a), corners(b), corners(c), corners(d)]), x, y))
}

/// The texels above and to the left of four places, on a map that is `SIZE` square.
#[inline(always)]
fn texels<const SIZE: usize>(x: u32x4, y: u32x4) -> [usize; 4] {
    let whole = |at: u32x4| (at >> FRACTION) & (SIZE as u32 - 1);
    let [a, b, c, d] = (whole(y) << SIZE.ilog2() | whole(x)).to_array();
    let inside = |index: u32| index as usize % (SIZE * SIZE);
    [inside(a), inside(b), inside(c), inside(d)]
}

/// Bilinear filtering between four texels, one in each byte of `corners`.
#[inline(always)]
fn blend(corners: u32x4, x: u32x4, y: u32x4) -> f32x4 {
    let share = |at: u32x4| float(at & ((1 << FRACTION) - 1)) * STEPS.recip();
    let between = |from: f32x4, to: f32x4, at| from + (to - from) * share(at);
    let upper = between(byte(corners, 0), byte(corners, 1), x);
    let lower = between(byte(corners, 2), byte(corners, 3), x);
    between(upper, lower, y) * 255f32.recip()
}

/// One byte of each word, counted from the lowest.
#[inline(always)]
pub(super) fn byte(words: u32x4, index: u32) -> f32x4 {
    float((words >> (8 * index)) & 0xff)
}

#[inline(always)]
fn float(small: u32x4) -> f32x4 {
    f32x4::from_i32x4(cast::<_, i32x4>(small))
}

/// Each lane, rounded.
#[inline(always)]
pub(super) fn whole(lanes: f32x4) -> u32x4 {
    cast(lanes.fast_round_int())
}
