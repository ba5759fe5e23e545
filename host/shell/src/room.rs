//! The table that every board stands on.

use glam::{Vec3, vec2};

use crate::scene::{Canvas, Material};

/// The table's top is this far below a board's playing surface.
pub const TABLE_HEIGHT: f32 = -1.3;

pub fn draw_table(canvas: &mut Canvas) {
    let oak = Material::board(0x5c4030);
    // Scaled up, for a coarser grain than that of the things on it.
    canvas
        .push()
        .translate(Vec3::Z * TABLE_HEIGHT)
        .scale(Vec3::splat(1.25))
        .sheet(vec2(171.0, 171.0), oak)
        .pop();
}
