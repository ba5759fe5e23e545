//! One die, and how it looks.

use glam::{Quat, Vec3, vec2};

use crate::scene::{Canvas, Material};

pub const SIZE: f32 = 2.7;
pub(super) const ROUNDING: f32 = 0.34;

/// The faces 1 to 6. Opposite ones add up to seven, and 1, 2, 3 run anticlockwise round a corner.
pub(super) const FACES: [Vec3; 6] =
    [Vec3::Z, Vec3::X, Vec3::Y, Vec3::NEG_Y, Vec3::NEG_X, Vec3::NEG_Z];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Die {
    pub centre: Vec3,
    pub turn: Quat,
}

impl Die {
    /// A die that lies at `centre` showing `number`, twisted by some radians.
    pub fn showing(number: u8, centre: Vec3, twist: f32) -> Self {
        Self {
            centre,
            turn: Quat::from_rotation_z(twist)
                * Quat::from_rotation_arc(FACES[usize::from(number) - 1], Vec3::Z),
        }
    }

    /// The face that is most nearly on top, and how nearly: 1 when the die lies flat.
    pub fn top(&self) -> (u8, f32) {
        let heights = (1..).zip(FACES.map(|face| (self.turn * face).z));
        heights.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((1, 0.0))
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            centre: self.centre.lerp(other.centre, share),
            turn: self.turn.slerp(other.turn, share),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, body: Material, pips: Material) {
        canvas.resting_shadow(
            self.centre - Vec3::Z * 0.7,
            self.centre + Vec3::Z * 0.7,
            0.56 * SIZE,
        );
        canvas.push().translate(self.centre).rotate(self.turn).cuboid(
            Vec3::splat(SIZE),
            ROUNDING,
            body,
        );
        for (number, face) in (1..).zip(FACES) {
            let pairs = [(2, vec2(1.0, 1.0)), (4, vec2(1.0, -1.0)), (6, vec2(1.0, 0.0))];
            let pairs = pairs
                .into_iter()
                .filter(|(least, _)| number >= *least)
                .flat_map(|(_, pip)| [pip, -pip]);
            for pip in pairs.chain((number % 2 == 1).then_some(glam::Vec2::ZERO)) {
                canvas.push().rotate(Quat::from_rotation_arc(Vec3::Z, face));
                canvas
                    .translate((pip * 0.25 * SIZE).extend(SIZE / 2.0 + 0.015))
                    .disc(0.108 * SIZE, pips)
                    .pop();
            }
        }
        canvas.pop();
    }
}
