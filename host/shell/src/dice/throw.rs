//! A throw under rigid-body physics that ends on numbers chosen beforehand.
//!
//! The whole throw is simulated first. A cube looks the same after a quarter turn, so each die is
//! then given, from its very first frame, the quarter turns that leave the right number on top.

use std::ops::Range;

use glam::{Quat, Vec2, Vec3, vec3};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};

use super::die::{Die, FACES, ROUNDING, SIZE};
use crate::sound::Sound;

const FRAMES_PER_SECOND: f32 = 240.0;
/// In frames. Dice that drop dead do not look thrown.
const SHORTEST: usize = 101;
const LONGEST: usize = 600;
/// A die that is cocked, on a checker or too near one means another try, which nobody sees.
const TRIES: u8 = 24;
/// Each try is so much gentler than the first, to stop short of the checkers by the far wall.
const EASING: f32 = 0.025;
/// From a die's centre to the edge of a checker that it lies clear of.
pub const CLEARANCE: f32 = SIZE;
/// So near the ends of the arena, checkers are about to be set down.
const END_ZONE: f32 = 7.0;
/// Changes of velocity within one frame, in centimetres a second.
const SOFTEST_IMPACT: f32 = 9.0;
const HARDEST_IMPACT: f32 = 120.0;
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

impl Arena {
    /// How far the dice are from the nearest thing that stands on it, from the ends, or from each other.
    fn clearance(&self, dice: &[Die]) -> f32 {
        let clearance = |die: &Die| {
            let at = die.centre.truncate();
            let gaps = self
                .obstacles
                .iter()
                .map(|(foot, radius, _)| foot.truncate().distance(at) - radius);
            gaps.fold((at.y - self.low.y).min(self.high.y - at.y) - END_ZONE, f32::min)
        };
        let apart =
            dice.windows(2).map(|pair| pair[0].centre.distance(pair[1].centre) - SIZE / 2.0);
        dice.iter().map(clearance).chain(apart).fold(f32::MAX, f32::min)
    }
}

/// Every frame of one die or two, from the hand to rest.
#[derive(Clone, Debug)]
pub struct Throw {
    frames: Vec<Vec<Die>>,
    /// Each with its frame.
    impacts: Vec<(usize, Sound)>,
}

impl Throw {
    /// Dice that leave `from` at about `velocity`, and land flat showing `numbers`.
    pub fn new(arena: &Arena, from: Vec3, velocity: Vec3, numbers: &[u8], seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let clearance = |throw: &Self| arena.clearance(throw.at(f32::MAX));
        let mut best: Option<Self> = None;
        let velocities = (0..TRIES).map(|tried| velocity * (1.0 - EASING * f32::from(tried)));
        for throw in velocities
            .filter_map(|velocity| simulate(arena, from, velocity, numbers.len(), &mut rng))
        {
            let is_clear = clearance(&throw) >= CLEARANCE;
            best = best.filter(|best| clearance(best) > clearance(&throw)).or(Some(throw));
            if is_clear {
                break;
            }
        }
        let Some(mut throw) = best else { return Self::placed(arena, numbers) };
        for (die, &number) in numbers.iter().enumerate() {
            let [wanted, landed] = [number, throw.at(f32::MAX)[die].top().0]
                .map(|number| FACES[usize::from(number) - 1]);
            let half_turn =
                Quat::from_axis_angle(vec3(wanted.y, wanted.z, wanted.x), std::f32::consts::PI);
            let relabel =
                if wanted == -landed { half_turn } else { Quat::from_rotation_arc(wanted, landed) };
            throw.frames.iter_mut().for_each(|frame| frame[die].turn *= relabel);
        }
        throw
    }

    /// Dice that simply lie in the middle.
    pub fn placed(arena: &Arena, numbers: &[u8]) -> Self {
        let middle = arena.low.midpoint(arena.high).extend(SIZE / 2.0);
        let die = |(&number, (aside, twist)): (&u8, (f32, f32))| {
            Die::showing(number, middle + Vec3::X * aside, twist)
        };
        let dice = numbers.iter().zip([(-2.5, 0.15), (2.3, -0.2)]).map(die).collect();
        Self { frames: vec![dice], impacts: Vec::new() }
    }

    pub fn seconds(&self) -> f32 {
        self.frames.len() as f32 / FRAMES_PER_SECOND
    }

    /// The dice at some time after they left the hand.
    pub fn at(&self, seconds: f32) -> &[Die] {
        &self.frames[((seconds * FRAMES_PER_SECOND) as usize).min(self.frames.len() - 1)]
    }

    /// What is heard within this time.
    pub fn sounds(&self, seconds: Range<f32>) -> impl Iterator<Item = Sound> {
        let is_within = move |(frame, _): &&(usize, Sound)| {
            seconds.contains(&(*frame as f32 / FRAMES_PER_SECOND))
        };
        self.impacts.iter().filter(is_within).map(|(_, sound)| *sound)
    }
}

/// The sound of a sudden change in a die's velocity. The felt pushes it up, and all else sideways.
fn impact(change: Vec3) -> Option<Sound> {
    let force = (change.length() / HARDEST_IMPACT).min(1.0);
    let sound = if change.z > change.truncate().length() {
        Sound::Bounce(force)
    } else {
        Sound::Clack(force)
    };
    (change.length() > SOFTEST_IMPACT).then_some(sound)
}

fn simulate(
    arena: &Arena,
    from: Vec3,
    velocity: Vec3,
    count: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Throw> {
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
    let dice = [-1.0, 1.0].into_iter().take(count).map(|side: f32| {
        let body = RigidBodyBuilder::dynamic()
            .translation(from + apart * side * 0.85 * SIZE)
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
    let dice: Vec<_> = dice.collect();
    let mut throw = Throw { frames: Vec::new(), impacts: Vec::new() };
    let mut still_for = 0;
    while still_for < 12 && throw.frames.len() < LONGEST {
        let bodies = || dice.iter().map(|&die| &world.bodies[die]);
        throw.frames.push(
            bodies()
                .map(|body| Die { centre: body.translation(), turn: *body.rotation() })
                .collect(),
        );
        let still =
            bodies().all(|body| body.linvel().length() < 0.3 && body.angvel().length() < 0.2);
        still_for = if still { still_for + 1 } else { 0 };
        let before: Vec<Vec3> = bodies().map(|body| body.linvel()).collect();
        world.step();
        let impacts = dice
            .iter()
            .zip(before)
            .filter_map(|(&die, before)| impact(world.bodies[die].linvel() - before));
        throw.impacts.extend(impacts.map(|sound| (throw.frames.len(), sound)));
    }
    let lies_flat = |die: &Die| die.top().1 > 0.9998 && die.centre.z < 0.55 * SIZE;
    let has_rolled = (SHORTEST..LONGEST).contains(&throw.frames.len());
    (has_rolled && throw.at(f32::MAX).iter().all(lies_flat)).then_some(throw)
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
            let throw =
                Throw::new(&arena, vec3(20.0, -3.0, 7.0), vec3(-72.0, 12.0, 0.0), &numbers, seed);
            let last = throw.at(f32::MAX);
            assert!(throw.frames.len() > 100, "throw {seed} was not simulated");
            assert_eq!([0, 1].map(|die| last[die].top().0), numbers);
            assert!(arena.clearance(last) >= CLEARANCE, "throw {seed}");
            let sounds = Vec::from_iter(throw.sounds(0.0..throw.seconds()));
            assert!(
                sounds.iter().filter(|sound| matches!(sound, Sound::Bounce(_))).count() >= 2,
                "{sounds:?}"
            );
            assert_eq!(throw.sounds(0.0..0.02).count(), 0, "they are still in the air");
            let frames = throw.frames.concat();
            for (before, after) in frames.iter().zip(&frames[2..]) {
                assert!(
                    before.centre.distance(after.centre) < 0.6
                        && before.turn.angle_between(after.turn) < 0.6
                );
                assert!(after.centre.z > 0.4 * SIZE && after.centre.x > arena.low.x + 0.35 * SIZE);
            }
            struck_a_wall +=
                usize::from(frames.iter().any(|die| die.centre.x < arena.low.x + 0.8 * SIZE));
        }
        assert!(struck_a_wall > 12, "{struck_a_wall}");
    }
}
