//! Our own rasteriser.
//!
//! It works in bands of rows that stay in the cache. In each it first finds the nearest triangle
//! at every sample, and then shades each pixel once for each triangle that shows in it. While the
//! camera is still, only the parts of the picture that changed are drawn again.

mod band;
mod projected;
mod triangle;

use std::ops::Range;
use std::sync::LazyLock;

use glam::Vec2;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Picture;
use crate::scene::{Caster, Lens, Quality, Scene, ShadeMaps};
use band::{Band, Bin, ROWS};
use projected::{Projected, enclose};

/// For each band, the columns that have to be drawn again.
struct Stale {
    columns: Vec<Range<usize>>,
    width: usize,
}

impl Stale {
    fn bands(&self, (low, high): (Vec2, Vec2)) -> Range<usize> {
        let band = |y: f32| (y as usize / ROWS).min(self.columns.len());
        band(low.y - 1.0)..band(high.y + 1.0 + ROWS as f32)
    }

    fn add(&mut self, bounds: Option<(Vec2, Vec2)>) {
        let Some((low, high)) = bounds else { return };
        let left = ((low.x - 1.0) as usize).min(self.width);
        let right = ((high.x + 2.0) as usize).min(self.width);
        let bands = self.bands((low, high));
        for columns in &mut self.columns[bands] {
            *columns = if Range::is_empty(columns) {
                left..right
            } else {
                columns.start.min(left)..columns.end.max(right)
            };
        }
    }

    /// The bands in which something within `bounds` may have to be drawn.
    fn touched(&self, bounds: (Vec2, Vec2)) -> impl Iterator<Item = usize> {
        self.bands(bounds).filter(move |&band| {
            let columns = &self.columns[band];
            !columns.is_empty()
                && bounds.1.x >= columns.start as f32
                && bounds.0.x <= columns.end as f32
        })
    }
}

/// As many threads as the program may use, but its own, so that no frame waits behind an analysis.
static PAINTERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build().ok()
});

/// Draws scenes into memory.
#[derive(Default)]
pub struct CpuRenderer {
    picture: Picture,
    shade: ShadeMaps,
    /// What the picture shows.
    scene: Scene,
    view: Option<(Lens, Quality)>,
    projected: Vec<Projected>,
    bins: Vec<Bin>,
}

impl CpuRenderer {
    pub fn render(&mut self, scene: &Scene, lens: &Lens, quality: Quality) -> &Picture {
        match &*PAINTERS {
            Some(painters) => painters.install(|| self.paint(scene, lens, quality)),
            None => self.paint(scene, lens, quality),
        }
        &self.picture
    }

    fn paint(&mut self, scene: &Scene, lens: &Lens, quality: Quality) {
        let [width, height] = lens.size.map(|pixels| pixels as usize);
        let moved = self.view.replace((*lens, quality)) != Some((*lens, quality));
        let mut stale =
            Stale { columns: vec![0..if moved { width } else { 0 }; height.div_ceil(ROWS)], width };
        self.picture.size = lens.size;
        self.picture.pixels.resize(width * height, 0);
        self.project(scene, lens, moved, &mut stale);
        self.shade.update(scene);
        for (old, new) in
            [(&self.scene.resting, &scene.resting), (&self.scene.airborne, &scene.airborne)]
        {
            let only_in = |one: &[Caster], other: &[Caster]| {
                one.iter().filter(|caster| !other.contains(caster)).copied().collect::<Vec<_>>()
            };
            for caster in [only_in(old, new), only_in(new, old)].concat() {
                stale.add(enclose(caster.bounds().map(|point| lens.project(point))));
            }
        }
        self.scene.clone_from(scene);
        self.sort_into_bands(&stale);

        let surfaces: Vec<_> = scene
            .draws
            .iter()
            .zip(&self.projected)
            .map(|(draw, projected)| band::Surface::new(draw, projected, &self.shade))
            .collect();
        let bands = self
            .picture
            .pixels
            .par_chunks_mut(width * ROWS)
            .zip(&self.bins)
            .zip(stale.columns)
            .enumerate();
        bands.for_each_init(Band::default, |band, (index, ((pixels, triangles), columns))| {
            let area = band::Area {
                columns,
                rows: index * ROWS..index * ROWS + pixels.len() / width,
                stride: width,
            };
            match quality {
                _ if area.columns.is_empty() => {}
                Quality::Low => band.draw(&band::ONE_SAMPLE, &area, &surfaces, triangles, pixels),
                Quality::High => {
                    band.draw(&band::FOUR_SAMPLES, &area, &surfaces, triangles, pixels)
                }
            }
        });
    }

    /// Lights and sets up each draw that is new or has changed, and notes where it was and is.
    fn project(&mut self, scene: &Scene, lens: &Lens, moved: bool, stale: &mut Stale) {
        let changed = |index: usize| moved || self.scene.draws.get(index) != scene.draws.get(index);
        let mut note = |projected: &[Projected]| {
            projected
                .iter()
                .enumerate()
                .filter(|(index, _)| changed(*index))
                .for_each(|(_, draw)| stale.add(draw.bounds));
        };
        note(&self.projected);
        self.projected.resize_with(scene.draws.len(), Projected::default);
        let draws = self.projected.par_iter_mut().zip(&scene.draws).enumerate();
        draws
            .filter(|(index, _)| changed(*index))
            .for_each(|(_, (projected, draw))| projected.update(draw, lens));
        note(&self.projected);
    }

    fn sort_into_bands(&mut self, stale: &Stale) {
        self.bins.resize_with(stale.columns.len(), Bin::default);
        self.bins.iter_mut().flat_map(|bin| [&mut bin.opaque, &mut bin.sheer]).for_each(Vec::clear);
        for (draw, projected) in self.projected.iter().enumerate() {
            if projected.bounds.is_some_and(|bounds| stale.touched(bounds).next().is_some()) {
                let is_sheer = self.scene.draws[draw].is_sheer();
                for (index, triangle) in projected.triangles.iter().enumerate() {
                    let [low, high] = triangle.bounds();
                    for band in stale.touched((low, high)) {
                        let Bin { opaque, sheer } = &mut self.bins[band];
                        if is_sheer { sheer } else { opaque }.push(band::Id::new(draw, index));
                    }
                }
            }
        }
    }
}
