//! The kinds of decision by which a player's mistakes are sorted.

use sheshbesh_engine::backgammon::{BAR, Position, Side};

use super::{Moment, Theme};
use crate::backgammon::game::Action;

/// Moves up to this one, counting both players', belong to the opening.
const LAST_OF_OPENING: usize = 6;
const MIDPOINT: u8 = 13;

/// A kind of checker play, by its position, or a kind of cube action. A history stores the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each name says it")]
pub enum Kind {
    Opening = 0,
    MiddleGame = 1,
    Blitz = 2,
    Prime = 3,
    Holding = 4,
    BackGame = 5,
    Containment = 6,
    BearingOff = 7,
    Race = 8,
    NoDouble = 9,
    Double = 10,
    Take = 11,
    Pass = 12,
}

impl Kind {
    /// In the order of their numbers.
    pub const ALL: [Self; 13] = [
        Self::Opening,
        Self::MiddleGame,
        Self::Blitz,
        Self::Prime,
        Self::Holding,
        Self::BackGame,
        Self::Containment,
        Self::BearingOff,
        Self::Race,
        Self::NoDouble,
        Self::Double,
        Self::Take,
        Self::Pass,
    ];

    /// The kind of the decision at this moment.
    pub fn of(moment: &Moment) -> Self {
        match moment.action {
            Action::Play(_) => Self::of_play(moment.situation.position(), moment.move_number),
            Action::Double => Self::Double,
            Action::Take | Action::Beaver => Self::Take,
            Action::Pass => Self::Pass,
            _ => Self::NoDouble,
        }
    }

    fn of_play(position: &Position, move_number: usize) -> Self {
        let either = |fits: fn(&Side, &Side) -> bool| {
            fits(position.on_roll(), position.waiting())
                || fits(position.waiting(), position.on_roll())
        };
        match Theme::of(position) {
            Theme::Race => Self::Race,
            Theme::Containment => Self::Containment,
            Theme::BackGame => Self::BackGame,
            Theme::BearingOff => Self::BearingOff,
            Theme::Prime => Self::Prime,
            Theme::Contact if either(is_attacking) => Self::Blitz,
            Theme::Contact if either(is_holding) => Self::Holding,
            Theme::Contact if move_number <= LAST_OF_OPENING => Self::Opening,
            Theme::Contact => Self::MiddleGame,
        }
    }

    /// Whether it is a cube action.
    pub fn is_cube(self) -> bool {
        self >= Self::NoDouble
    }

    /// What its mistakes are called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "Openings",
            Self::MiddleGame => "Middle games",
            Self::Blitz => "Blitzes",
            Self::Prime => "Primes",
            Self::Holding => "Holding games",
            Self::BackGame => "Back games",
            Self::Containment => "Containment",
            Self::BearingOff => "Bearing off in contact",
            Self::Race => "Races",
            Self::NoDouble => "Missed doubles",
            Self::Double => "Wrong doubles",
            Self::Take => "Wrong takes",
            Self::Pass => "Wrong passes",
        }
    }
}

fn has_anchor(side: &Side) -> bool {
    (18..BAR).any(|point| side.on(point) > 1)
}

/// The other side is on the bar against three points or more, and has no anchor.
fn is_attacking(side: &Side, other: &Side) -> bool {
    let home_points = (1..=6).filter(|&point| side.on(point) > 1).count();
    other.on(BAR) > 0 && home_points >= 3 && !has_anchor(other)
}

/// It waits on an anchor for a side whose back checkers have escaped.
fn is_holding(side: &Side, other: &Side) -> bool {
    has_anchor(side) && other.rearmost() <= MIDPOINT
}
