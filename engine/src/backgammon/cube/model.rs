//! Cubeful value from cubeless chances, by Rick Janowski's model (1993), extended to any score.
//!
//! With a *dead* cube, value is a straight line in the chance of winning. With a perfectly *live*
//! one, whoever has the cube wins on reaching a cash point, and the line bends there. Real games
//! move in jumps, and lie between the two by the cube's *efficiency*. A network may have learned
//! that for each position.

use super::{Contest, Cube};
use crate::Probability;
use crate::backgammon::{Chances, Equity, Evaluation, Position};

/// A chance of winning, and the value there.
type Corner = (Probability, Equity);

/// The share of gammons that count under the Jacoby rule, seen from a centred cube. It is nearly
/// always turned before one is won.
const JACOBY_GAMMONS: Probability = Probability::lit("0.75");

/// The model for one position.
#[derive(Clone, Copy)]
pub(crate) struct CubeModel {
    contest: Contest,
    win: Probability,
    /// The shares of the wins, and of the losses, that are gammons and backgammons.
    gammons: [[Probability; 2]; 2],
    /// When both may double, when only the player on roll may, and when only the other may.
    efficiency: [Probability; 3],
}

impl CubeModel {
    pub(crate) fn new(contest: Contest, position: &Position, evaluation: &Evaluation) -> Self {
        let shares = |side: Chances| {
            [share(side.win_gammon, side.win), share(side.win_backgammon, side.win)]
        };
        let efficiency = match position.ending() {
            Some(_) => [Probability::ZERO; 3],
            None => evaluation.efficiency.unwrap_or_else(|| [usual_efficiency(position); 3]),
        };
        let chances = evaluation.chances;
        let gammons = [shares(chances), shares(chances.turned())];
        Self { contest, win: chances.win, gammons, efficiency }
    }

    /// The same model with every efficiency at this one.
    pub(crate) fn with_efficiency(self, efficiency: Probability) -> Self {
        Self { efficiency: [efficiency; 3], ..self }
    }

    /// The value to the player on roll, who has not doubled this turn.
    pub(crate) fn value(&self, cube: Cube) -> Equity {
        let other = self.turned();
        let own_use = self.contest.may_double(cube);
        let other_use = other.contest.may_double(cube.turned());
        let lost = (Probability::ZERO, -other.mean_win(cube));
        let won = (Probability::ONE, self.mean_win(cube));
        let dead = line(lost, won, self.win);
        let efficiency = match (own_use, other_use) {
            (true, true) => self.efficiency[0],
            (true, false) => self.efficiency[1],
            (false, true) => self.efficiency[2],
            (false, false) => Probability::ZERO,
        };
        if efficiency == 0 {
            return dead;
        }
        let take = if other_use { mirrored(other.cash(cube)) } else { lost };
        let cash = if own_use { self.cash(cube) } else { won };
        let live = match self.win {
            win if win < take.0 => line(lost, take, win),
            win if win <= cash.0 => line(take, cash, win),
            win => line(cash, won, win),
        };
        if self.contest.ignores_gammons(cube) {
            let dead = dead + self.gammon_equity() * JACOBY_GAMMONS;
            return (dead + (live - dead) * efficiency).clamp(-Equity::ONE, Equity::ONE);
        }
        let value = dead + (live - dead) * efficiency;
        // A player who already needs only this game can lose nothing more, so the opponent's
        // double is free and will come at once.
        if other_use && self.contest.away.is_some_and(|[own, _]| cube.value() >= u32::from(own)) {
            let doubled = self.value(cube.turned().taken().turned());
            return value.min(doubled.max(self.contest.losing(cube, 1)));
        }
        value
    }

    /// What gammons and backgammons add to the cubeless equity for money.
    fn gammon_equity(&self) -> Equity {
        let [won, lost] = self.gammons.map(|[gammons, backgammons]| gammons + backgammons);
        won * self.win - lost * (Probability::ONE - self.win)
    }

    fn turned(&self) -> Self {
        let [own, other] = self.gammons;
        let win = Probability::ONE - self.win;
        Self { contest: self.contest.turned(), win, gammons: [other, own], ..*self }
    }

    /// The mean value of a game that is played out and won.
    fn mean_win(&self, cube: Cube) -> Equity {
        let single = self.contest.winning(cube, 1);
        if self.contest.ignores_gammons(cube) {
            return single;
        }
        let gammon = self.contest.winning(cube, 2);
        let backgammon = self.contest.winning(cube, 3);
        single + (gammon - single) * self.gammons[0][0] + (backgammon - gammon) * self.gammons[0][1]
    }

    /// The chance that the opponent needs in order to take, with a dead cube and with a live one.
    pub(crate) fn take_points(&self, cube: Cube) -> [Probability; 2] {
        let taken = cube.taken();
        let lost = (-self.turned().mean_win(taken), Probability::ZERO);
        let won = (self.mean_win(taken), Probability::ONE);
        let dead = line(lost, won, self.contest.winning(cube, 1));
        [dead, self.cash(cube).0].map(|cash_point| Probability::ONE - cash_point)
    }

    /// Where the opponent would as soon pass a double as take it and own a live cube.
    fn cash(&self, cube: Cube) -> Corner {
        let other = self.turned();
        let passed = self.contest.winning(cube, 1);
        let taken = cube.taken();
        let may_redouble = other.contest.may_double(taken.turned());
        if self.contest.away.is_none() && may_redouble {
            // For money the redoubles never end, and their series has a closed sum.
            let unit = Cube::CENTRED.taken();
            let won = self.mean_win(unit);
            let lost = other.mean_win(unit);
            return (share(lost + Equity::from_num(2), won + lost + Equity::ONE), passed);
        }
        let low = if may_redouble {
            mirrored(other.cash(taken))
        } else {
            (Probability::ZERO, -other.mean_win(taken))
        };
        let win = line((low.1, low.0), (self.mean_win(taken), Probability::ONE), passed);
        (win.clamp(Probability::ZERO, Probability::ONE), passed)
    }
}

/// The constants are those that GNU Backgammon's manual gives.
fn usual_efficiency(position: &Position) -> Probability {
    if !position.is_race() {
        return const { Probability::lit("0.68") };
    }
    let by_length = const { Probability::lit("0.00125") } * position.on_roll().pips() as i32;
    const { Probability::lit("0.55") }
        .saturating_add(by_length)
        .clamp(const { Probability::lit("0.6") }, const { Probability::lit("0.7") })
}

/// The opponent's corner, from this side.
fn mirrored((win, value): Corner) -> Corner {
    (Probability::ONE - win, -value)
}

/// The height at `x`, which lies between them, of the straight line through two points.
fn line((x0, y0): Corner, (x1, y1): Corner, x: Probability) -> Equity {
    y0 + (y1 - y0) * share(x - x0, x1 - x0)
}

/// `part / whole`, kept from 0 to 1, and 0 if there is no whole.
///
/// It is long division in two digits of 12 bits, because a chip divides 32 bits in one instruction
/// and 64 in hundreds.
fn share(part: Equity, whole: Equity) -> Probability {
    let [top, bottom] = [part, whole].map(|value| value.to_bits().unsigned_abs());
    if bottom == 0 || part.is_negative() != whole.is_negative() {
        return Probability::ZERO;
    } else if top >= bottom {
        return Probability::ONE;
    }
    let mut rest = top << bottom.leading_zeros();
    let bottom = bottom << bottom.leading_zeros();
    let mut quotient = 0;
    for _ in 0..2 {
        // The guess is right, or one too low.
        let guess = rest / ((bottom >> 12) + 1);
        let left = (u64::from(rest) << 12) - u64::from(guess) * u64::from(bottom);
        let short = u32::from(left >= u64::from(bottom));
        quotient = (quotient << 12) + guess + short;
        rest = (left as u32).wrapping_sub(short * bottom);
    }
    Probability::from_bits(quotient as i32)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_share_is_the_exact_quotient() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..200_000 {
            let [part, whole] = [(); 2].map(|()| rng.random::<i32>() >> rng.random_range(0..32));
            let exact = (i64::from(part) << 24).checked_div(whole.into()).unwrap_or(0);
            let shared = share(Equity::from_bits(part), Equity::from_bits(whole));
            assert_eq!(i64::from(shared.to_bits()), exact.clamp(0, 1 << 24), "{part} / {whole}");
        }
    }
}
