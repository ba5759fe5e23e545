//! The colour of a triangle at a pixel.

use glam::{Vec2, Vec4};

use super::projected::Projected;
use super::triangle::Triangle;
use crate::scene::{Draw, GRAIN_SIZE, Receives, SHADE_SIZE, ShadeMap, ShadeMaps};

/// A draw with the maps that darken it. The shadows of what is in the air come later.
pub(super) struct Surface<'a> {
    pub(super) triangles: &'a [Triangle],
    projected: &'a Projected,
    grain: Option<&'a [u8; GRAIN_SIZE * GRAIN_SIZE]>,
    resting: Option<&'a ShadeMap>,
}

/// What varies across a triangle.
#[derive(Clone, Copy)]
pub(super) struct Point {
    /// From 0 to 255, and multiplied by the opacity, which is the fourth lane.
    pub(super) colour: Vec4,
    /// Of the grain and then the shade maps, in 256ths of a texel from the centre of the first.
    pub(super) texels: Vec4,
}

/// A place on the shade maps: the index of a texel, and then 7 bits each for how far down and right.
#[derive(Clone, Copy, Default)]
pub(super) struct Texel(u32);

impl Texel {
    /// From 256ths of a texel.
    #[inline(always)]
    fn at(x: u32, y: u32) -> Self {
        let [column, row] = [x, y].map(|at| (at >> 8) % SHADE_SIZE as u32);
        Self((row * SHADE_SIZE as u32 + column) << 14 | (y & 254) << 6 | (x & 254) >> 1)
    }
}

impl<'a> Surface<'a> {
    pub(super) fn new(draw: &Draw, projected: &'a Projected, shade: &'a ShadeMaps) -> Self {
        Self {
            triangles: &projected.triangles,
            projected,
            grain: draw.material.grain.map(|grain| grain.texels()),
            resting: shade.resting().filter(|_| draw.material.receives == Receives::All),
        }
    }

    pub(super) fn has_grain(&self) -> bool {
        self.grain.is_some()
    }

    #[inline(always)]
    pub(super) fn point(&self, triangle: usize, pixel: Vec2) -> Point {
        let triangle = &self.triangles[triangle];
        let [a, b, c] = triangle.vertices.map(|index| &self.projected.vertices[usize::from(index)]);
        // The centre of a pixel may lie outside a triangle that one of its samples is in.
        let weights = triangle.weights_at(pixel).max(Vec4::splat(1e-12));
        let weights = weights / (weights.x + weights.y + weights.z);
        let colour = a.colour * weights.x + b.colour * weights.y + c.colour * weights.z;
        let texels = a.texels * weights.x + b.texels * weights.y + c.texels * weights.z;
        Point { colour: colour * 255.0, texels: (texels - 0.5) * 256.0 }
    }

    #[inline(always)]
    pub(super) fn shade(&self, point: Point) -> (Vec4, Texel) {
        let edge = SHADE_SIZE as f32 - 1.01;
        let edges = Vec4::new(16_000.0, 16_000.0, edge, edge) * 256.0;
        let [along, across, x, y] = whole(point.texels.max(Vec4::ZERO).min(edges));
        let texel = Texel::at(x, y);
        let grain = self.grain.map_or(255 << 7, |map| grain_at(map, along, across));
        let light = self.resting.and_then(|map| shadow(map, texel)).unwrap_or(255 << 7);
        (point.colour * ((grain * light) as i32 as f32 * (128.0f32 * 255.0).powi(-2)), texel)
    }
}

/// Each lane rounded, in the low 22 bits: adding 2^23 does that without a conversion.
#[inline(always)]
fn whole(lanes: Vec4) -> [u32; 4] {
    bytemuck::cast(lanes + 8_388_608.0)
}

/// Levels from 0 to 255 as `0x00RRGGBB`.
#[inline(always)]
pub(super) fn packed(levels: Vec4) -> u32 {
    let [red, green, blue, _] = whole(levels);
    (red << 16 | green << 8 | blue) & 0xff_ffff
}

/// The light that is left at a place, with 7 fractional bits, unless that is all of it. A shadow
/// fades out so gently that one unshaded texel speaks for its neighbours.
#[inline(always)]
pub(super) fn shadow(map: &ShadeMap, texel: Texel) -> Option<u32> {
    let first = texel.0 as usize >> 14;
    (map[first] != 255).then_some(())?;
    let near = map.get(first..first + SHADE_SIZE + 2)?;
    let columns = [0, 1].map(|right| [near[right], near[right + SHADE_SIZE]]);
    Some(blend(columns, texel.0 << 1, texel.0 >> 6 & 254))
}

/// The grain repeats.
#[inline(always)]
fn grain_at(map: &[u8; GRAIN_SIZE * GRAIN_SIZE], x: u32, y: u32) -> u32 {
    let both = |at: u32| [0, 1].map(|further| ((at as usize >> 8) + further) % GRAIN_SIZE);
    blend(both(x).map(|column| both(y).map(|row| map[row * GRAIN_SIZE + column])), x, y)
}

/// Between two columns of two texels, with 7 fractional bits. `x` and `y` have 8.
#[inline(always)]
fn blend(columns: [[u8; 2]; 2], x: u32, y: u32) -> u32 {
    // The upper and the lower texel go through one multiplication, each in its half of the word.
    let [left, right] = columns.map(|[upper, lower]| u32::from(upper) | u32::from(lower) << 16);
    let between = |from: u32, to: u32, share: u32| {
        (from << 8).wrapping_add(to.wrapping_sub(from).wrapping_mul(share & 255))
    };
    let both = between(left, right, x);
    between(both & 0xffff, both >> 16, y) >> 9
}
