//! The colours of one band of the picture.

use std::ops::Range;

use glam::{Vec2, Vec4, vec2};

use super::bins::{Bin, Id};
use super::samples::{FIRST_STEPS, LANES, Samples, lanes};
use super::shadows::Shadows;
use super::surface::{Surface, packed, packed_four};
use crate::scene::BACKGROUND;

/// A band of the table as it is with nothing in the air, row by row.
#[derive(Default)]
pub(super) struct Ground {
    colours: Vec<u32>,
    nearness: Vec<f32>,
}

/// Some rows of the picture, and what is to be drawn in them.
pub(super) struct Band<'a> {
    pub(super) rows: Range<usize>,
    pub(super) width: usize,
    pub(super) bin: &'a Bin,
    pub(super) surfaces: &'a [Surface<'a>],
    pub(super) shadows: &'a Shadows<'a>,
}

impl Band<'_> {
    pub(super) fn draw<const N: usize>(
        &self,
        places: &[Vec2; N],
        samples: &mut Samples,
        ground: &mut Ground,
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
        for row in ground.nearness.chunks(self.width).flat_map(|row| [row; N]) {
            samples.nearness.extend_from_slice(&row[columns.clone()]);
        }
        for triangles in
            [&self.bin.aloft, &self.bin.sheer].into_iter().filter(|ids| !ids.is_empty())
        {
            samples.find_nearest(places, [&columns, &self.rows], triangles, self.surfaces);
            for (row, pixels) in pixels.chunks_mut(self.width).enumerate() {
                self.lay_over::<N>(samples, [columns.start, row], &mut pixels[columns.clone()]);
            }
        }
    }

    fn draw_ground<const N: usize>(
        &self,
        places: &[Vec2; N],
        samples: &mut Samples,
        ground: &mut Ground,
    ) {
        let area = self.width * self.rows.len();
        ground.colours.resize(area, 0);
        ground.nearness.resize(area, 0.0);
        let columns = &self.bin.stale_ground;
        let width = columns.len();
        samples.nearness.clear();
        samples.find_nearest(places, [columns, &self.rows], &self.bin.ground, self.surfaces);
        let mut colours = vec![0; width + LANES];
        for row in 0..self.rows.len() {
            self.shade_ground::<N>(samples, [columns.start, row], &mut colours);
            let first = row * self.width + columns.start;
            let nearness = &samples.nearness[row * N * width..][..width];
            ground.colours[first..][..width].copy_from_slice(&colours[..width]);
            ground.nearness[first..][..width].copy_from_slice(nearness);
        }
    }

    /// One row of the band, from a column on. Each run may write past its end, where the next starts.
    fn shade_ground<const N: usize>(
        &self,
        samples: &Samples,
        [left, row]: [usize; 2],
        colours: &mut [u32],
    ) {
        let background = BACKGROUND.extend(1.0) * 255.0;
        let mut start = 0;
        while start + LANES < colours.len() {
            let stretch = samples.stretch::<N>(row, start);
            let centre = self.centre(left + start, row);
            let (draw, triangle) = stretch.seen[0].parts();
            if stretch.is_edge() {
                colours[start] = packed(self.shade_edge(stretch.seen, centre, background));
            } else if let Some(surface) = self.surfaces.get(draw) {
                let run = surface.run(triangle, centre, stretch.pixels.len());
                let mut steps = FIRST_STEPS;
                while start < stretch.pixels.end {
                    let light = surface.light(&run, steps);
                    let level = |channel| run.colour(channel, steps) * light;
                    *lanes(colours, start) = packed_four([level(0), level(1), level(2)]).to_array();
                    steps += LANES as f32;
                    start += LANES;
                }
            } else {
                colours[stretch.pixels.clone()].fill(packed(background));
            }
            start = stretch.pixels.end;
        }
    }

    /// Copies the ground into the picture, under the shadows of what is in the air.
    fn cast_shadows(&self, ground: &Ground, pixels: &mut [u32]) {
        let stale = &self.bin.stale;
        let shadowed = self.bin.stale_shadows();
        let kept = ground.colours.chunks(self.width).zip(ground.nearness.chunks(self.width));
        let rows = self.rows.clone().zip(pixels.chunks_mut(self.width));
        for ((row, pixels), (colours, nearness)) in rows.zip(kept) {
            pixels[stale.clone()].copy_from_slice(&colours[stale.clone()]);
            let nearness = &nearness[shadowed.clone()];
            self.shadows.cast([shadowed.start, row], nearness, &mut pixels[shadowed.clone()]);
        }
    }

    /// Draws what is in the air over one row of the band, from a column on.
    fn lay_over<const N: usize>(
        &self,
        samples: &Samples,
        [left, row]: [usize; 2],
        pixels: &mut [u32],
    ) {
        let mut start = 0;
        while start < pixels.len() {
            let stretch = samples.stretch::<N>(row, start);
            let centre = self.centre(left + start, row);
            let (draw, triangle) = stretch.seen[0].parts();
            if stretch.is_edge() {
                cover(&mut pixels[start], self.shade_edge(stretch.seen, centre, Vec4::ZERO));
            } else if let Some(surface) = self.surfaces.get(draw) {
                let run = surface.run(triangle, centre, stretch.pixels.len());
                let pixels = &mut pixels[stretch.pixels.clone()];
                if surface.has_grain() {
                    for (steps, pixel) in (0u8..).zip(pixels) {
                        cover(pixel, surface.shade(&run, steps.into()));
                    }
                } else {
                    // A hand needs no map, and is most of what is drawn.
                    let mut levels = run.first.colour;
                    for pixel in pixels {
                        cover(pixel, levels);
                        levels += run.step.colour;
                    }
                }
            }
            start = stretch.pixels.end;
        }
    }

    #[inline(always)]
    fn centre(&self, column: usize, row: usize) -> Vec2 {
        vec2(column as i32 as f32, (self.rows.start + row) as i32 as f32) + 0.5
    }

    /// A pixel in which several triangles meet. A sample that sees nothing is `empty`.
    #[inline(always)]
    fn shade_edge<const N: usize>(&self, ids: [Id; N], centre: Vec2, empty: Vec4) -> Vec4 {
        let mut sum = Vec4::ZERO;
        let mut levels = empty;
        for (sample, &id) in ids.iter().enumerate() {
            if sample == 0 || id != ids[sample - 1] {
                let (draw, triangle) = id.parts();
                levels = match self.surfaces.get(draw) {
                    Some(surface) => surface.shade(&surface.run(triangle, centre, 1), 0.0),
                    None => empty,
                };
            }
            sum += levels;
        }
        sum / N as f32
    }
}

/// Puts `levels`, which are multiplied by their opacity, over a pixel.
#[inline(always)]
fn cover(pixel: &mut u32, levels: Vec4) {
    let is_solid = levels.w > 254.5;
    *pixel = packed(if is_solid {
        levels
    } else {
        let behind = [16, 8, 0, 24].map(|shift| f32::from((*pixel >> shift) as u8));
        (levels + Vec4::from(behind) * (1.0 - levels.w / 255.0)).min(Vec4::splat(255.0))
    });
}
