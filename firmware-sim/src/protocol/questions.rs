//! Questions about a position, and their answers. C sees the same structures.

use bytemuck::{Pod, Zeroable};
use sheshbesh_engine::backgammon::{
    Chances, Cube, CubeVerdict, Dice, Equity, JudgedPlay, MAX_PLY, Owner, Position, SHORTLIST,
    Stakes,
};

use super::{Action, Strength};
use crate::{Refusal, game};

/// A rule: the cube cannot be turned, as in the Crawford game.
pub const CUBELESS: u8 = 1;
/// A rule, for money: gammons count only once the cube has been turned.
pub const JACOBY: u8 = 2;
/// A rule, for money: a taker may redouble at once and keep the cube.
pub const BEAVERS: u8 = 4;
/// The most plays in an answer.
pub const MOST_PLAYS: usize = 10;
const _: () = assert!(MOST_PLAYS == SHORTLIST);

const OWNERS: [Owner; 3] = [Owner::Centre, Owner::OnRoll, Owner::Waiting];

/// A position and how to judge it. With all else zero it is money play, judged at 0-ply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Question {
    /// The checkers of the player on roll, on points 1 to 24 and the bar at 25. Index 0 is not read.
    pub on_roll: [u8; 26],
    /// The other player's, by that player's own numbers.
    pub waiting: [u8; 26],
    /// Read only when plays are asked for.
    pub dice: [u8; 2],
    /// The points that the player on roll and the other still need, or zeros for money.
    pub away: [u8; 2],
    /// How often the cube has been turned.
    pub doublings: u8,
    /// The cube's: 0 for nobody, 1 for the player on roll, 2 for the other.
    pub owner: u8,
    /// The sum of the rules in force.
    pub rules: u8,
    /// Rolls to look ahead, up to 3.
    pub ply: u8,
    /// How many plays to list. With 0, one is chosen, and no deeper than the choice needs.
    pub top: u8,
    /// Zero.
    pub reserved: [u8; 3],
    /// The most rolls that lookahead may play, each about as dear as a 0-ply decision; 0 for any.
    pub work: u32,
}

impl Question {
    /// About this position at these stakes, at 0-ply and without dice. A cube limit, and
    /// backgammons that pay only double, cannot be expressed.
    pub fn new(position: &Position, stakes: Stakes) -> Self {
        let rule = |holds: bool, rule: u8| u8::from(holds) * rule;
        let owner = OWNERS.iter().position(|&owner| owner == stakes.cube().owner());
        Self {
            on_roll: position.on_roll().counts(),
            waiting: position.waiting().counts(),
            away: stakes.away().unwrap_or_default(),
            doublings: stakes.cube().value().ilog2() as u8,
            owner: owner.unwrap_or_default() as u8,
            rules: rule(stakes.is_cubeless(), CUBELESS)
                + rule(stakes.has_jacoby(), JACOBY)
                + rule(stakes.has_beavers(), BEAVERS),
            ..Self::default()
        }
    }

    /// Its ply and its work.
    pub fn strength(&self) -> Strength {
        Strength { ply: self.ply, work: self.work, ..Strength::default() }
    }

    /// Everything but the dice, checked.
    pub(crate) fn read(&self) -> Result<(Position, Stakes), Refusal> {
        let known = self.rules < 8 && self.reserved == [0; 3] && self.ply <= MAX_PLY;
        let owner =
            OWNERS.get(usize::from(self.owner)).filter(|_| known).ok_or(Refusal::Unreadable)?;
        let stakes = match self.away {
            [0, 0] => Stakes::MONEY,
            [own, other] => Stakes::match_play(own.into(), other.into(), false)?,
        };
        let stakes = stakes
            .with_cube(Cube::new(1 << self.doublings.min(31), *owner)?)
            .with_jacoby(self.rules & JACOBY != 0)
            .with_beavers(self.rules & BEAVERS != 0);
        Ok((
            Position::new(self.on_roll, self.waiting)?,
            if self.rules & CUBELESS == 0 { stakes } else { stakes.cubeless() },
        ))
    }
}

/// One player's chances, where 16,777,216 is certainty. Each includes the larger results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Odds {
    pub win: i32,
    pub win_gammon: i32,
    pub win_backgammon: i32,
    pub lose_gammon: i32,
    pub lose_backgammon: i32,
}

impl From<Chances> for Odds {
    fn from(chances: Chances) -> Self {
        bytemuck::cast(chances.to_array().map(Equity::to_bits))
    }
}

impl From<Odds> for Chances {
    fn from(odds: Odds) -> Self {
        let chances: [i32; 5] = bytemuck::cast(odds);
        Self::from_array(
            chances.map(|bits| Equity::from_bits(bits).clamp(Equity::ZERO, Equity::ONE)),
        )
    }
}

/// A play and what it is worth to the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct JudgedMove {
    /// Where each step starts; 25 is the bar.
    pub from: [u8; 4],
    /// Where it ends; 0 is off.
    pub to: [u8; 4],
    /// How many steps there are: none when the roll cannot be played.
    pub steps: u8,
    /// Bit n is set if step n hits.
    pub hits: u8,
    /// How far ahead the search got to look.
    pub ply: u8,
    /// Zero.
    pub reserved: u8,
    /// 16,777,216 is winning the cube's value.
    pub equity: i32,
    /// Without the cube.
    pub odds: Odds,
}

impl From<&JudgedPlay> for JudgedMove {
    fn from(play: &JudgedPlay) -> Self {
        let Action { from, to, steps, hits, .. } = game::play(&play.candidate);
        let equity = play.equity.to_bits();
        let odds = play.chances.into();
        Self { from, to, steps, hits, ply: play.ply, reserved: 0, equity, odds }
    }
}

impl JudgedMove {
    /// The legal play of this roll that has these steps, if there is one.
    pub fn legal_in(&self, position: &Position, dice: Dice) -> Option<JudgedPlay> {
        let mut found = None;
        position.for_each_play(dice, |&candidate| {
            let play = JudgedPlay::reported(
                candidate,
                Equity::from_bits(self.equity),
                self.odds.into(),
                self.ply,
            );
            let listed = Self::from(&play);
            if (listed.from, listed.to) == (self.from, self.to) {
                found = Some(play);
            }
        });
        found
    }
}

/// A cube decision of the player on roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Verdict {
    /// The equity of rolling, where a pass is worth 16,777,216.
    pub no_double: i32,
    /// The equity of doubling and being taken.
    pub double_take: i32,
    /// Without the cube.
    pub odds: Odds,
    /// 1 if doubling is allowed and right.
    pub doubles: u8,
    /// 1 if a double should be taken.
    pub takes: u8,
    /// 1 if a beaver is allowed and right.
    pub beavers: u8,
    /// How far ahead the search got to look.
    pub ply: u8,
}

impl Verdict {
    pub(crate) fn new(verdict: &CubeVerdict, stakes: Stakes) -> Self {
        Self {
            no_double: verdict.no_double.to_bits(),
            double_take: verdict.double_take.to_bits(),
            odds: verdict.chances.into(),
            doubles: (stakes.may_double() && verdict.doubles()).into(),
            takes: verdict.takes().into(),
            beavers: verdict.beavers().into(),
            ply: verdict.ply,
        }
    }

    /// The same in the engine's terms, given the stakes that were asked about.
    pub fn at(&self, stakes: Stakes) -> CubeVerdict {
        let equities = [self.no_double, self.double_take].map(Equity::from_bits);
        CubeVerdict::reported(stakes, equities, self.odds.into(), self.ply)
    }
}
