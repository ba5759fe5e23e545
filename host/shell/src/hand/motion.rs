//! How a player's hand comes to the board, and gets from one stance to another.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3};

use super::{Pose, Stance};
use crate::scene::Camera;

impl Stance {
    /// A hand at `grip`. Each comes in from its player's right, which leaves the grip in sight.
    pub fn reaching(is_near: bool, camera: &Camera, grip: Vec3, pose: Pose) -> Self {
        let (facing, slant) = if is_near { (camera.turn, 0.95) } else { (PI, 0.55) };
        let leftwards = -grip.truncate().dot(Vec2::from_angle(facing));
        Self { grip, heading: facing + slant + 0.009 * leftwards, pose }
    }

    /// A hand that has nothing to do.
    pub fn resting(is_near: bool) -> Self {
        let (grip, heading) = if is_near {
            (vec3(24.0, -30.5, 0.0), 1.15)
        } else {
            (vec3(-22.0, 29.0, 0.0), PI + 0.55)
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
