//! A primitive, lit and laid out on the screen.

use glam::Vec2;

use super::triangle::{self, Triangle};
use crate::scene::{Draw, Lens, LitVertex, light};

/// A draw as the present lens sees it.
#[derive(Default)]
pub(super) struct Projected {
    pub(super) vertices: Vec<LitVertex>,
    pub(super) triangles: Vec<Triangle>,
    /// The corners of the pixels that it can touch.
    pub(super) bounds: Option<(Vec2, Vec2)>,
}

impl Projected {
    pub(super) fn update(&mut self, draw: &Draw, lens: &Lens) {
        light(draw, lens, &mut self.vertices);
        triangle::set_up(&self.vertices, &draw.mesh.triangles, lens, &mut self.triangles);
        self.bounds = enclose(self.triangles.iter().flat_map(Triangle::bounds));
    }
}

pub(super) fn enclose(points: impl Iterator<Item = Vec2>) -> Option<(Vec2, Vec2)> {
    points
        .map(|point| (point, point))
        .reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))
}
