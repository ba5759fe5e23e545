//! A primitive, lit and laid out on the screen.

use glam::Vec2;

use super::triangle::{self, Triangle};
use crate::scene::{Draw, Lens, LitVertex, Receives, light};

const PIECE: usize = 16;

/// In the order of drawing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Layer {
    /// What shadows fall on, and seldom moves.
    #[default]
    Ground,
    Aloft,
    Sheer,
}

/// A draw as the present lens sees it.
#[derive(Default)]
pub(super) struct Projected {
    pub(super) layer: Layer,
    pub(super) vertices: Vec<LitVertex>,
    pub(super) triangles: Vec<Triangle>,
    /// The corners of the pixels that it can touch.
    pub(super) bounds: Option<[Vec2; 2]>,
    /// The same for a few triangles at a time, which follows a slanting arm more closely.
    pub(super) pieces: Vec<[Vec2; 2]>,
}

impl Projected {
    pub(super) fn update(&mut self, draw: &Draw, lens: &Lens) {
        self.layer = match draw.material.receives {
            _ if draw.is_sheer() => Layer::Sheer,
            Receives::Nothing => Layer::Aloft,
            Receives::All | Receives::Airborne => Layer::Ground,
        };
        light(draw, lens, &mut self.vertices);
        triangle::set_up(&self.vertices, &draw.mesh.triangles, lens, &mut self.triangles);
        // A hand passes through many places in the list of draws, and would leave each one large.
        self.vertices.shrink_to(draw.mesh.vertices.len());
        self.triangles.shrink_to(draw.mesh.triangles.len());
        let pieces = self.triangles.chunks(PIECE);
        self.pieces.clear();
        self.pieces.extend(pieces.filter_map(|piece| enclose(piece.iter().map(Triangle::bounds))));
        self.bounds = enclose(self.pieces.iter().copied());
    }
}

pub(super) fn enclose(boxes: impl Iterator<Item = [Vec2; 2]>) -> Option<[Vec2; 2]> {
    boxes.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
}
