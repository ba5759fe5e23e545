//! A throw under rigid-body physics that ends on numbers chosen beforehand.
//!
//! The whole throw is simulated first. A cube looks the same after a quarter turn, so each die is
//! then given, from its very first frame, the quarter turns that leave the right number on top.

use glam::{Quat, Vec2, Vec3, vec3};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};

use super::die::{Die, FACES, ROUNDING, SIZE};

const FRAMES_PER_SECOND: f32 = 240.0;
const LONGEST: usize = 600;
/// A die that is cocked, on a checker or still moving means another try, as it does at a table.
const TRIES: usize = 30;
/// Less than the real 981, which is over too fast to follow on a screen.
const GRAVITY: f32 = 520.0;

/// Where dice can fall: a floor at height 0 between four walls, with round things standing on it.
#[derive(Clone, Debug)]
pub struct Arena {
    pub low: Vec2,
    pub high: Vec2,
    /// The foot of each, its radius and its height.
    pub obstacles: Vec<(Vec3, f32, f32)>,
}

/// Every frame of two dice, from the hand to rest.
#[derive(Clone, Debug)]
pub struct Throw(Vec<[Die; 2]>);

impl Throw {
    /// Dice that leave `from` at about `velocity`, and land flat showing `numbers`.
    pub fn new(arena: &Arena, from: Vec3, velocity: Vec3, numbers: [u8; 2], seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let found = (0..TRIES).find_map(|_| simulate(arena, from, velocity, &mut rng));
        let Some(mut frames) = found else { return Self::placed(arena, numbers) };
        let last = frames[frames.len() - 1];
        for die in 0..2 {
            let [wanted, landed] =
                [numbers[die], last[die].top().0].map(|number| FACES[usize::from(number) - 1]);
            let half_turn =
                Quat::from_axis_angle(vec3(wanted.y, wanted.z, wanted.x), std::f32::consts::PI);
            let relabel =
                if wanted == -landed { half_turn } else { Quat::from_rotation_arc(wanted, landed) };
            frames.iter_mut().for_each(|frame| frame[die].turn *= relabel);
        }
        Self(frames)
    }

    /// Dice that simply lie in the middle.
    pub fn placed(arena: &Arena, numbers: [u8; 2]) -> Self {
        let middle = arena.low.midpoint(arena.high).extend(SIZE / 2.0);
        let die =
            |index: usize, aside: Vec3, twist| Die::showing(numbers[index], middle + aside, twist);
        Self(vec![[die(0, vec3(-2.2, 0.4, 0.0), 0.25), die(1, vec3(2.0, -0.4, 0.0), -0.4)]])
    }

    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / FRAMES_PER_SECOND
    }

    /// The dice at some time after they left the hand.
    pub fn at(&self, seconds: f32) -> [Die; 2] {
        self.0[((seconds * FRAMES_PER_SECOND) as usize).min(self.0.len() - 1)]
    }
}

fn simulate(
    arena: &Arena,
    from: Vec3,
    velocity: Vec3,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Vec<[Die; 2]>> {
    let mut world = PhysicsWorld::new();
    world.gravity = Vec3::NEG_Z * GRAVITY;
    world.integration_parameters.dt = FRAMES_PER_SECOND.recip();
    world.integration_parameters.length_unit = 8.0;
    let middle = arena.low.midpoint(arena.high).extend(0.0);
    let half = ((arena.high - arena.low) / 2.0).extend(0.0);
    world.insert_collider(
        ColliderBuilder::cuboid(60.0, 60.0, 5.0).translation(middle - Vec3::Z * 5.0).friction(0.7),
        None,
    );
    for side in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y] {
        // Only the foot of a wall is ever struck. The rest keeps a freak bounce on the board.
        world.insert_collider(
            ColliderBuilder::cuboid(40.0, 40.0, 40.0)
                .translation(middle + side * (half + 40.0))
                .restitution(0.6)
                .friction(0.2),
            None,
        );
    }
    for &(foot, radius, height) in &arena.obstacles {
        let upright = ColliderBuilder::cylinder(height / 2.0, radius)
            .rotation(Vec3::X * std::f32::consts::FRAC_PI_2);
        world.insert_collider(
            upright.translation(foot + Vec3::Z * height / 2.0).friction(0.1),
            None,
        );
    }
    let mut jitter = |size: f32| Vec3::from_array([(); 3].map(|()| rng.random_range(-size..size)));
    let apart = velocity.cross(Vec3::Z).normalize_or(Vec3::X);
    let dice = [-1.0, 1.0].map(|side: f32| {
        let body = RigidBodyBuilder::dynamic()
            .translation(from + apart * side * 0.72 * SIZE)
            .rotation(jitter(3.0));
        let body = body
            .linvel(velocity + jitter(9.0))
            .angvel(jitter(18.0) - apart * 14.0)
            .angular_damping(0.6);
        let core = SIZE / 2.0 - ROUNDING;
        world
            .insert(
                body,
                ColliderBuilder::round_cuboid(core, core, core, ROUNDING)
                    .restitution(0.5)
                    .friction(0.5),
            )
            .0
    });
    let mut frames = Vec::new();
    let mut still_for = 0;
    while still_for < 12 && frames.len() < LONGEST {
        let bodies = dice.map(|die| &world.bodies[die]);
        frames.push(bodies.map(|body| Die { centre: body.translation(), turn: *body.rotation() }));
        let still =
            bodies.iter().all(|body| body.linvel().length() < 0.3 && body.angvel().length() < 0.2);
        still_for = if still { still_for + 1 } else { 0 };
        world.step();
    }
    let lies_flat = |die: &Die| die.top().1 > 0.9998 && die.centre.z < 0.55 * SIZE;
    (frames.len() < LONGEST && frames.last()?.iter().all(lies_flat)).then_some(frames)
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn dice_tumble_off_a_wall_and_land_flat_on_the_numbers_asked_for_without_a_jump() {
        let obstacles =
            (0..5).map(|row| (vec3(4.0, -19.0 + 3.6 * row as f32, 0.0), 1.8, 0.9)).collect();
        let arena = Arena { low: vec2(2.0, -21.5), high: vec2(24.8, 21.5), obstacles };
        let mut struck_a_wall = 0;
        for seed in 0..36 {
            let numbers = [seed as u8 / 6 + 1, seed as u8 % 6 + 1];
            let Throw(frames) =
                Throw::new(&arena, vec3(20.0, -3.0, 7.0), vec3(-72.0, 12.0, 0.0), numbers, seed);
            assert!(frames.len() > 100, "throw {seed} was not simulated");
            let last = frames[frames.len() - 1];
            assert_eq!(last.map(|die| die.top().0), numbers);
            for (before, after) in frames.as_flattened().iter().zip(&frames.as_flattened()[2..]) {
                assert!(
                    before.centre.distance(after.centre) < 0.6
                        && before.turn.angle_between(after.turn) < 0.6
                );
                assert!(after.centre.z > 0.4 * SIZE && after.centre.x > arena.low.x + 0.35 * SIZE);
            }
            struck_a_wall += usize::from(
                frames.as_flattened().iter().any(|die| die.centre.x < arena.low.x + 0.8 * SIZE),
            );
        }
        assert!(struck_a_wall > 12, "{struck_a_wall}");
    }
}
