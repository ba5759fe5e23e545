//! Where everything is in the case. The felt is at height 0, and the near player sits at negative y.

use glam::{Vec2, Vec3, vec2, vec3};
use sheshbesh_engine::backgammon::{BAR, OFF};
use sheshbesh_play::backgammon::game::Seat;
use sheshbesh_play::internal::backgammon::PERSON;

pub use crate::pieces::{RADIUS, THICKNESS};

/// The seat on the camera's side of the table.
pub const NEAR: Seat = PERSON;

pub const POINT_WIDTH: f32 = 3.8;
/// Distances from the hinge: to the felt, to its end, to the tray, to its end, and to the outside.
pub const BAR_EDGE: f32 = 2.1;
pub const FELT_EDGE: f32 = BAR_EDGE + 6.0 * POINT_WIDTH;
pub const TRAY_START: f32 = FELT_EDGE + 1.2;
pub const TRAY_END: f32 = TRAY_START + 4.0;
pub const CASE_EDGE: f32 = TRAY_END + 2.1;
/// Distances from the middle line: to the end of the felt, and to the outside.
pub const FELT_DEPTH: f32 = 21.0;
pub const CASE_DEPTH: f32 = FELT_DEPTH + 2.3;
pub const WALL_HEIGHT: f32 = 1.5;
pub const CUBE_SIZE: f32 = 3.2;

/// 1 for the far side of the table, and -1 for the near.
pub fn side(seat: Seat) -> f32 {
    if seat == NEAR { -1.0 } else { 1.0 }
}

/// The board, one way round or the other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub mirrored: bool,
}

impl Layout {
    /// 1 if the home boards are on the right, and -1 if on the left.
    fn home(self) -> f32 {
        if self.mirrored { -1.0 } else { 1.0 }
    }

    /// The middle of the base of one of a seat's points.
    pub fn base(self, seat: Seat, point: u8) -> Vec2 {
        let column = f32::from(if point <= 12 { 12 - point } else { point - 13 }) - 5.5;
        let edge = if point <= 12 { side(seat) } else { -side(seat) };
        vec2(self.home() * (column * POINT_WIDTH + column.signum() * BAR_EDGE), edge * FELT_DEPTH)
    }

    /// The underside of the checker that has `under` others before it in a place.
    pub fn spot(self, seat: Seat, place: u8, under: u8) -> Vec3 {
        let count = f32::from(under);
        match place {
            OFF => vec3(
                self.home() * TRAY_START.midpoint(TRAY_END),
                side(seat) * (FELT_DEPTH - 0.6 - 0.94 * count),
                RADIUS,
            ),
            BAR => vec3(
                0.0,
                -side(seat) * (3.4 + 3.65 * (count % 3.0)),
                WALL_HEIGHT + THICKNESS * (count / 3.0).floor(),
            ),
            _ => {
                // A full point grows in layers of five, four, three, two and one.
                let (layer, first) = [(4.0, 14.0), (3.0, 12.0), (2.0, 9.0), (1.0, 5.0)]
                    .into_iter()
                    .find(|(_, first)| count >= *first)
                    .unwrap_or_default();
                let base = self.base(seat, place);
                let inwards = RADIUS * (1.03 + 2.01 * (count - first) + layer);
                vec3(base.x, base.y - base.y.signum() * inwards, THICKNESS * layer)
            }
        }
    }

    /// The place of `seat` that a point on the table belongs to.
    pub fn place_at(self, seat: Seat, at: Vec2) -> Option<u8> {
        let across = at.x * self.home();
        if at.y.abs() > CASE_DEPTH + 1.5 || !(-TRAY_START..=CASE_EDGE + 3.0).contains(&across) {
            return None;
        } else if across.abs() < BAR_EDGE {
            return Some(BAR);
        } else if across > FELT_EDGE + 0.6 {
            return Some(OFF);
        }
        let points =
            (1..BAR).filter(|&point| self.base(seat, point).y * at.y > 0.0 && at.y.abs() > 2.2);
        points.min_by(|&a, &b| {
            (self.base(seat, a).x - at.x).abs().total_cmp(&(self.base(seat, b).x - at.x).abs())
        })
    }

    /// The centre of the cube: in the spare tray, at its owner's end or in the middle.
    pub fn cube(self, owner: Option<Seat>) -> Vec3 {
        vec3(
            -self.home() * TRAY_START.midpoint(TRAY_END),
            owner.map_or(0.0, side) * (FELT_DEPTH - 2.2),
            CUBE_SIZE / 2.0,
        )
    }

    /// The centre of a cube that has been offered to `taker`.
    pub fn offered_cube(taker: Seat) -> Vec3 {
        vec3(-side(taker) * BAR_EDGE.midpoint(FELT_EDGE), 0.0, CUBE_SIZE / 2.0)
    }
}

/// The height of the case or the table, with its steps turned into ramps for a hand to ride over.
pub fn floor(at: Vec2) -> f32 {
    let at = at.abs();
    let into_a_wall =
        [BAR_EDGE - at.x, at.x - FELT_EDGE, at.y - FELT_DEPTH].into_iter().fold(f32::MIN, f32::max);
    0.15 + WALL_HEIGHT * (1.0 + into_a_wall / 0.9).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_checker_is_found_in_its_own_place_and_touches_no_other() {
        for (layout, seat) in [false, true]
            .into_iter()
            .flat_map(|mirrored| Seat::BOTH.map(|seat| (Layout { mirrored }, seat)))
        {
            for (place, under) in
                (OFF..=BAR).flat_map(|place| (0..15).map(move |under| (place, under)))
            {
                let spot = layout.spot(seat, place, under);
                assert_eq!(layout.place_at(seat, spot.truncate()), Some(place));
                let clear = |other: Vec3| {
                    spot.distance(other) >= 2.0 * RADIUS
                        || (spot.z - other.z).abs() > 0.99 * THICKNESS
                };
                assert!(
                    place == OFF || (0..under).all(|lower| clear(layout.spot(seat, place, lower)))
                );
            }
        }
    }
}
