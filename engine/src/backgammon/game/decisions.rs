//! What the engine does when it has a seat: its play, its cube actions, and its answer to a
//! resignation.

use super::{Action, Phase, Seat, Situation};
use crate::backgammon::{CubeVerdict, Equity, Limits, Lookahead, Win};

/// Nobody is made to play on for a chance that is within the network's own error.
const NEGLIGIBLE: Equity = Equity::lit("0.005");

impl Situation {
    /// What a search does for the seat that is to act. It is `None` if dice must be thrown next, or
    /// the game is over.
    pub fn decide(&self, search: &mut impl Lookahead, limits: Limits) -> Option<Action> {
        let stakes = self.stakes();
        match self.phase() {
            Phase::ToRoll if self.may_double() => {
                let verdict = search.judge_cube(self.position(), stakes, limits);
                verdict.doubles().then_some(Action::Double)
            }
            Phase::Doubled => {
                Some(self.answer_by(&search.judge_cube(self.position(), stakes, limits)))
            }
            Phase::ToMove(dice) => self.forced_play().or_else(|| {
                Some(Action::Play(
                    search.choose_play(self.position(), dice, stakes, limits).candidate,
                ))
            }),
            Phase::Opening | Phase::ToRoll | Phase::Over(_) => None,
        }
    }

    /// The answer to the double on offer, by a verdict on it.
    pub fn answer_by(&self, verdict: &CubeVerdict) -> Action {
        match verdict.takes() {
            _ if verdict.beavers() && self.may_beaver() => Action::Beaver,
            true => Action::Take,
            false => Action::Pass,
        }
    }

    /// The equity of the player on roll before the dice are thrown, by a verdict on the cube here.
    pub fn equity_by(&self, verdict: &CubeVerdict) -> Equity {
        match self.phase() {
            Phase::Doubled => verdict.doubled(),
            _ if self.may_double() => verdict.no_double.max(verdict.doubled()),
            _ => verdict.no_double,
        }
    }

    /// Whether a `win` of this kind over `loser` pays as much as playing on would. `equity` is that
    /// of the player on roll.
    pub fn is_fair_resignation(&self, loser: Seat, win: Win, equity: Equity) -> bool {
        let is_loser_on_roll = loser == self.on_roll();
        let stakes = if is_loser_on_roll { self.stakes().turned() } else { self.stakes() };
        let expected = if is_loser_on_roll { equity.saturating_neg() } else { equity };
        stakes.equity_of(win) >= expected.saturating_sub(NEGLIGIBLE)
    }

    /// Whether a search lets `loser` give up the game as a `win` of this kind.
    pub fn accepts_resignation(
        &self,
        search: &mut impl Lookahead,
        limits: Limits,
        loser: Seat,
        win: Win,
    ) -> bool {
        let stakes = self.stakes();
        let equity = match self.phase() {
            Phase::Over(_) => return false,
            Phase::ToMove(dice) => {
                search.choose_play(self.position(), dice, stakes, limits.comparing(1)).equity
            }
            _ => self.equity_by(&search.judge_cube(self.position(), stakes, limits)),
        };
        self.is_fair_resignation(loser, win, equity)
    }
}
