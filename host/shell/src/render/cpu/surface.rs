//! The colour of a triangle at a pixel.

use glam::{Vec2, Vec4};
use wide::{f32x4, u32x4};

use super::projected::Projected;
use super::sampling::{self, Corners, SHADE_EDGE, STEPS, whole};
use super::triangle::Triangle;
use crate::scene::{Draw, Receives, ShadeMap, ShadeMaps};

/// A draw with the maps that darken it. The shadows of what is in the air come later.
pub(super) struct Surface<'a> {
    pub(super) triangles: &'a [Triangle],
    projected: &'a Projected,
    grain: Option<&'a Corners>,
    resting: Option<&'a ShadeMap>,
}

/// What varies across a triangle.
#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    /// From 0 to 255, and multiplied by the opacity, which is the fourth lane.
    pub(super) colour: Vec4,
    /// On the grain and then the shade maps, in [`STEPS`] from the centre of the first texel.
    texels: Vec4,
}

/// Neighbours in one triangle. Perspective is worked out at the ends, and is a straight line between.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) first: Point,
    pub(super) step: Point,
}

impl Run {
    /// One channel of the pixels that are so many `steps` along.
    #[inline(always)]
    pub(super) fn colour(&self, channel: usize, steps: f32x4) -> f32x4 {
        steps * self.step.colour[channel] + self.first.colour[channel]
    }

    #[inline(always)]
    fn coordinate(&self, axis: usize, steps: f32x4) -> u32x4 {
        whole(steps * self.step.texels[axis] + self.first.texels[axis])
    }
}

impl<'a> Surface<'a> {
    pub(super) fn new(draw: &Draw, projected: &'a Projected, shade: &'a ShadeMaps) -> Self {
        Self {
            triangles: &projected.triangles,
            projected,
            grain: draw.material.grain.map(sampling::corners_of),
            resting: (draw.material.receives == Receives::All).then(|| shade.resting()),
        }
    }

    pub(super) fn has_grain(&self) -> bool {
        self.grain.is_some()
    }

    /// So many pixels to the right, starting with the one whose centre is `first`.
    #[inline(always)]
    pub(super) fn run(&self, triangle: usize, first: Vec2, pixels: usize) -> Run {
        let start = self.point(triangle, first);
        if pixels == 1 {
            return Run { first: start, step: Point::default() };
        }
        let length = (pixels - 1) as i32 as f32;
        let last = self.point(triangle, first + Vec2::X * length);
        let share = length.recip();
        let step = Point {
            colour: (last.colour - start.colour) * share,
            texels: (last.texels - start.texels) * share,
        };
        Run { first: start, step }
    }

    #[inline(always)]
    fn point(&self, triangle: usize, pixel: Vec2) -> Point {
        let triangle = &self.triangles[triangle];
        let [a, b, c] = triangle.vertices.map(|index| &self.projected.vertices[usize::from(index)]);
        // The centre of a pixel may lie outside a triangle that one of its samples is in.
        let weights = triangle.weights_at(pixel).max(Vec4::splat(1e-12));
        let weights = weights / (weights.x + weights.y + weights.z);
        let colour = a.colour * weights.x + b.colour * weights.y + c.colour * weights.z;
        let texels = a.texels * weights.x + b.texels * weights.y + c.texels * weights.z;
        let edges = Vec4::new(16_000.0, 16_000.0, SHADE_EDGE, SHADE_EDGE);
        Point { colour: colour * 255.0, texels: (texels - 0.5).max(Vec4::ZERO).min(edges) * STEPS }
    }

    /// What the maps leave of the light, from 0 to 1, at so many `steps` along a run.
    #[inline(always)]
    pub(super) fn light(&self, run: &Run, steps: f32x4) -> f32x4 {
        let at = |axis| run.coordinate(axis, steps);
        let mut light = f32x4::ONE;
        if let Some(map) = self.grain {
            light = sampling::grain(map, at(0), at(1));
        }
        if let Some(map) = self.resting
            && let Some(left) = sampling::shadow(map, at(2), at(3))
        {
            light *= left;
        }
        light
    }

    /// The colour of the one pixel that is so many `steps` along a run.
    #[inline(always)]
    pub(super) fn shade(&self, run: &Run, steps: f32) -> Vec4 {
        let colour = run.first.colour + run.step.colour * steps;
        colour * self.light(run, f32x4::splat(steps)).to_array()[0]
    }
}

/// Levels from 0 to 255 as `0x00RRGGBB`.
#[inline(always)]
pub(super) fn packed(levels: Vec4) -> u32 {
    let [red, green, blue, _] = whole(f32x4::from_array(levels.to_array())).to_array();
    red << 16 | green << 8 | blue
}

/// The same for four pixels.
#[inline(always)]
pub(super) fn packed_four([red, green, blue]: [f32x4; 3]) -> u32x4 {
    whole(red) << 16 | whole(green) << 8 | whole(blue)
}
