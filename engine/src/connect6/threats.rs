//! One side's threats, and the stones that stop them.

use heapless::Vec;

use super::shapes::FIVE;
use crate::lines::{Field, Point};
use crate::strategy::Colour;

/// The free points of each window with four stones or five; one that has five gives its point twice.
#[derive(Clone, Default)]
pub(super) struct Threats(Vec<[Point; 2], 24>);

impl Threats {
    /// Two stones stop eight different pairs at most, so any that there is no room for change nothing.
    pub(super) fn of(field: &Field, colour: Colour) -> Self {
        let mut threats = Self::default();
        if field.count_from(FIVE, colour) == 0 {
            return threats;
        }
        for point in field.points_of(FIVE, colour) {
            for direction in (0..4).filter(|&direction| field.level(point, direction, colour) >= 6)
            {
                let view = field.lines.view(point, direction, colour);
                for start in -view.room()[0]..=view.room()[1] - 5 {
                    let mut free = (start..start + 6).filter(|&step| view.is_free(step));
                    let other = free.next().unwrap_or(0);
                    let third = free.next();
                    let pair = [point, point.step(direction, other)];
                    if start <= 0 && third.is_none() && other >= 0 && !threats.0.contains(&pair) {
                        _ = threats.0.push(pair);
                    }
                }
            }
        }
        threats
    }

    /// The free points of a threat with five stones if there is one, and else of any.
    pub(super) fn nearest(&self) -> Option<[Point; 2]> {
        self.0.iter().copied().min_by_key(|[one, other]| one != other)
    }

    fn without(&self, point: Point) -> Self {
        Self(self.0.iter().copied().filter(|pair| !pair.contains(&point)).collect())
    }

    /// Whether so many stones can stop them all.
    fn yield_to(&self, stones: u8) -> bool {
        self.0.first().is_none_or(|pair| {
            stones > 0 && pair.iter().any(|&point| self.without(point).yield_to(stones - 1))
        })
    }

    /// The stones that it takes to stop them all, up to 3.
    pub(super) fn needed(&self) -> u8 {
        (0..3).find(|&stones| self.yield_to(stones)).unwrap_or(3)
    }

    /// The points that bring that number down by one, each once.
    pub(super) fn blocks(&self) -> Vec<Point, 48> {
        let mut blocks = Vec::new();
        let fewer = self.needed().saturating_sub(1);
        for &point in self.0.as_flattened() {
            if !blocks.contains(&point) && self.without(point).yield_to(fewer) {
                _ = blocks.push(point);
            }
        }
        blocks
    }
}

/// Whether a side with two stones to place can neither win nor has to block with both.
pub(super) fn is_quiet(field: &Field, mover: Colour) -> bool {
    field.count_from(FIVE, mover) == 0 && Threats::of(field, mover.other()).needed() < 2
}
