//! A cube decision and its right answer.

use core::fmt;

use super::{Contest, Cube, CubeModel, Stakes};
use crate::Probability;
use crate::backgammon::{Basis, Chances, Equity, Evaluation, Position};

/// What playing on must gain for a position to be too good: as much as shows in three decimals.
const LEAST_GAIN: Equity = Equity::lit("0.0005");
/// A double that risks nothing often ties with doubling next turn, and waiting can only forget. So
/// it is made though it seems to lose this much.
const FREE_DOUBLE: Equity = Equity::lit("0.002");

/// The equities of a cube decision, for the player on roll. A pass is worth 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CubeVerdict {
    /// Rolling without doubling.
    pub no_double: Equity,
    /// Doubling and being taken, without a beaver.
    pub double_take: Equity,
    /// Doubling and being passed.
    pub double_pass: Equity,
    /// The cubeless chances.
    pub chances: Chances,
    /// How far ahead the search got to look.
    pub ply: u8,
    /// What the equities rest on.
    pub basis: Basis,
    contest: Contest,
    cube: Cube,
}

/// The right action of both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the players' own words")]
pub enum CubeAction {
    NoDoubleTake,
    NoDoubleBeaver,
    DoubleTake,
    DoubleBeaver,
    DoublePass,
    TooGoodTake,
    TooGoodPass,
}

impl CubeVerdict {
    /// From the values of playing on with the cube as it is and with it turned.
    pub(crate) fn new(
        contest: Contest,
        cube: Cube,
        values: [Equity; 2],
        chances: Chances,
        ply: u8,
    ) -> Self {
        Self::normalized(
            contest,
            cube,
            values.map(|value| contest.normalize(cube, value)),
            chances,
            ply,
        )
    }

    /// The verdict that another engine has reached at these stakes.
    pub fn reported(stakes: Stakes, equities: [Equity; 2], chances: Chances, ply: u8) -> Self {
        let (contest, cube) = stakes.for_search();
        Self::normalized(contest, cube, equities, chances, ply)
    }

    fn normalized(
        contest: Contest,
        cube: Cube,
        [no_double, double_take]: [Equity; 2],
        chances: Chances,
        ply: u8,
    ) -> Self {
        // Only a gammon that counts pays more than a pass. Anything above that is noise.
        let may_gain = chances.win_gammon > 0 && !contest.ignores_gammons(cube);
        let no_double = if may_gain { no_double } else { no_double.min(Equity::ONE) };
        let double_pass = Equity::ONE;
        Self {
            no_double,
            double_take,
            double_pass,
            chances,
            ply,
            basis: Basis::Search,
            contest,
            cube,
        }
    }

    /// The equity of doubling, when the opponent answers best.
    pub fn doubled(&self) -> Equity {
        self.contest.after_take(self.double_take).min(self.double_pass)
    }

    /// Whether doubling is right.
    pub fn doubles(&self) -> bool {
        let is_free =
            self.contest.away.is_some_and(|[_, other]| self.cube.value() >= u32::from(other));
        let allowance = match (is_free, self.no_double >= self.double_pass || !self.takes()) {
            (true, _) => FREE_DOUBLE,
            (false, true) => LEAST_GAIN,
            (false, false) => Equity::ZERO,
        };
        self.doubled().saturating_add(allowance) > self.no_double
    }

    /// Whether taking is right.
    pub fn takes(&self) -> bool {
        self.double_take <= self.double_pass
    }

    /// Whether a beaver is allowed and right.
    pub fn beavers(&self) -> bool {
        self.contest.beavers && self.double_take < 0
    }

    /// The right action of both players.
    pub fn action(&self) -> CubeAction {
        match (self.doubles(), self.takes(), self.beavers()) {
            (true, _, true) => CubeAction::DoubleBeaver,
            (true, true, _) => CubeAction::DoubleTake,
            (true, false, _) => CubeAction::DoublePass,
            (false, _, true) => CubeAction::NoDoubleBeaver,
            (false, true, _) if self.no_double <= self.double_pass => CubeAction::NoDoubleTake,
            (false, true, _) => CubeAction::TooGoodTake,
            (false, false, _) => CubeAction::TooGoodPass,
        }
    }
}

impl Stakes {
    /// The chance of winning that the opponent needs in order to take a double: with a cube that is
    /// never turned again, and with one that is always turned at the perfect moment. Real games lie
    /// between the two. Gammons are as large a share of each side's wins as in `chances`.
    pub fn take_points(self, chances: Chances) -> [Probability; 2] {
        let (contest, cube) = self.for_search();
        let evaluation = Evaluation { chances, ..Evaluation::default() };
        CubeModel::new(contest, &Position::START, &evaluation).take_points(cube)
    }
}

impl fmt::Display for CubeAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NoDoubleTake => "No double, take",
            Self::NoDoubleBeaver => "No double, beaver",
            Self::DoubleTake => "Double, take",
            Self::DoubleBeaver => "Double, beaver",
            Self::DoublePass => "Double, pass",
            Self::TooGoodTake => "Too good to double, take",
            Self::TooGoodPass => "Too good to double, pass",
        })
    }
}
