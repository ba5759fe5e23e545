//! The shadows of what is in the air, cast onto pixels that are already shaded.

use glam::{Vec2, Vec3A};
use wide::{f32x4, u32x4};

use super::samples::{FIRST_STEPS, LANES};
use super::sampling::{SHADE_EDGE, STEPS, byte, shadow, whole};
use super::surface::packed_four;
use crate::scene::{Lens, ShadeMap, texel};

/// A shade map as a lens sees it. A pixel's place on it follows from the pixel's depth.
pub(super) struct Shadows<'a> {
    map: &'a ShadeMap,
    /// The eye's place, in [`STEPS`] from the centre of the first texel.
    eye: Vec2,
    /// What a unit of depth adds to that at the first pixel, and its change for a column and a row.
    rays: [Vec2; 3],
}

impl<'a> Shadows<'a> {
    pub(super) fn new(map: &'a ShadeMap, lens: &Lens) -> Self {
        let ray = |pixel: Vec2| (texel(lens.ray(pixel + 0.5).into()) - texel(Vec3A::ZERO)) * STEPS;
        let first = ray(Vec2::ZERO);
        // Over a long way, so that rounding counts for little.
        let change = |way: Vec2| (ray(way * 1024.0) - first) / 1024.0;
        let eye = (texel(lens.eye.into()) - 0.5) * STEPS;
        Self { map, eye, rays: [first, change(Vec2::X), change(Vec2::Y)] }
    }

    /// Darkens a run of pixels that starts at a column and a row.
    pub(super) fn cast(&self, [column, row]: [usize; 2], nearness: &[f32], pixels: &mut [u32]) {
        let [first, right, down] = self.rays;
        let start = first + down * row as i32 as f32;
        let mut columns = FIRST_STEPS + column as i32 as f32;
        let mut darken = |pixels: &mut [u32; LANES], nearness: [f32; LANES]| {
            let depth = f32x4::ONE / f32x4::from_array(nearness);
            let place = |axis: usize| {
                let steps = (columns * right[axis] + start[axis]) * depth + self.eye[axis];
                whole(steps.fast_max(f32x4::ZERO).fast_min(f32x4::splat(SHADE_EDGE * STEPS)))
            };
            if let Some(light) = shadow(self.map, place(0), place(1)) {
                let level = |index| byte(u32x4::from_array(*pixels), index) * light;
                *pixels = packed_four([level(2), level(1), level(0)]).to_array();
            }
            columns += LANES as f32;
        };
        let (whole_pixels, last_pixels) = pixels.as_chunks_mut();
        let (whole_nearness, last_nearness) = nearness.as_chunks();
        for (pixels, &nearness) in whole_pixels.iter_mut().zip(whole_nearness) {
            darken(pixels, nearness);
        }
        if !last_pixels.is_empty() {
            let mut pixels = padded(last_pixels);
            darken(&mut pixels, padded(last_nearness));
            last_pixels.copy_from_slice(&pixels[..last_pixels.len()]);
        }
    }
}

fn padded<T: Copy>(few: &[T]) -> [T; LANES] {
    std::array::from_fn(|lane| few[lane.min(few.len() - 1)])
}
