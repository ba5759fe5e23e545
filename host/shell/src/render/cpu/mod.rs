//! Our own rasteriser.
//!
//! It works in bands of rows that stay in the cache. In each it first finds the nearest triangle
//! at every sample, and then shades each pixel once for each triangle that shows in it. The table
//! is kept as it is with nothing in the air. So while the camera is still, a frame costs only the
//! hands, their shadows, and the parts of the table that changed.

mod band;
mod bins;
mod projected;
mod samples;
mod sampling;
mod shadows;
mod surface;
mod triangle;

use std::ops::Range;
use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Picture;
use crate::scene::{Caster, Lens, Quality, Scene, ShadeMaps};
use band::{Band, Ground};
use bins::{Bins, ROWS};
use projected::{Layer, Projected, enclose};
use samples::{FOUR_SAMPLES, ONE_SAMPLE, Samples};
use shadows::Shadows;
use surface::Surface;

/// As many threads as the program may use, but its own, so that no frame waits behind an analysis.
static PAINTERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build().ok()
});

/// Draws scenes into memory.
#[derive(Default)]
pub struct CpuRenderer {
    /// Empty while a window lends its own pixels.
    picture: Picture,
    /// One for each band.
    ground: Vec<Ground>,
    shade: ShadeMaps,
    /// What the picture shows.
    scene: Scene,
    view: Option<(Lens, Quality)>,
    projected: Vec<Projected>,
    bins: Bins,
}

impl CpuRenderer {
    pub fn render(&mut self, scene: &Scene, lens: &Lens, quality: Quality) -> &Picture {
        let Picture { size, mut pixels } = std::mem::take(&mut self.picture);
        pixels.resize(lens.size[0] as usize * lens.size[1] as usize, 0);
        self.render_into(scene, lens, quality, &mut pixels, size == lens.size);
        self.picture = Picture { size: lens.size, pixels };
        &self.picture
    }

    /// Draws into `pixels`. If they hold the last frame, only its [`changes`](Self::changes).
    pub fn render_into(
        &mut self,
        scene: &Scene,
        lens: &Lens,
        quality: Quality,
        pixels: &mut [u32],
        holds_last_frame: bool,
    ) {
        let mut paint = || {
            self.plan(scene, lens, quality, holds_last_frame);
            self.draw_bands(lens, quality, pixels);
        };
        match &*PAINTERS {
            Some(painters) => painters.install(paint),
            None => paint(),
        }
    }

    /// The columns of a row that the last frame drew.
    pub fn changes(&self, row: usize) -> Range<usize> {
        self.bins.bands[row / ROWS].stale.clone()
    }

    /// Finds out what has to be drawn in each band.
    fn plan(&mut self, scene: &Scene, lens: &Lens, quality: Quality, holds_last_frame: bool) {
        let [width, height] = lens.size.map(|pixels| pixels as usize);
        self.ground.resize_with(height.div_ceil(ROWS), Ground::default);
        self.bins.clear([width, height]);
        let moved = self.view.replace((*lens, quality)) != Some((*lens, quality));
        let everything = [Vec2::ZERO, UVec2::from(lens.size).as_vec2()];
        self.bins.spoil(Layer::Ground, moved.then_some(everything));
        self.bins.spoil(Layer::Aloft, (!holds_last_frame).then_some(everything));
        self.project(scene, lens, moved);
        self.shade.update(scene);
        self.spoil_shadows(scene, lens);
        self.scene.clone_from(scene);
        for (draw, projected) in self.projected.iter().enumerate() {
            self.bins.sort(draw, projected);
        }
    }

    /// Lights and sets up each draw that is new or has changed, and notes where it was and is.
    fn project(&mut self, scene: &Scene, lens: &Lens, moved: bool) {
        let changed = |index: usize| moved || self.scene.draws.get(index) != scene.draws.get(index);
        let mut note = |projected: &[Projected]| {
            let draws = projected.iter().enumerate().filter(|(index, _)| changed(*index));
            draws.for_each(|(_, draw)| self.bins.spoil(draw.layer, draw.pieces.iter().copied()));
        };
        note(&self.projected);
        self.projected.resize_with(scene.draws.len(), Projected::default);
        let draws = self.projected.par_iter_mut().zip(&scene.draws).enumerate();
        draws
            .filter(|(index, _)| changed(*index))
            .for_each(|(_, (projected, draw))| projected.update(draw, lens));
        note(&self.projected);
    }

    fn spoil_shadows(&mut self, scene: &Scene, lens: &Lens) {
        let on_screen =
            |points: [Vec3; 8]| enclose(points.into_iter().map(|point| [lens.project(point); 2]));
        self.bins.shade(scene.airborne.iter().flat_map(Caster::bounds).filter_map(on_screen));
        let mut spoil = |layer, one: &[Caster], other: &[Caster]| {
            for caster in one.iter().filter(|caster| !other.contains(caster)) {
                self.bins.spoil(layer, caster.bounds().filter_map(on_screen));
            }
        };
        for [one, other] in [[&self.scene, scene], [scene, &self.scene]] {
            spoil(Layer::Ground, &one.resting, &other.resting);
            spoil(Layer::Aloft, &one.airborne, &other.airborne);
        }
    }

    fn draw_bands(&mut self, lens: &Lens, quality: Quality, pixels: &mut [u32]) {
        let width = lens.size[0] as usize;
        let shadows = &Shadows::new(self.shade.airborne(), lens);
        let draws = self.scene.draws.iter().zip(&self.projected);
        let surfaces: Vec<_> =
            draws.map(|(draw, projected)| Surface::new(draw, projected, &self.shade)).collect();
        let pixels = pixels.par_chunks_mut(width * ROWS);
        let bands = (&self.bins.bands, &mut self.ground, pixels).into_par_iter().enumerate();
        bands.for_each_init(Samples::default, |samples, (index, (bin, ground, pixels))| {
            let rows = index * ROWS..index * ROWS + pixels.len() / width;
            let band = Band { rows, width, bin, surfaces: &surfaces, shadows };
            match quality {
                Quality::Low => band.draw(&ONE_SAMPLE, samples, ground, pixels),
                Quality::High => band.draw(&FOUR_SAMPLES, samples, ground, pixels),
            }
        });
    }
}
