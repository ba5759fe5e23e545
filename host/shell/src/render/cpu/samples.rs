//! Which triangle each sample of a band sees.

use std::ops::Range;

use bytemuck::cast;
use glam::{Vec2, vec2};
use wide::{f32x4, u32x4};

use super::bins::{Id, RUN};
use super::surface::Surface;

pub(super) const ONE_SAMPLE: [Vec2; 1] = [vec2(0.5, 0.5)];
/// A rotated grid, which gives an edge of any slope four steps.
pub(super) const FOUR_SAMPLES: [Vec2; 4] =
    [vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875)];

/// The pixels that are worked on at once. Buffers have this many to spare at their end.
pub(super) const LANES: usize = 4;
pub(super) const FIRST_STEPS: f32x4 = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);

/// The [`LANES`] items from an index on.
#[inline(always)]
pub(super) fn lanes<T>(items: &mut [T], first: usize) -> &mut [T; LANES] {
    items[first..].first_chunk_mut().expect("buffers have room to spare")
}

/// One thread's samples: for each row, a line of them for each place in the pixel.
#[derive(Default)]
pub(super) struct Samples {
    pub(super) nearness: Vec<f32>,
    seen: Vec<Id>,
    /// The samples in a line.
    width: usize,
}

/// Neighbouring pixels in a row, with what each of their `N` samples sees. Where several triangles
/// meet, it is one pixel.
pub(super) struct Stretch<const N: usize> {
    pub(super) pixels: Range<usize>,
    pub(super) seen: [Id; N],
}

impl<const N: usize> Stretch<N> {
    #[inline(always)]
    pub(super) fn is_edge(&self) -> bool {
        self.seen != [self.seen[0]; N]
    }
}

impl Samples {
    /// Notes which of the `triangles` each sample sees, if one is nearer than its `nearness`.
    pub(super) fn find_nearest<const N: usize>(
        &mut self,
        places: &[Vec2; N],
        [columns, rows]: [&Range<usize>; 2],
        triangles: &[Id],
        surfaces: &[Surface],
    ) {
        let width = columns.len();
        self.width = width;
        self.nearness.resize(N * width * rows.len() + LANES, 0.0);
        self.seen.clear();
        self.seen.resize(self.nearness.len(), Id::NOTHING);
        let nearest = &mut self.nearness[..];
        let seen = &mut self.seen[..nearest.len()];
        let limits = [columns, rows].map(|range| range.start as f32..range.end as f32);
        for &id in triangles {
            let (draw, triangle) = id.parts();
            let ids: u32x4 = cast([id; LANES]);
            let fill = |place, row: usize, span: Range<usize>, nearness: f32, step: f32| {
                let line = ((row - rows.start) * N + place) * width;
                let mut index = line + span.start - columns.start;
                let last = index + span.len();
                let end = f32x4::splat(span.end as i32 as f32);
                let mut x = FIRST_STEPS + span.start as i32 as f32;
                while index < last {
                    let nearest = lanes(nearest, index);
                    let seen = lanes(seen, index);
                    let here = (x * step + nearness) & x.simd_lt(end);
                    let before = f32x4::from_array(*nearest);
                    *seen = cast(cast::<_, u32x4>(here.simd_gt(before)).select(ids, cast(*seen)));
                    *nearest = here.fast_max(before).to_array();
                    x += LANES as f32;
                    index += LANES;
                }
            };
            surfaces[draw].triangles[triangle].scan(places, &limits, fill);
        }
    }

    /// The stretch that starts at a pixel, counted from the corner of what was looked at.
    #[inline(always)]
    pub(super) fn stretch<const N: usize>(&self, row: usize, start: usize) -> Stretch<N> {
        let first = |place: usize| (row * N + place) * self.width;
        let seen = std::array::from_fn(|place| self.seen[first(place) + start]);
        let mut stretch = Stretch { pixels: start..start + 1, seen };
        if stretch.is_edge() {
            return stretch;
        }
        let limit = (start + 1).next_multiple_of(RUN).min(self.width);
        let wanted: u32x4 = cast([seen[0]; LANES]);
        let mut end = start + 1;
        while end < limit {
            let same = (0..N).fold(u32::MAX, |same, place| {
                let ids = self.seen[first(place) + end..].first_chunk::<LANES>();
                same & ids.map_or(0, |&ids| wanted.simd_eq(cast::<_, u32x4>(ids)).to_bitmask())
            });
            if same != (1 << LANES) - 1 {
                end += same.trailing_ones() as usize;
                break;
            }
            end += LANES;
        }
        stretch.pixels.end = end.min(limit);
        stretch
    }
}
