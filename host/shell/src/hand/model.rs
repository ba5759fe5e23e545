//! A hand's stance, and its skin, cuff and sleeve in that stance.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::flesh::{Flesh, phalanges};
use super::skeleton::{DIGITS, FOREARM, PALM, Pose, bone};
use crate::scene::{Camera, Canvas, Material, Mesh, Quality, Receives};

/// The height at which a hand follows the pointer.
pub const HOVER: f32 = 3.4;

const CUFF: Material =
    Material { softness: 0.5, ..Material::matte(0xf1eee6).receiving(Receives::Nothing) };
const BUTTON: Material = Material::glossy(0xc9a24a).receiving(Receives::Nothing);

/// Radius, and distance up the arm from the wrist.
const CUFF_PROFILE: [Vec2; 7] = [
    vec2(2.0, 2.6),
    vec2(2.95, 1.7),
    vec2(3.15, 1.65),
    vec2(3.27, 1.85),
    vec2(3.3, 2.4),
    vec2(3.4, 5.5),
    vec2(3.0, 5.6),
];
/// It reaches out of the picture, with a few folds on the way.
const SLEEVE_PROFILE: [Vec2; 16] = [
    vec2(3.0, 4.6),
    vec2(3.6, 4.2),
    vec2(3.85, 4.35),
    vec2(3.9, 5.2),
    vec2(4.0, 9.0),
    vec2(4.35, 14.0),
    vec2(4.25, 17.0),
    vec2(4.8, 22.0),
    vec2(4.65, 25.0),
    vec2(5.2, 29.0),
    vec2(5.0, 33.0),
    vec2(5.4, 42.0),
    vec2(5.6, 52.0),
    vec2(5.8, 63.0),
    vec2(5.9, 76.0),
    vec2(6.0, 92.0),
];
/// Up the arm, the ends of the capsules that throw its shadow. Each is higher, and so more blurred.
const ARM_SHADOW: [f32; 6] = [0.0, 11.0, 22.0, 34.0, 48.0, 64.0];
/// How much a hand that hides something lets through.
const SHEEREST: f32 = 0.62;

/// Where a hand is and what it is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    /// The point between the tips of its thumb and forefinger.
    pub grip: Vec3,
    /// Radians anticlockwise from pointing along y.
    pub heading: f32,
    pub pose: Pose,
}

impl Stance {
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        let turn = Vec2::from_angle(self.heading).angle_to(Vec2::from_angle(other.heading));
        Self {
            grip: self.grip.lerp(other.grip, share),
            heading: self.heading + turn * share,
            pose: self.pose.lerp(&other.pose, share),
        }
    }

    fn placement(&self) -> Affine3A {
        let [finger, thumb] = self.pose.pinching_tips();
        Affine3A::from_rotation_translation(Quat::from_rotation_z(self.heading), self.grip)
            * Affine3A::from_translation(-finger.midpoint(thumb))
    }

    /// The same stance, raised as far as it must be for every joint to clear a surface whose
    /// height `floor` gives.
    pub fn above(&self, floor: impl Fn(Vec2) -> f32) -> Self {
        let placement = self.placement();
        let bones = self.pose.bones();
        let sunk = phalanges().as_flattened().iter().fold(0.0, |deepest: f32, phalanx| {
            let joint = placement.transform_point3(phalanx.placed(&bones).ends[1]);
            deepest.max(floor(joint.truncate()) + phalanx.radii[1] - joint.z)
        });
        Self { grip: self.grip + Vec3::Z * sunk, ..*self }
    }

    /// How opaque it may be, with these points in sight through its palm and its arm.
    pub fn opacity_over(&self, points: impl IntoIterator<Item = Vec3>, camera: &Camera) -> f32 {
        let bones = self.pose.bones();
        let placement = self.placement();
        let [knuckles, elbow] = [(PALM, 9.0), (FOREARM, -50.0)].map(|(bone, along)| {
            camera.flatten((placement * bones[bone]).transform_point3(Vec3::Y * along))
        });
        let spine = elbow - knuckles;
        let covers = |point: Vec3| {
            let offset = camera.flatten(point) - knuckles;
            let nearest =
                spine * (offset.dot(spine) / spine.length_squared().max(0.01)).clamp(0.0, 1.0);
            ((7.0 - offset.distance(nearest)) / 2.0).clamp(0.0, 1.0)
        };
        1.0 - SHEEREST * points.into_iter().map(covers).fold(0.0, f32::max)
    }

    /// The middle of the hollow of the hand.
    pub fn hollow(&self) -> Affine3A {
        self.placement()
            * self.pose.bones()[PALM]
            * Affine3A::from_translation(vec3(-0.2, 7.6, -2.5))
    }
}

/// How one person's hand looks.
pub struct Hand {
    skin: Material,
    sleeve: Material,
    /// The skin in the last pose, which a hand that only travels keeps.
    posed: RefCell<Option<(Pose, Quality, Arc<Mesh>)>>,
}

impl Hand {
    /// The far player's, and the near one's.
    pub fn pair() -> [Self; 2] {
        [Self::new(0xbd8b68, 0x5a2f2c), Self::new(0xe2b092, 0x2b3950)]
    }

    fn new(skin: u32, sleeve: u32) -> Self {
        let soft = |colour| Material {
            softness: 0.45,
            ..Material::matte(colour).receiving(Receives::Nothing)
        };
        Self {
            skin: Material { gloss: 0.07, ..soft(skin) },
            sleeve: soft(sleeve),
            posed: RefCell::default(),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, stance: &Stance, opacity: f32) {
        let nail =
            Material { colour: self.skin.colour * vec3(1.1, 0.98, 1.04), gloss: 0.25, ..self.skin };
        let [flesh, nail, cuff, button, sleeve] = [self.skin, nail, CUFF, BUTTON, self.sleeve]
            .map(|material| Material { opacity, ..material });
        let bones = stance.pose.bones();
        let quality = canvas.quality();
        let kept = self.posed.take().filter(|kept| (kept.0, kept.1) == (stance.pose, quality));
        let skin = kept.map_or_else(|| Arc::new(Flesh::of(quality).posed(&bones)), |kept| kept.2);
        self.posed.replace(Some((stance.pose, quality, skin.clone())));
        canvas.push().transform(stance.placement()).mesh(skin, flesh);

        for (index, digit) in DIGITS.iter().enumerate() {
            let radius = digit.radii[3];
            canvas.push().transform(bones[bone(index, 2)]).translate(vec3(
                0.0,
                digit.lengths[2] - 0.2,
                0.66 * radius,
            ));
            canvas
                .rotate(Quat::from_rotation_x(-0.12))
                .scale(vec3(0.72, 1.0, 0.42) * radius)
                .sphere(1.0, nail)
                .pop();
        }
        for phalanx in phalanges().as_flattened() {
            let ends = phalanx.placed(&bones).ends;
            canvas.airborne_shadow(ends[0], ends[1], phalanx.radii[1] + 0.1);
        }
        canvas
            .push()
            .transform(bones[PALM])
            .airborne_shadow(vec3(0.0, 2.5, 0.0), vec3(0.0, 6.0, 0.0), 3.7)
            .pop();

        // From here z runs up the arm, which is flatter than it is wide.
        canvas.transform(bones[FOREARM]).rotate(Quat::from_rotation_x(FRAC_PI_2));
        for ends in ARM_SHADOW.windows(2) {
            canvas.airborne_shadow(Vec3::Z * ends[0], Vec3::Z * ends[1], 3.2 + ends[0] / 25.0);
        }
        canvas
            .push()
            .translate(vec3(-3.25, 0.2, 3.0))
            .scale(vec3(0.4, 1.0, 1.0))
            .sphere(0.45, button)
            .pop();
        canvas
            .scale(vec3(1.0, 0.76, 1.0))
            .lathe(&CUFF_PROFILE, cuff)
            .lathe(&SLEEVE_PROFILE, sleeve)
            .pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pinch_is_level_and_as_wide_as_asked() {
        for width in [2.0, 3.6, 5.0] {
            let [finger, thumb] = Pose::pinch(width).pinching_tips();
            let gap = finger.distance(thumb) - DIGITS[0].radii[3] - DIGITS[4].radii[3];
            assert!(
                (gap - width).abs() < 0.25 && (finger.z - thumb.z).abs() < 0.25,
                "{width}: {finger} {thumb}"
            );
        }
    }

    #[test]
    fn no_part_of_the_skin_goes_through_the_table() {
        for pose in [Pose::RELAXED, Pose::FIST, Pose::OPEN, Pose::pinch(3.6), Pose::pinch(5.0)] {
            let stance = Stance { grip: Vec3::NEG_Z, heading: 1.0, pose }.above(|_| 0.0);
            let skin = Flesh::of(Quality::High).posed(&pose.bones());
            let heights = skin
                .vertices
                .iter()
                .map(|vertex| stance.placement().transform_point3(vertex.position).z);
            let lowest = heights.fold(f32::MAX, f32::min);
            assert!(lowest.abs() < 0.15, "{lowest} in {pose:?}");
        }
    }
}
