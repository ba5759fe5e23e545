//! One side's checkers, with no opponent in their way.

use std::ops::RangeInclusive;

use sheshbesh_engine::backgammon::Side;
use sheshbesh_engine::internal::backgammon::bearoff::Home;

/// The highest point of the home board.
pub(super) const HOME: u8 = 6;

/// Four bits for each point, from the lowest. Every step leads to a smaller number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Board(u128);

impl Board {
    pub(super) const EMPTY: Self = Self(0);

    /// From the checkers on points 1, 2 and so on.
    pub(super) fn new(counts: &[u8]) -> Self {
        Self(counts.iter().rev().fold(0, |bits, &count| bits << 4 | u128::from(count)))
    }

    pub(super) fn of(side: &Side) -> Self {
        Self::new(&side.counts()[1..])
    }

    fn on(self, point: u8) -> u8 {
        (self.0 >> (4 * (point - 1))) as u8 & 15
    }

    /// 0 if all are off.
    fn rearmost(self) -> u8 {
        (u128::BITS - self.0.leading_zeros()).div_ceil(4) as u8
    }

    pub(super) fn is_home(self) -> bool {
        self.rearmost() <= HOME
    }

    pub(super) fn home(self) -> Home {
        std::array::from_fn(|index| self.on(index as u8 + 1))
    }

    /// The boards that one die can lead to: none only if all are off.
    pub(super) fn steps(self, die: u8) -> impl Iterator<Item = Self> {
        let lowest = if self.is_home() { die.min(self.rearmost()).max(1) } else { die + 1 };
        self.steps_from(lowest..=self.rearmost(), die)
    }

    /// The same, but no checker moves inside the home board while another is outside it.
    pub(super) fn homeward_steps(self, die: u8) -> impl Iterator<Item = Self> {
        let lowest = if self.is_home() { die.min(self.rearmost()).max(1) } else { HOME + 1 };
        self.steps_from(lowest..=self.rearmost(), die)
    }

    fn steps_from(self, points: RangeInclusive<u8>, die: u8) -> impl Iterator<Item = Self> {
        points.filter(move |&point| self.on(point) > 0).map(move |point| {
            let checker = 1 << (4 * (point - 1));
            Self(self.0 - checker + (checker >> (4 * die)))
        })
    }

    /// In how many ways the checkers above point `floor` can come to stand, if none goes back.
    pub(super) fn arrangements_above(self, floor: u8) -> usize {
        // Taken from the rearmost, each checker stands no further back than the one before. This
        // counts the ways so far by where the latest stands.
        let mut ways = [0; 26];
        ways[25] = 1;
        for point in (floor + 1..=self.rearmost()).rev() {
            for _ in 0..self.on(point) {
                let mut behind = 0;
                for (place, ways) in ways.iter_mut().enumerate().rev() {
                    behind += *ways;
                    *ways = if place <= usize::from(point) { behind } else { 0 };
                }
            }
        }
        ways.iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use sheshbesh_engine::backgammon::Position;

    use super::*;

    #[test]
    fn steps_are_those_of_the_rules() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut lone = [0; 26];
        lone[1] = 1;
        for _ in 0..2000 {
            let mut counts = [0; 26];
            let rearmost = [4, 6, 9, 23][rng.random_range(0..4)];
            for _ in 0..rng.random_range(1..=15) {
                counts[rng.random_range(1..=rearmost)] += 1;
            }
            let position = Position::new(counts, lone).unwrap();
            let die = rng.random_range(1..=6);
            let legal = (1..=24).filter_map(|from| position.step(from, die));
            let legal: Vec<_> = legal.map(|(_, after)| Board::of(after.on_roll())).collect();
            assert_eq!(Vec::from_iter(Board::of(position.on_roll()).steps(die)), legal);
        }
    }

    #[test]
    fn six_checkers_on_the_six_point_can_come_to_every_board_of_up_to_six() {
        assert_eq!(Board::new(&[0, 0, 0, 0, 0, 6]).arrangements_above(0), 924);
        assert_eq!(Board::new(&[0, 0, 0, 0, 0, 6]).arrangements_above(HOME), 1);
    }
}
