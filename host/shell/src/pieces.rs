//! Checkers, which serve for draughts as well, and the marks that guide a player.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec2, Vec3, vec2};

use crate::scene::{Canvas, Material, Quality};

/// Of a checker.
pub const RADIUS: f32 = 1.8;
pub const THICKNESS: f32 = 0.9;

pub const TARGET: Material = Material::glowing(0xffd75e);
pub const CURSOR: Material = Material::glowing(0x7fe3ff);
pub const LAST_MOVE: Material = Material { in_front: false, ..Material::glowing(0xe8923a) };
pub const BEST: Material = Material::glowing(0x5df08d);
pub const MISTAKE: Material = Material::glowing(0xff5a4d);

/// A bevelled rim, a raised ring, and a dish for the fingertip.
const PROFILE: [Vec2; 11] = [
    vec2(1.62, 0.0),
    vec2(1.77, 0.12),
    vec2(RADIUS, 0.4),
    vec2(1.78, 0.7),
    vec2(1.71, 0.84),
    vec2(1.58, THICKNESS),
    vec2(1.38, THICKNESS),
    vec2(1.26, 0.85),
    vec2(1.13, 0.74),
    vec2(0.65, 0.66),
    vec2(0.0, 0.64),
];

/// A checker whose underside is at `spot`. One that is `upright` by 1 stands on its edge in a tray.
pub fn draw_checker(canvas: &mut Canvas, spot: Vec3, upright: f32, material: Material) {
    let coarse = [0, 2, 4, 6, 8, 10].map(|point| PROFILE[point]);
    let profile: &[Vec2] = if canvas.quality() == Quality::High { &PROFILE } else { &coarse };
    canvas
        .push()
        .translate(spot)
        .rotate(Quat::from_rotation_x(upright * FRAC_PI_2))
        .translate(Vec3::NEG_Z * upright * THICKNESS / 2.0);
    canvas.lathe(profile, material);
    if upright > 0.0 {
        canvas.rotate(Quat::from_rotation_x(PI)).disc(PROFILE[0].x, material);
    }
    canvas.pop();
}

/// A ring round the place of a checker.
pub fn draw_ring(canvas: &mut Canvas, spot: Vec3, width: f32, material: Material) {
    canvas.push().translate(spot + Vec3::Z * 0.1).ring(RADIUS - width, RADIUS, material).pop();
}

/// A dot in the dish of the checker at `spot`.
pub fn draw_dot(canvas: &mut Canvas, spot: Vec3, material: Material) {
    canvas.push().translate(spot + Vec3::Z * 0.72).disc(0.42, material).pop();
}

/// An arrow that floats above the checkers.
pub fn draw_arrow(canvas: &mut Canvas, from: Vec3, to: Vec3, height: f32, material: Material) {
    let way = (to - from).truncate();
    let length = from.truncate().distance(to.truncate());
    canvas.push().translate(from.with_z(height)).rotate(Quat::from_rotation_z(way.to_angle()));
    canvas.polygon(
        &[vec2(0.0, -0.2), vec2(length - 1.5, -0.24), vec2(length - 1.5, 0.24), vec2(0.0, 0.2)],
        material,
    );
    canvas
        .polygon(&[vec2(length - 1.6, -0.8), vec2(length, 0.0), vec2(length - 1.6, 0.8)], material)
        .pop();
}

/// A straight line, as high as its start.
pub fn draw_stroke(canvas: &mut Canvas, from: Vec3, to: Vec3, material: Material) {
    let way = (to - from).truncate();
    let length = way.length();
    canvas.push().translate(from).rotate(Quat::from_rotation_z(way.to_angle()));
    canvas
        .polygon(
            &[vec2(0.0, -0.2), vec2(length, -0.2), vec2(length, 0.2), vec2(0.0, 0.2)],
            material,
        )
        .pop();
}
