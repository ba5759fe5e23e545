//! One player's dice: away, on the board, in the hand or falling.

use glam::{Affine3A, Quat, Vec3};

use super::super::layout::RADIUS;
use crate::dice::{CLEARANCE, Die, SIZE, Throw};
use crate::sound::Sound;

#[derive(Default)]
pub(super) enum DiceAre {
    #[default]
    Away,
    Lying(Vec<Die>),
    /// In the hand, having been picked up from there some seconds ago.
    Held(Vec<Die>, f32),
    /// Thrown from there some seconds ago.
    Falling(Throw, Vec<Die>, f32),
}

/// So many dice in the hollow of a hand.
pub(super) fn in_hand(hollow: Affine3A, count: usize) -> Vec<Die> {
    let die = |index| Die {
        centre: hollow.transform_point3(Vec3::X * SIZE * (index as f32 - (count - 1) as f32 / 2.0)),
        turn: Quat::from_affine3a(&hollow),
    };
    (0..count).map(die).collect()
}

impl DiceAre {
    pub(super) fn lying(&self) -> &[Die] {
        if let Self::Lying(dice) = self { dice } else { &[] }
    }

    /// They pass smoothly from the table into the hollow of a hand, and from there into their fall.
    pub(super) fn now(&self, hollow: Affine3A) -> Vec<Die> {
        let (from, to, share) = match self {
            Self::Away | Self::Lying(_) => return self.lying().to_vec(),
            Self::Held(from, time) => (from, in_hand(hollow, from.len()), time / 0.16),
            Self::Falling(throw, from, time) => (from, throw.at(*time).to_vec(), time / 0.08),
        };
        from.iter().zip(&to).map(|(from, to)| from.lerp(to, share.min(1.0))).collect()
    }

    /// Lets time pass among checkers at these spots, and says whether they move.
    pub(super) fn advance(
        &mut self,
        seconds: f32,
        checkers: &[Vec3],
        sounds: &mut Vec<Sound>,
    ) -> bool {
        match self {
            Self::Away => return false,
            Self::Held(_, time) => *time += seconds,
            Self::Falling(throw, _, time) => {
                sounds.extend(throw.sounds(*time..*time + seconds));
                *time += seconds;
                if *time >= throw.seconds() {
                    *self = Self::Lying(throw.at(f32::MAX).to_vec());
                }
            }
            Self::Lying(dice) => return make_way(dice, seconds, checkers),
        }
        true
    }
}

/// A checker that is set down near a die pushes it towards the middle.
fn make_way(dice: &mut [Die], seconds: f32, checkers: &[Vec3]) -> bool {
    let mut is_moving = false;
    for index in 0..dice.len() {
        let centre = dice[index].centre;
        let distance = |spot: Vec3| (spot - centre).truncate().length();
        if centre.y == 0.0
            || checkers.iter().all(|&spot| distance(spot) >= RADIUS + 0.7 * CLEARANCE)
        {
            continue;
        }
        let centre = centre.with_y(centre.y.signum() * (centre.y.abs() - 30.0 * seconds).max(0.0));
        let is_blocked = (0..dice.len())
            .any(|other| other != index && dice[other].centre.distance(centre) < 1.2 * SIZE);
        if !is_blocked {
            dice[index].centre = centre;
            is_moving = true;
        }
    }
    is_moving
}
