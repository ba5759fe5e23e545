//! Where the table is seen from.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::camera::rh::{proj::opengl, view};
use glam::{Mat3, Mat4, Quat, Vec2, Vec3, vec2, vec3};

const FIELD_OF_VIEW: f32 = 0.52;
/// Half the width and height that the home view takes in, at the centre of the table.
const FRAMED: Vec2 = vec2(38.5, 27.5);
const LOWEST: f32 = 0.25;

/// A camera that circles the centre of the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Radians around the table, from the near player's seat.
    pub turn: f32,
    /// Radians above the table.
    pub tilt: f32,
    /// 1 takes in the whole board.
    pub zoom: f32,
}

impl Camera {
    pub const HOME: Self = Self { turn: 0.0, tilt: 0.93, zoom: 1.0 };
    pub const ABOVE: Self = Self { turn: 0.0, tilt: FRAC_PI_2, zoom: 0.93 };

    pub fn orbit(&mut self, by: Vec2) {
        self.turn = (self.turn - by.x + PI).rem_euclid(TAU) - PI;
        self.tilt = (self.tilt + by.y).clamp(LOWEST, FRAC_PI_2);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(0.6, 2.2);
    }

    /// Goes a `share` of the way to `goal`, or all of it when it is nearly there.
    pub fn approach(&mut self, goal: Self, share: f32) {
        let [from, to] = [*self, goal].map(|camera| vec3(camera.turn, camera.tilt, camera.zoom));
        let [turn, tilt, zoom] =
            if from.abs_diff_eq(to, 0.004) { to } else { from.lerp(to, share) }.to_array();
        *self = Self { turn, tilt, zoom };
    }

    fn facing(&self) -> Quat {
        Quat::from_rotation_z(self.turn) * Quat::from_rotation_x(FRAC_PI_2 - self.tilt)
    }

    /// About where a point is seen, in centimetres across and up the picture.
    pub fn flatten(&self, point: Vec3) -> Vec2 {
        (self.facing().inverse() * point).truncate()
    }

    /// The lens for a picture of this many pixels, of which `margins` at the top, right and bottom
    /// are covered by panels.
    pub fn lens(self, size: [u32; 2], margins: [f32; 3]) -> Lens {
        let whole = vec2(size[0] as f32, size[1] as f32);
        let [top, right, bottom] = margins;
        let free = (whole - vec2(right, top + bottom)).max(whole / 4.0);
        let shift = Mat4::from_translation((vec2(-right, bottom - top) / whole).extend(0.0));
        let fit = shift * Mat4::from_scale((free / whole).extend(1.0));
        let aspect = free.x / free.y;
        let distance = FRAMED.y.max(FRAMED.x / aspect) / (FIELD_OF_VIEW / 2.0).tan() / self.zoom;
        let facing = self.facing();
        // Perspective makes the near half larger, so the middle of the picture is nearer too.
        let target = Quat::from_rotation_z(self.turn) * vec3(0.0, -3.0 * self.tilt.cos(), 0.0);
        let eye = target + facing * Vec3::Z * distance;
        let projection = opengl::perspective(FIELD_OF_VIEW, aspect, Lens::NEAR, distance + 300.0);
        Lens {
            eye,
            to_clip: fit * projection * view::look_at_mat4(eye, target, facing * Vec3::Y),
            size,
        }
    }
}

/// A camera fitted to a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub eye: Vec3,
    pub to_clip: Mat4,
    pub size: [u32; 2],
}

impl Lens {
    /// Nothing nearer than this is drawn.
    pub const NEAR: f32 = 5.0;

    fn pixels(&self) -> Vec2 {
        vec2(self.size[0] as f32, self.size[1] as f32)
    }

    /// The pixel, from the top left, at which a point is seen.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let clip = self.to_clip * point.extend(1.0);
        (vec2(clip.x, -clip.y) / clip.w.max(0.01) + 1.0) / 2.0 * self.pixels()
    }

    /// The way from the eye to what is seen at a pixel, at a depth of 1.
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        let across = pixel / self.pixels() * 2.0 - 1.0;
        let [x, y, _, depth] = [0, 1, 2, 3].map(|row| self.to_clip.row(row).truncate());
        Mat3::from_cols(x, y, depth).transpose().inverse() * vec3(across.x, -across.y, 1.0)
    }

    /// The point at this height that is seen at a pixel.
    pub fn point_at(&self, pixel: Vec2, height: f32) -> Vec3 {
        let ray = self.ray(pixel);
        (self.eye + ray * (height - self.eye.z) / ray.z.min(-1e-3)).with_z(height)
    }
}
