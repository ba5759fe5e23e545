//! One band of the picture: which triangle each sample sees, and then the colours.

use std::ops::Range;

use glam::{Vec2, Vec4, vec2};

use super::bins::{Bin, Id, RUN};
use super::surface::{Point, Surface, Texel, packed, shadow};
use crate::scene::{BACKGROUND, ShadeMap};

pub(super) const ONE_SAMPLE: [Vec2; 1] = [vec2(0.5, 0.5)];
/// A rotated grid, which gives an edge of any slope four steps.
pub(super) const FOUR_SAMPLES: [Vec2; 4] =
    [vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875)];

/// A pixel of the table as it is with nothing in the air.
#[derive(Clone, Copy, Default)]
pub(super) struct Ground {
    colour: u32,
    nearness: f32,
    texel: Texel,
}

/// Some rows of the picture, and what is to be drawn in them.
pub(super) struct Band<'a> {
    pub(super) rows: Range<usize>,
    pub(super) width: usize,
    pub(super) bin: &'a Bin,
    pub(super) surfaces: &'a [Surface<'a>],
    pub(super) airborne: &'a ShadeMap,
}

/// One thread's samples: for each row, a line of them for each place in the pixel.
#[derive(Default)]
pub(super) struct Samples {
    nearness: Vec<f32>,
    seen: Vec<Id>,
}

impl Band<'_> {
    pub(super) fn draw<const N: usize>(
        &self,
        places: &[Vec2; N],
        samples: &mut Samples,
        ground: &mut [Ground],
        pixels: &mut [u32],
    ) {
        if !self.bin.stale_ground.is_empty() {
            self.draw_ground(places, samples, ground);
        }
        self.cast_shadows(ground, pixels);
        let columns = self.bin.stale_air();
        if columns.is_empty() {
            return;
        }
        samples.nearness.clear();
        for row in ground.chunks(self.width).flat_map(|row| [row; N]) {
            samples.nearness.extend(row[columns.clone()].iter().map(|pixel| pixel.nearness));
        }
        for triangles in
            [&self.bin.aloft, &self.bin.sheer].into_iter().filter(|ids| !ids.is_empty())
        {
            self.find_nearest(places, &columns, triangles, samples);
            self.lay_over::<N>(&columns, samples, pixels);
        }
    }

    fn draw_ground<const N: usize>(
        &self,
        places: &[Vec2; N],
        samples: &mut Samples,
        ground: &mut [Ground],
    ) {
        let columns = &self.bin.stale_ground;
        let width = columns.len();
        samples.nearness.clear();
        samples.nearness.resize(N * width * self.rows.len(), 0.0);
        self.find_nearest(places, columns, &self.bin.ground, samples);
        let background = BACKGROUND.extend(1.0) * 255.0;
        let lines = samples.seen.chunks(N * width).zip(samples.nearness.chunks(N * width));
        let rows = self.rows.clone().zip(ground.chunks_mut(self.width));
        for ((row, pixels), (seen, nearness)) in rows.zip(lines) {
            let pixels = &mut pixels[columns.clone()];
            for (pixel, &nearness) in pixels.iter_mut().zip(nearness) {
                *pixel = Ground { colour: packed(background), nearness, texel: Texel::default() };
            }
            self.shade_row::<N, false, _>(
                row,
                columns,
                seen,
                pixels,
                background,
                |pixel, levels, texel| {
                    pixel.colour = packed(levels);
                    pixel.texel = texel;
                },
            );
        }
    }

    fn cast_shadows(&self, ground: &[Ground], pixels: &mut [u32]) {
        let columns = &self.bin.stale;
        for (ground, pixels) in ground.chunks(self.width).zip(pixels.chunks_mut(self.width)) {
            for (ground, pixel) in ground[columns.clone()].iter().zip(&mut pixels[columns.clone()])
            {
                *pixel = shadow(self.airborne, ground.texel).map_or(ground.colour, |light| {
                    let dim = |mask: u32| ((ground.colour & mask) * ((light >> 7) + 1)) >> 8 & mask;
                    dim(0xff_00ff) | dim(0xff00)
                });
            }
        }
    }

    fn lay_over<const N: usize>(
        &self,
        columns: &Range<usize>,
        samples: &Samples,
        pixels: &mut [u32],
    ) {
        let rows = self.rows.clone().zip(pixels.chunks_mut(self.width));
        for ((row, pixels), seen) in rows.zip(samples.seen.chunks(N * columns.len())) {
            let pixels = &mut pixels[columns.clone()];
            self.shade_row::<N, true, _>(
                row,
                columns,
                seen,
                pixels,
                Vec4::ZERO,
                |pixel, levels, _| {
                    let clear = 1.0 - levels.w / 255.0;
                    let behind = || [16, 8, 0, 24].map(|shift| f32::from((*pixel >> shift) as u8));
                    let is_solid = clear < 0.002;
                    *pixel = packed(if is_solid {
                        levels
                    } else {
                        levels + Vec4::from(behind()) * clear
                    });
                },
            );
        }
    }

    fn find_nearest<const N: usize>(
        &self,
        places: &[Vec2; N],
        columns: &Range<usize>,
        triangles: &[Id],
        samples: &mut Samples,
    ) {
        samples.seen.clear();
        samples.seen.resize(samples.nearness.len(), Id::NOTHING);
        let limits = [columns, &self.rows].map(|range| range.start as f32..range.end as f32);
        for &id in triangles {
            let (draw, triangle) = id.parts();
            let fill = |place, row: usize, span: Range<usize>, nearness: f32, step: f32| {
                let line = (row - self.rows.start) * N + place;
                let first = line * columns.len() + span.start - columns.start;
                let nearest = &mut samples.nearness[first..][..span.len()];
                let seen = &mut samples.seen[first..][..span.len()];
                for (index, (nearest, seen)) in nearest.iter_mut().zip(seen).enumerate() {
                    let here = nearness + step * (span.start as i32 + index as i32) as f32;
                    (*nearest, *seen) =
                        if here > *nearest { (here, id) } else { (*nearest, *seen) };
                }
            };
            self.surfaces[draw].triangles[triangle].scan(places, &limits, fill);
        }
    }

    /// Calls `put` for each pixel in which something is seen. A sample that sees nothing is `empty`.
    #[inline(always)]
    fn shade_row<const N: usize, const IS_AIR: bool, Pixel>(
        &self,
        row: usize,
        columns: &Range<usize>,
        seen: &[Id],
        pixels: &mut [Pixel],
        empty: Vec4,
        put: impl Fn(&mut Pixel, Vec4, Texel),
    ) {
        let width = pixels.len();
        let lines: [&[Id]; N] = std::array::from_fn(|place| &seen[place * width..][..width]);
        let centre =
            |index: usize| vec2((columns.start + index) as i32 as f32, row as i32 as f32) + 0.5;
        let mut start = 0;
        while start < width {
            let ids = lines.map(|line| line[start]);
            if ids != [ids[0]; N] {
                let (levels, texel) = self.shade_edge(ids, centre(start), empty);
                put(&mut pixels[start], levels, texel);
                start += 1;
                continue;
            }
            let limit = (start + 1).next_multiple_of(RUN).min(width);
            let differs = |&index: &usize| lines.iter().any(|line| line[index] != ids[0]);
            let end = (start + 1..limit).find(differs).unwrap_or(limit);
            let (draw, triangle) = ids[0].parts();
            if let Some(surface) = self.surfaces.get(draw) {
                let ends = [centre(start), centre(end - 1)];
                let run = &mut pixels[start..end];
                // A hand needs no map, and is most of what is drawn.
                if IS_AIR && !surface.has_grain() {
                    walk(surface, triangle, ends, run, |pixel, point| {
                        put(pixel, point.colour, Texel::default())
                    });
                } else {
                    walk(surface, triangle, ends, run, |pixel, point| {
                        let (levels, texel) = surface.shade(point);
                        put(pixel, levels, texel);
                    });
                }
            }
            start = end;
        }
    }

    /// A pixel in which several triangles meet.
    #[inline(always)]
    fn shade_edge<const N: usize>(&self, ids: [Id; N], centre: Vec2, empty: Vec4) -> (Vec4, Texel) {
        let mut sum = Vec4::ZERO;
        let mut shaded = (empty, Texel::default());
        for (place, &id) in ids.iter().enumerate() {
            if place == 0 || id != ids[place - 1] {
                let (draw, triangle) = id.parts();
                shaded = self.surfaces.get(draw).map_or((empty, shaded.1), |surface| {
                    surface.shade(surface.point(triangle, centre))
                });
            }
            sum += shaded.0;
        }
        (sum / N as f32, shaded.1)
    }
}

/// Neighbours in one triangle. Perspective is worked out at the ends, and is a straight line between.
#[inline(always)]
fn walk<Pixel>(
    surface: &Surface,
    triangle: usize,
    ends: [Vec2; 2],
    pixels: &mut [Pixel],
    visit: impl Fn(&mut Pixel, Point),
) {
    let mut point = surface.point(triangle, ends[0]);
    let last = if pixels.len() > 1 { surface.point(triangle, ends[1]) } else { point };
    let share = (ends[1].x - ends[0].x).max(1.0).recip();
    let step = Point {
        colour: (last.colour - point.colour) * share,
        texels: (last.texels - point.texels) * share,
    };
    for pixel in pixels {
        visit(pixel, point);
        point.colour += step.colour;
        point.texels += step.texels;
    }
}
