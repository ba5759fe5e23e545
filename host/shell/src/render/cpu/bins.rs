//! For each band of rows: what has to be drawn again, and the triangles that reach into it.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::projected::{Layer, Projected};
use crate::render::spans::{overlap, widen};

pub(super) const ROWS: usize = 16;
/// The most pixels that are shaded in one run. Whatever is drawn starts and ends at a multiple of
/// it, so that a pixel's colour does not depend on how much is drawn with it.
pub(super) const RUN: usize = 32;

/// A draw, and one of its triangles.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Id(u32);

impl Id {
    pub(super) const NOTHING: Self = Self(u32::MAX);

    fn new(draw: usize, triangle: usize) -> Self {
        Self((draw << 17 | triangle) as u32)
    }

    pub(super) fn parts(self) -> (usize, usize) {
        (self.0 as usize >> 17, self.0 as usize & 0x1_ffff)
    }
}

#[derive(Default)]
pub(super) struct Bin {
    /// The columns in which the ground has changed, and those in which anything has.
    pub(super) stale_ground: Range<usize>,
    pub(super) stale: Range<usize>,
    /// The columns that the triangles in the air reach.
    air: Range<usize>,
    /// Those that their shadows reach.
    shadows: Range<usize>,
    pub(super) ground: Vec<Id>,
    pub(super) aloft: Vec<Id>,
    pub(super) sheer: Vec<Id>,
}

impl Bin {
    pub(super) fn stale_air(&self) -> Range<usize> {
        overlap(&self.stale, &self.air)
    }

    pub(super) fn stale_shadows(&self) -> Range<usize> {
        overlap(&self.stale, &self.shadows)
    }

    fn needs(&self, layer: Layer, columns: &Range<usize>) -> bool {
        let stale = if layer == Layer::Ground { &self.stale_ground } else { &self.stale };
        !overlap(stale, columns).is_empty()
    }
}

#[derive(Default)]
pub(super) struct Bins {
    pub(super) bands: Vec<Bin>,
    width: usize,
}

impl Bins {
    pub(super) fn clear(&mut self, [width, height]: [usize; 2]) {
        self.width = width;
        self.bands.resize_with(height.div_ceil(ROWS), Bin::default);
        for bin in &mut self.bands {
            bin.stale_ground = 0..0;
            bin.stale = 0..0;
            bin.air = 0..0;
            bin.shadows = 0..0;
            [&mut bin.ground, &mut bin.aloft, &mut bin.sheer].into_iter().for_each(Vec::clear);
        }
    }

    /// The bands and the columns in which something between two corners may show.
    #[inline]
    fn reach(&mut self, [low, high]: [Vec2; 2]) -> (&mut [Bin], Range<usize>) {
        let pixel = |at: f32| usize::from(at as u16);
        let band = |y: f32| (pixel(y) / ROWS).min(self.bands.len());
        let column = |x: f32| (pixel(x) / RUN * RUN).min(self.width);
        let bands = band(low.y)..band(high.y + ROWS as f32);
        let columns = column(low.x)..column(high.x + RUN as f32);
        (&mut self.bands[bands], columns)
    }

    pub(super) fn spoil(&mut self, layer: Layer, boxes: impl IntoIterator<Item = [Vec2; 2]>) {
        for [low, high] in boxes {
            let (bands, columns) = self.reach([low - 1.0, high + 1.0]);
            for bin in bands {
                widen(&mut bin.stale, &columns);
                if layer == Layer::Ground {
                    widen(&mut bin.stale_ground, &columns);
                }
            }
        }
    }

    /// Notes where the shadows of what is in the air may fall.
    pub(super) fn shade(&mut self, boxes: impl IntoIterator<Item = [Vec2; 2]>) {
        for [low, high] in boxes {
            let (bands, columns) = self.reach([low - 1.0, high + 1.0]);
            bands.iter_mut().for_each(|bin| widen(&mut bin.shadows, &columns));
        }
    }

    pub(super) fn sort(&mut self, draw: usize, projected: &Projected) {
        let layer = projected.layer;
        let Some((bands, columns)) = projected.bounds.map(|bounds| self.reach(bounds)) else {
            return;
        };
        if !bands.iter().any(|bin| bin.needs(layer, &columns)) {
            return;
        }
        for (index, triangle) in projected.triangles.iter().enumerate() {
            let (bands, columns) = self.reach(triangle.bounds());
            for bin in bands.iter_mut().filter(|bin| bin.needs(layer, &columns)) {
                let ids = match layer {
                    Layer::Ground => &mut bin.ground,
                    Layer::Aloft => &mut bin.aloft,
                    Layer::Sheer => &mut bin.sheer,
                };
                ids.push(Id::new(draw, index));
                if layer != Layer::Ground {
                    widen(&mut bin.air, &columns);
                }
            }
        }
    }
}
