//! The broad kinds of position.

use serde::Serialize;
use sheshbesh_engine::backgammon::{BAR, OFF, Position, Side};

/// A kind of position, whichever side has which part in it. The first that fits counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// The sides have passed each other.
    Race,
    /// A side that has borne off has been hit.
    Containment,
    /// A side holds two points of the other's home, and is at least 40 pips behind.
    BackGame,
    /// A side is all home, and there is still contact.
    BearingOff,
    /// A side has five points in a row in front of a checker.
    Prime,
    /// Any other.
    Contact,
}

impl Theme {
    /// In the order in which they are tried.
    pub const ALL: &[Self] = &[
        Self::Race,
        Self::Containment,
        Self::BackGame,
        Self::BearingOff,
        Self::Prime,
        Self::Contact,
    ];

    /// For people.
    pub fn name(self) -> &'static str {
        [
            "races",
            "containment",
            "back games",
            "bearing off against contact",
            "primes",
            "other contact",
        ][self as usize]
    }

    /// The kind of this position.
    pub fn of(position: &Position) -> Self {
        let fits = |theme, side: &Side, other: &Side| match theme {
            Self::Race => position.is_race(),
            Self::Containment => side.on(OFF) > 0 && side.rearmost() > 6,
            Self::BackGame => {
                (19..BAR).filter(|&point| side.on(point) > 1).count() >= 2
                    && side.pips() >= other.pips() + 40
            }
            Self::BearingOff => side.rearmost() <= 6,
            Self::Prime => (BAR - other.rearmost() + 1..=20)
                .any(|first| (first..first + 5).all(|point| side.on(point) > 1)),
            Self::Contact => true,
        };
        let one = position.on_roll();
        let other = position.waiting();
        Self::ALL
            .iter()
            .copied()
            .find(|&theme| fits(theme, one, other) || fits(theme, other, one))
            .unwrap_or(Self::Contact)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_theme_is_seen_from_both_sides() {
        let side = |places: &[(usize, u8)]| {
            let mut counts = [0; 26];
            places.iter().for_each(|&(place, checkers)| counts[place] = checkers);
            counts
        };
        let home = side(&[(6, 8), (5, 7)]);
        let anchored = side(&[(24, 2), (6, 13)]);
        for (theme, one, other) in [
            (Theme::Race, home, home),
            (Theme::Containment, side(&[(25, 1), (2, 4)]), home),
            (Theme::BackGame, side(&[(24, 2), (22, 2), (6, 11)]), home),
            (Theme::BearingOff, home, anchored),
            (Theme::Prime, side(&[(8, 3), (7, 3), (6, 3), (5, 3), (4, 3)]), anchored),
            (Theme::Contact, side(&[(8, 3), (7, 3), (6, 6), (5, 3)]), anchored),
        ] {
            let position = Position::new(one, other).unwrap();
            assert_eq!([position, position.turned()].each_ref().map(Theme::of), [theme; 2]);
        }
    }
}
