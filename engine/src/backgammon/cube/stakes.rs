//! What is being played for, seen by the player on roll.

use super::match_equity::{LONGEST_MATCH, at_score};
use crate::Probability;
use crate::backgammon::{Chances, Equity, Win};

/// Who may turn the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// Either player.
    Centre,
    /// The player on roll.
    OnRoll,
    /// The other player.
    Waiting,
}

/// The doubling cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    doublings: u8,
    owner: Owner,
}

/// Why a cube or a score is impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StakesError {
    /// The cube cannot show this value.
    #[error("a cube shows a power of two up to 4096, not {0}")]
    CubeValue(u32),
    /// A player cannot need this many points.
    #[error("a player in a match needs 1 to {LONGEST_MATCH} more points, not {0}")]
    Away(u32),
    /// Neither player needs exactly one point.
    #[error("it cannot be the Crawford game unless a player needs just one point")]
    NotCrawford,
}

impl Cube {
    /// The cube at the start of a game.
    pub const CENTRED: Self = Self { doublings: 0, owner: Owner::Centre };
    /// The value beyond which the cube is not turned.
    pub const HIGHEST: u32 = 4096;
    /// A cube of 1 that is centred, owned and unavailable. For money every other is a multiple.
    pub(crate) const UNITS: [Self; 3] = [
        Self::CENTRED,
        Self { doublings: 0, owner: Owner::OnRoll },
        Self { doublings: 0, owner: Owner::Waiting },
    ];

    /// A cube that shows `value`.
    ///
    /// # Errors
    /// If the value is not a power of two up to [`HIGHEST`](Self::HIGHEST).
    pub fn new(value: u32, owner: Owner) -> Result<Self, StakesError> {
        if !value.is_power_of_two() || value > Self::HIGHEST {
            return Err(StakesError::CubeValue(value));
        }
        Ok(Self { doublings: value.ilog2() as u8, owner })
    }

    /// What a single game pays.
    pub fn value(self) -> u32 {
        1 << self.doublings
    }

    /// Who may turn it.
    pub fn owner(self) -> Owner {
        self.owner
    }

    /// The same cube with the other player on roll.
    pub(crate) fn turned(self) -> Self {
        let owner = match self.owner {
            Owner::Centre => Owner::Centre,
            Owner::OnRoll => Owner::Waiting,
            Owner::Waiting => Owner::OnRoll,
        };
        Self { owner, ..self }
    }

    /// The cube after the player on roll has doubled and the other has taken.
    pub(crate) fn taken(self) -> Self {
        Self { doublings: self.doublings + 1, owner: Owner::Waiting }
    }
}

/// Everything about the stakes that stays the same during a game.
///
/// Inside a search, a *value* is in points for money. In a match it runs from -1 for a lost match
/// to 1 for a won one. Either way the opponent's value is its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Contest {
    /// Points needed by the player on roll and by the other, or `None` for money.
    pub(super) away: Option<[u8; 2]>,
    /// Whether the cube can be turned in this game.
    pub(super) cube_in_play: bool,
    pub(super) jacoby: bool,
    pub(super) beavers: bool,
    /// How often the cube may be turned in all, or [`NO_LIMIT`].
    most_doublings: u8,
    /// How many times the cube the largest win pays.
    largest_win: u8,
}

const NO_LIMIT: u8 = u8::MAX;

impl Contest {
    pub(crate) fn turned(self) -> Self {
        Self { away: self.away.map(|[own, other]| [other, own]), ..self }
    }

    /// Whether the player on roll has the cube and something to gain by turning it.
    pub(crate) fn may_double(self, cube: Cube) -> bool {
        let dead = self.away.is_some_and(|[own, _]| cube.value() >= u32::from(own));
        let is_below_limit = cube.doublings < self.most_doublings;
        self.cube_in_play && cube.owner != Owner::Waiting && !dead && is_below_limit
    }

    /// The value of winning `times` the cube.
    #[inline(always)]
    pub(crate) fn winning(self, cube: Cube, times: u8) -> Equity {
        let points = cube.value() * u32::from(times.min(self.largest_win));
        match self.away {
            None if points < 128 => Equity::from_bits((points << Equity::FRAC_NBITS) as i32),
            None => Equity::MAX,
            Some(away) => after_winning(away, points),
        }
    }

    /// The value of losing `times` the cube.
    pub(crate) fn losing(self, cube: Cube, times: u8) -> Equity {
        -self.turned().winning(cube, times)
    }

    /// Whether gammons count as single games, until the cube is turned.
    pub(super) fn ignores_gammons(self, cube: Cube) -> bool {
        self.jacoby && self.cube_in_play && cube.owner == Owner::Centre
    }

    /// The value of a double that is taken, given that of playing on with the cube turned.
    pub(crate) fn after_take(self, playing_on: Equity) -> Equity {
        if self.beavers && playing_on < 0 { playing_on.saturating_mul_int(2) } else { playing_on }
    }

    /// A value on the scale where winning the cube's value is 1 and losing it is -1.
    pub(crate) fn normalize(self, cube: Cube, value: Equity) -> Equity {
        let won = self.winning(cube, 1);
        let lost = self.losing(cube, 1);
        if self.away.is_none() {
            return value;
        }
        (value * 2 - won - lost).saturating_div((won - lost).max(Equity::DELTA))
    }

    /// The gammon prices, as if the cube could not be turned again.
    pub(crate) fn prices(self, cube: Cube) -> Prices {
        let extras = |contest: Self| {
            let [gammon, backgammon] = [2, 3].map(|times| {
                contest.normalize(cube, contest.winning(cube, times)).min(Equity::from_num(30))
            });
            [gammon - Equity::ONE, backgammon - gammon]
        };
        Prices { won: extras(self), lost: extras(self.turned()) }
    }
}

/// The value of a match once the player on roll has won so many more points.
fn after_winning([own, other]: [u8; 2], points: u32) -> Equity {
    let left = u32::from(own).saturating_sub(points) as u8;
    at_score(left, other, own.min(other) == 1)
}

/// What a gammon adds to a single game, and a backgammon to a gammon, in normalized equity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prices {
    won: [Equity; 2],
    lost: [Equity; 2],
}

impl Prices {
    /// The cubeless equity of these chances.
    #[inline(always)]
    pub(crate) fn worth(&self, chances: &Chances) -> Equity {
        chances.win * 2 - Equity::ONE
            + self.won[0] * chances.win_gammon
            + self.won[1] * chances.win_backgammon
            - self.lost[0] * chances.lose_gammon
            - self.lost[1] * chances.lose_backgammon
    }
}

/// The score, the cube and the rules in force, seen by the player on roll.
///
/// Equities at these stakes are normalized: 1 is winning the cube's value, and -1 losing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stakes {
    contest: Contest,
    cube: Cube,
}

impl Stakes {
    /// Money play with a centred cube, and neither the Jacoby rule nor beavers.
    pub const MONEY: Self = Self {
        contest: Contest {
            away: None,
            cube_in_play: true,
            jacoby: false,
            beavers: false,
            most_doublings: NO_LIMIT,
            largest_win: 3,
        },
        cube: Cube::CENTRED,
    };

    /// A game of a match with a centred cube, in which the player on roll needs `own` more points
    /// and the opponent `other`.
    ///
    /// # Errors
    /// If no match can be at that score.
    pub fn match_play(own: u32, other: u32, crawford_game: bool) -> Result<Self, StakesError> {
        let needed = |points: u32| {
            let possible = (1..=LONGEST_MATCH.into()).contains(&points);
            possible.then_some(points as u8).ok_or(StakesError::Away(points))
        };
        let away = Some([needed(own)?, needed(other)?]);
        if crawford_game && own.min(other) != 1 {
            return Err(StakesError::NotCrawford);
        }
        let contest = Contest { away, cube_in_play: !crawford_game, ..Self::MONEY.contest };
        Ok(Self { contest, ..Self::MONEY })
    }

    /// The same stakes with this cube.
    #[must_use]
    pub fn with_cube(self, cube: Cube) -> Self {
        Self { cube, ..self }
    }

    /// With or without the Jacoby rule: gammons count only once the cube is turned. Money only.
    #[must_use]
    pub fn with_jacoby(mut self, jacoby: bool) -> Self {
        self.contest.jacoby = jacoby && self.contest.away.is_none();
        self
    }

    /// With or without beavers: a taker may redouble at once and keep the cube. Money only.
    #[must_use]
    pub fn with_beavers(mut self, beavers: bool) -> Self {
        self.contest.beavers = beavers && self.contest.away.is_none();
        self
    }

    /// With a backgammon that pays three times the stake, or else no more than a gammon.
    #[must_use]
    pub fn with_backgammons(mut self, backgammons: bool) -> Self {
        self.contest.largest_win = if backgammons { 3 } else { 2 };
        self
    }

    /// Whether a backgammon pays more than a gammon.
    pub fn has_backgammons(self) -> bool {
        self.contest.largest_win > 2
    }

    /// With a value beyond which the cube is not turned, or with none.
    #[must_use]
    pub fn with_cube_limit(mut self, limit: Option<u32>) -> Self {
        self.contest.most_doublings = limit.map_or(NO_LIMIT, |value| value.max(1).ilog2() as u8);
        self
    }

    /// The value beyond which the players have agreed not to turn the cube.
    pub fn cube_limit(self) -> Option<u32> {
        1u32.checked_shl(self.contest.most_doublings.into())
    }

    /// The same stakes with a cube that is never turned again.
    #[must_use]
    pub const fn cubeless(mut self) -> Self {
        self.contest.cube_in_play = false;
        self
    }

    /// The cube.
    pub fn cube(self) -> Cube {
        self.cube
    }

    /// The points that the player on roll and the other still need; `None` for money.
    pub fn away(self) -> Option<[u8; 2]> {
        self.contest.away
    }

    /// Whether the cube is out of use, as it is in the Crawford game.
    pub fn is_cubeless(self) -> bool {
        !self.contest.cube_in_play
    }

    /// Whether the Jacoby rule is in force.
    pub fn has_jacoby(self) -> bool {
        self.contest.jacoby
    }

    /// Whether beavers are allowed.
    pub fn has_beavers(self) -> bool {
        self.contest.beavers
    }

    /// The same stakes with the other player on roll.
    #[must_use]
    pub fn turned(self) -> Self {
        Self { contest: self.contest.turned(), cube: self.cube.turned() }
    }

    /// Whether the player on roll may double. A cube that already covers the points that player
    /// needs is dead, and may not be turned.
    pub fn may_double(self) -> bool {
        self.contest.may_double(self.cube) && self.cube.value() < Cube::HIGHEST
    }

    /// The equity of winning the game now, in this way.
    pub fn equity_of(self, win: Win) -> Equity {
        let (contest, cube) = self.for_search();
        let times = if contest.ignores_gammons(cube) { 1 } else { win.points() };
        contest.normalize(cube, contest.winning(cube, times))
    }

    /// The chance of winning the match that an equity stands for; `None` for money.
    pub fn match_chance(self, equity: Equity) -> Option<Probability> {
        self.contest.away?;
        let won = self.contest.winning(self.cube, 1);
        let lost = self.contest.losing(self.cube, 1);
        Some(((won - lost) / 4).saturating_mul(equity) + (won + lost + Equity::from_num(2)) / 4)
    }

    /// For money every cube level is alike, so the search counts from a cube of 1.
    pub(crate) fn for_search(self) -> (Contest, Cube) {
        let mut contest = self.contest;
        if contest.away.is_some() {
            return (contest, self.cube);
        }
        if contest.most_doublings != NO_LIMIT {
            contest.most_doublings = contest.most_doublings.saturating_sub(self.cube.doublings);
            contest.beavers &= contest.most_doublings >= 2;
        }
        (contest, Cube { doublings: 0, ..self.cube })
    }
}
