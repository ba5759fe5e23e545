//! The bones of a right hand, and its poses.
//!
//! The wrist is at the origin, the fingers point along y, the back of the hand faces up, and the
//! thumb is on the side of negative x. Each bone runs along its own y, and bends towards its -z.

use std::sync::LazyLock;

use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};

pub(super) const PALM: usize = 0;
pub(super) const FOREARM: usize = 1;
pub(super) const BONES: usize = 17;
pub(super) const THUMB: usize = 4;

/// A finger or the thumb: three bones that taper.
pub(super) struct Digit {
    pub(super) base: Vec3,
    pub(super) lengths: [f32; 3],
    /// At the base, the two joints and the tip.
    pub(super) radii: [f32; 4],
    /// Degrees to the left when the hand is spread.
    splay: f32,
}

pub(super) const DIGITS: [Digit; 5] = [
    Digit {
        base: vec3(-2.75, 8.5, 0.1),
        lengths: [4.3, 2.45, 1.65],
        radii: [1.1, 0.94, 0.8, 0.7],
        splay: 11.0,
    },
    Digit {
        base: vec3(-0.7, 8.9, 0.42),
        lengths: [4.7, 2.8, 1.75],
        radii: [1.12, 0.96, 0.82, 0.72],
        splay: 1.0,
    },
    Digit {
        base: vec3(1.25, 8.45, 0.22),
        lengths: [4.4, 2.65, 1.7],
        radii: [1.05, 0.9, 0.77, 0.67],
        splay: -9.0,
    },
    Digit {
        base: vec3(2.95, 7.55, -0.25),
        lengths: [3.5, 1.95, 1.55],
        radii: [0.97, 0.8, 0.69, 0.6],
        splay: -21.0,
    },
    Digit {
        base: vec3(-1.65, 1.9, -0.55),
        lengths: [4.3, 3.2, 2.1],
        radii: [1.6, 1.17, 1.02, 0.82],
        splay: 0.0,
    },
];

/// The index of a digit's bone, counted from its base.
pub(super) const fn bone(digit: usize, joint: usize) -> usize {
    2 + 3 * digit + joint
}

/// Angles in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Each finger's bend at its three joints.
    curls: [Vec3; 4],
    /// From 0 for parallel fingers to 1 for spread ones.
    spread: f32,
    /// The thumb's swing outwards, its drop below the palm, and its twist.
    thumb: Vec3,
    thumb_curls: [f32; 2],
    /// How far the hand points up, and how far its thumb side is raised.
    pitch: f32,
    roll: f32,
}

impl Pose {
    /// The pose in which the flesh is modelled, with no digit near another.
    pub(super) const MODELLED: Self = Self {
        curls: [vec3(18.0, 20.0, 12.0); 4],
        spread: 1.0,
        thumb: vec3(46.0, 28.0, 62.0),
        thumb_curls: [14.0, 14.0],
        pitch: 0.0,
        roll: 0.0,
    };
    pub const RELAXED: Self = Self {
        curls: [
            vec3(14.0, 22.0, 12.0),
            vec3(18.0, 28.0, 15.0),
            vec3(21.0, 33.0, 17.0),
            vec3(22.0, 34.0, 18.0),
        ],
        spread: 0.45,
        thumb: vec3(36.0, 26.0, 62.0),
        thumb_curls: [16.0, 12.0],
        pitch: 6.0,
        roll: 8.0,
    };
    /// Closed round the dice.
    pub const FIST: Self = Self {
        curls: [
            vec3(52.0, 78.0, 42.0),
            vec3(58.0, 80.0, 44.0),
            vec3(62.0, 82.0, 44.0),
            vec3(66.0, 80.0, 44.0),
        ],
        spread: 0.1,
        thumb: vec3(30.0, 36.0, 70.0),
        thumb_curls: [22.0, 34.0],
        pitch: 10.0,
        roll: 38.0,
    };
    /// Flung open, having let them go.
    pub const OPEN: Self = Self {
        curls: [
            vec3(6.0, 10.0, 5.0),
            vec3(8.0, 12.0, 6.0),
            vec3(11.0, 15.0, 8.0),
            vec3(13.0, 17.0, 9.0),
        ],
        spread: 0.85,
        thumb: vec3(50.0, 20.0, 58.0),
        thumb_curls: [6.0, 2.0],
        pitch: 8.0,
        roll: 48.0,
    };

    /// Thumb and forefinger level with each other, on either side of something of this width.
    pub fn pinch(width: f32) -> Self {
        static NARROW_AND_WIDE: LazyLock<[Pose; 2]> = LazyLock::new(|| {
            [(2.0, 46.0), (6.0, 26.0)].map(|(gap, curl)| Pose::solve_pinch(gap, curl))
        });
        NARROW_AND_WIDE[0].lerp(&NARROW_AND_WIDE[1], (width - 2.0) / 4.0)
    }

    /// Nudges the thumb's joints, one at a time, until its tip is where it should be.
    fn solve_pinch(gap: f32, curl: f32) -> Self {
        let mut pose = Self {
            curls: [
                vec3(curl, 34.0, 16.0),
                vec3(curl - 9.0, 36.0, 18.0),
                vec3(curl - 14.0, 38.0, 18.0),
                vec3(curl - 19.0, 34.0, 18.0),
            ],
            spread: 0.4,
            thumb: vec3(28.0, 42.0, 72.0),
            thumb_curls: [14.0, 14.0],
            pitch: 2.0,
            roll: 4.0,
        };
        let across = gap + DIGITS[0].radii[3] + DIGITS[THUMB].radii[3];
        let miss = |pose: &Self| {
            let [finger, thumb] = pose.pinching_tips();
            let strain: f32 = pose.thumb_curls.iter().map(|curl| (curl - 14.0).powi(2)).sum();
            (thumb.distance(finger) - across).powi(2)
                + (thumb.z - finger.z).powi(2)
                + 0.03 * (thumb.x + 3.9).powi(2)
                + 0.0002 * strain
        };
        for (round, joint) in (0..60).flat_map(|round| (0..4).map(move |joint| (round, joint))) {
            let nudged = [-1.0, 0.0, 1.0].map(|direction| {
                let mut nudged = pose;
                let angle = if joint < 2 {
                    &mut nudged.thumb[joint]
                } else {
                    &mut nudged.thumb_curls[joint - 2]
                };
                *angle += direction * 3.0 * 0.95f32.powi(round);
                nudged
            });
            pose = nudged.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(pose);
        }
        pose
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self {
            curls: std::array::from_fn(|finger| {
                self.curls[finger].lerp(other.curls[finger], share)
            }),
            spread: mix(self.spread, other.spread),
            thumb: self.thumb.lerp(other.thumb, share),
            thumb_curls: [0, 1].map(|joint| mix(self.thumb_curls[joint], other.thumb_curls[joint])),
            pitch: mix(self.pitch, other.pitch),
            roll: mix(self.roll, other.roll),
        }
    }

    /// Where each bone is.
    pub(super) fn bones(&self) -> [Affine3A; BONES] {
        let turn = |z: f32, x: f32, y: f32| {
            Quat::from_euler(EulerRot::ZXY, z.to_radians(), x.to_radians(), y.to_radians())
        };
        let mut bones = [Affine3A::from_quat(turn(0.0, self.pitch, self.roll)); BONES];
        // The arm comes down from the elbow, whichever way the hand points.
        bones[FOREARM] = Affine3A::from_quat(turn(
            0.0,
            if *self == Self::MODELLED { 0.0 } else { -9.0 },
            0.8 * self.roll,
        ));
        for (index, digit) in DIGITS.iter().enumerate() {
            let (base, bends) = match self.curls.get(index) {
                Some(curl) => (turn(digit.splay * self.spread, -curl.x, 0.0), [curl.y, curl.z]),
                None => (turn(self.thumb.x, -self.thumb.y, -self.thumb.z), self.thumb_curls),
            };
            bones[bone(index, 0)] =
                bones[PALM] * Affine3A::from_rotation_translation(base, digit.base);
            for joint in 0..2 {
                let onwards = Affine3A::from_rotation_translation(
                    turn(0.0, -bends[joint], 0.0),
                    Vec3::Y * digit.lengths[joint],
                );
                bones[bone(index, joint + 1)] = bones[bone(index, joint)] * onwards;
            }
        }
        bones
    }

    /// The centres of the tips of the forefinger and the thumb.
    pub(super) fn pinching_tips(&self) -> [Vec3; 2] {
        let bones = self.bones();
        [0, THUMB]
            .map(|digit| bones[bone(digit, 2)].transform_point3(Vec3::Y * DIGITS[digit].lengths[2]))
    }
}
