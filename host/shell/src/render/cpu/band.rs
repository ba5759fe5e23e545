//! One band of the picture: which triangle each sample sees, and then the colours.

use std::ops::Range;

use glam::{Vec2, Vec4, vec2};

use super::projected::Projected;
use crate::scene::{BACKGROUND, Draw, GRAIN_SIZE, SHADE_SIZE, ShadeMaps};

pub(super) const ROWS: usize = 16;
pub(super) const ONE_SAMPLE: [Vec2; 1] = [vec2(0.5, 0.5)];
/// A rotated grid, which gives an edge of any slope four steps.
pub(super) const FOUR_SAMPLES: [Vec2; 4] =
    [vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875)];

/// A draw, and one of its triangles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Id(u32);

impl Id {
    const NOTHING: Self = Self(u32::MAX);

    pub(super) fn new(draw: usize, triangle: usize) -> Self {
        Self((draw << 17 | triangle) as u32)
    }

    fn parts(self) -> (usize, usize) {
        (self.0 as usize >> 17, self.0 as usize & 0x1_ffff)
    }
}

/// The triangles that reach into a band.
#[derive(Default)]
pub(super) struct Bin {
    pub(super) opaque: Vec<Id>,
    pub(super) sheer: Vec<Id>,
}

/// A draw with the maps that darken it.
pub(super) struct Surface<'a> {
    projected: &'a Projected,
    grain: Option<&'a [u8; GRAIN_SIZE * GRAIN_SIZE]>,
    shade: Option<&'a [u8; SHADE_SIZE * SHADE_SIZE]>,
}

impl<'a> Surface<'a> {
    pub(super) fn new(draw: &Draw, projected: &'a Projected, shade: &'a ShadeMaps) -> Self {
        Self {
            projected,
            grain: draw.material.grain.map(|grain| grain.texels()),
            shade: shade.map(draw.material.receives),
        }
    }
}

/// The pixels to draw, in a picture `stride` wide.
pub(super) struct Area {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
    pub(super) stride: usize,
}

/// One thread's samples: for each row, a line of them for each place in the pixel.
#[derive(Default)]
pub(super) struct Band {
    nearness: Vec<f32>,
    seen: Vec<Id>,
}

impl Band {
    pub(super) fn draw<const N: usize>(
        &mut self,
        samples: &[Vec2; N],
        area: &Area,
        surfaces: &[Surface],
        bin: &Bin,
        pixels: &mut [u32],
    ) {
        self.nearness.clear();
        self.nearness.resize(N * area.columns.len() * area.rows.len(), 0.0);
        self.find_nearest(samples, area, surfaces, &bin.opaque);
        self.colour::<N, false>(area, surfaces, pixels);
        if !bin.sheer.is_empty() {
            self.find_nearest(samples, area, surfaces, &bin.sheer);
            self.colour::<N, true>(area, surfaces, pixels);
        }
    }

    fn find_nearest<const N: usize>(
        &mut self,
        samples: &[Vec2; N],
        area: &Area,
        surfaces: &[Surface],
        triangles: &[Id],
    ) {
        self.seen.clear();
        self.seen.resize(self.nearness.len(), Id::NOTHING);
        let width = area.columns.len();
        let left = area.columns.start;
        let top = area.rows.start;
        let limits = [&area.columns, &area.rows].map(|range| range.start as f32..range.end as f32);
        for &id in triangles {
            let (draw, triangle) = id.parts();
            let span = |sample, row: usize, columns: Range<usize>, nearness: f32, step: f32| {
                let first = ((row - top) * N + sample) * width + columns.start - left;
                let nearest = &mut self.nearness[first..][..columns.len()];
                let seen = &mut self.seen[first..][..columns.len()];
                for (index, (nearest, seen)) in nearest.iter_mut().zip(seen).enumerate() {
                    let here = nearness + step * (columns.start as i32 + index as i32) as f32;
                    (*nearest, *seen) =
                        if here > *nearest { (here, id) } else { (*nearest, *seen) };
                }
            };
            surfaces[draw].projected.triangles[triangle].scan(samples, &limits, span);
        }
    }

    /// Shades what the samples see, either in place of the pixels or, if `SHEER`, over them.
    fn colour<const N: usize, const SHEER: bool>(
        &self,
        area: &Area,
        surfaces: &[Surface],
        pixels: &mut [u32],
    ) {
        let width = area.columns.len();
        let empty = if SHEER { Vec4::ZERO } else { BACKGROUND.extend(1.0) };
        let rows = self.seen.chunks_exact(N * width).zip(pixels.chunks_mut(area.stride));
        for (row, (seen, pixels)) in area.rows.clone().zip(rows) {
            let lines: [&[Id]; N] = std::array::from_fn(|sample| &seen[sample * width..][..width]);
            for (index, pixel) in pixels[area.columns.clone()].iter_mut().enumerate() {
                let ids = lines.map(|line| line[index]);
                if SHEER && ids == [Id::NOTHING; N] {
                    continue;
                }
                let centre =
                    vec2((area.columns.start + index) as i32 as f32, row as i32 as f32) + 0.5;
                let mut sum = Vec4::ZERO;
                let mut colour = empty;
                for (sample, &id) in ids.iter().enumerate() {
                    if sample == 0 || id != ids[sample - 1] {
                        colour = shade(surfaces, id, centre).unwrap_or(empty);
                    }
                    sum += colour;
                }
                let mut levels = sum * (255.0 / N as f32);
                if SHEER {
                    let behind = [16, 8, 0, 24].map(|shift| f32::from((*pixel >> shift) as u8));
                    levels += Vec4::from_array(behind) * (1.0 - sum.w / N as f32);
                }
                let [red, green, blue, _] = whole(levels);
                *pixel = (red & 255) << 16 | (green & 255) << 8 | blue & 255;
            }
        }
    }
}

/// Each lane rounded, in the low 22 bits: adding 2^23 does that without a conversion.
#[inline(always)]
fn whole(lanes: Vec4) -> [u32; 4] {
    bytemuck::cast(lanes + 8_388_608.0)
}

#[inline(always)]
fn shade(surfaces: &[Surface], id: Id, pixel: Vec2) -> Option<Vec4> {
    let (draw, triangle) = id.parts();
    let surface = surfaces.get(draw)?;
    let triangle = &surface.projected.triangles[triangle];
    let [a, b, c] = triangle.vertices.map(|index| &surface.projected.vertices[usize::from(index)]);
    // The centre of a pixel may lie outside a triangle that one of its samples is in.
    let weights = triangle.weights_at(pixel).max(Vec4::splat(1e-12));
    let weights = weights / (weights.x + weights.y + weights.z);
    let colour = a.colour * weights.x + b.colour * weights.y + c.colour * weights.z;
    if surface.grain.is_none() && surface.shade.is_none() {
        return Some(colour);
    }
    // In 256ths of a texel, from the centre of the first.
    let texels = a.texels * weights.x + b.texels * weights.y + c.texels * weights.z - 0.5;
    let edge = Vec4::new(16_000.0, 16_000.0, SHADE_SIZE as f32 - 1.01, SHADE_SIZE as f32 - 1.01);
    let [along, across, x, y] = whole(texels.max(Vec4::ZERO).min(edge) * 256.0);
    let grain = surface.grain.map_or(255 << 16, |map| blend::<GRAIN_SIZE, _>(map, along, across));
    let shade = surface.shade.map_or(255 << 16, |map| blend::<SHADE_SIZE, _>(map, x, y));
    Some(colour * (((grain >> 9) * (shade >> 9)) as f32 * (128.0f32 * 255.0).powi(-2)))
}

/// A repeating map between its four nearest texels, with 16 fractional bits.
#[inline(always)]
fn blend<const SIZE: usize, const AREA: usize>(map: &[u8; AREA], x: u32, y: u32) -> i32 {
    let texel = |right: usize, down: usize| {
        i32::from(
            map[((y as usize >> 8) + down) % SIZE * SIZE + ((x as usize >> 8) + right) % SIZE],
        )
    };
    let between = |from: i32, to: i32, share: u32| (from << 8) + (to - from) * (share & 255) as i32;
    between(between(texel(0, 0), texel(1, 0), x), between(texel(0, 1), texel(1, 1), x), y)
}
