//! How a player's hand comes to the board, and gets from one stance to another.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Pose, Stance};
use crate::scene::Camera;

/// Well to the right of each player, so that the hand leaves its own grip in sight.
const NEAR_SHOULDER: Vec2 = vec2(54.0, -60.0);
const FAR_SHOULDER: Vec2 = vec2(-44.0, 66.0);

impl Stance {
    /// A hand at `grip`, on an arm that comes from its player's right shoulder.
    pub fn reaching(is_near: bool, camera: &Camera, grip: Vec3, pose: Pose) -> Self {
        let shoulder = if is_near {
            Vec2::from_angle(camera.turn).rotate(NEAR_SHOULDER)
        } else {
            FAR_SHOULDER
        };
        Self { grip, heading: Vec2::Y.angle_to(grip.truncate() - shoulder), pose }
    }

    /// A hand that has nothing to do, on the table and clear of the board.
    pub fn resting(is_near: bool) -> Self {
        let (grip, heading) = if is_near {
            (vec3(19.0, -33.0, 0.0), 1.05)
        } else {
            (vec3(-20.0, 31.0, 0.0), PI + 0.6)
        };
        Self { grip, heading, pose: Pose::RELAXED }
    }

    /// Drifts towards `goal`, quickly if it is `keen`, and says whether it has further to go.
    pub fn approach(&mut self, goal: Self, seconds: f32, keen: bool) -> bool {
        let arrived = self.grip.distance(goal.grip) < 0.02
            && (self.heading - goal.heading).sin().abs() < 0.002;
        *self = if arrived {
            goal
        } else {
            self.lerp(&goal, 1.0 - (-seconds * if keen { 20.0 } else { 7.0 }).exp())
        };
        *self != goal
    }
}

/// One smooth movement.
pub struct Motion {
    from: Stance,
    pub to: Stance,
    /// How high it swings on the way.
    arc: f32,
    seconds: f32,
    elapsed: f32,
}

impl Motion {
    pub fn new(from: Stance, to: Stance, arc: f32, seconds: f32) -> Self {
        Self { from, to, arc, seconds, elapsed: 0.0 }
    }

    /// The same, except that one which swings takes longer the further it goes.
    pub fn paced(from: Stance, to: Stance, arc: f32, seconds: f32) -> Self {
        Self::new(
            from,
            to,
            arc,
            seconds + if arc > 0.0 { from.grip.distance(to.grip).sqrt() / 20.0 } else { 0.0 },
        )
    }

    /// Moves `hand` on. Once it has arrived, this returns the seconds that are left over.
    pub fn advance(&mut self, hand: &mut Stance, seconds: f32) -> Option<f32> {
        self.elapsed += seconds;
        let share = (self.elapsed / self.seconds).min(1.0);
        *hand = self.from.lerp(&self.to, self.eased());
        hand.grip.z += self.arc * 4.0 * share * (1.0 - share);
        (share >= 1.0).then_some(self.elapsed - self.seconds)
    }

    /// How far it has come, from 0 to 1.
    pub fn eased(&self) -> f32 {
        let share = (self.elapsed / self.seconds).min(1.0);
        share * share * (3.0 - 2.0 * share)
    }
}
