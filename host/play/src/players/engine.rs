//! Our own engine at the board.

use sheshbesh_engine::backgammon::{Candidate, Dice, Equity, Win};

use super::{Answer, Player, PlayerError};
use crate::Analyst;
use crate::game::{Phase, Seat, Situation};

/// Plays whatever its analyst thinks best.
pub struct EnginePlayer<'b>(Analyst<'b>);

impl<'b> EnginePlayer<'b> {
    /// A player with this analyst's network and depth.
    pub fn new(analyst: Analyst<'b>) -> Self {
        Self(analyst)
    }

    /// The equity of the player on roll.
    fn equity(&mut self, situation: &Situation) -> Equity {
        let (position, stakes) = (situation.position(), situation.stakes());
        if let Phase::ToMove(dice) = situation.phase() {
            return self.0.rank(position, dice, stakes, 1)[0].equity;
        }
        let verdict = self.0.cube(position, stakes);
        match situation.phase() {
            Phase::Doubled => verdict.doubled(),
            _ if situation.may_double() => verdict.no_double.max(verdict.doubled()),
            _ => verdict.no_double,
        }
    }
}

impl Player for EnginePlayer<'_> {
    fn play(&mut self, situation: &Situation, dice: Dice) -> Result<Candidate, PlayerError> {
        Ok(self.0.choose(situation.position(), dice, situation.stakes()).candidate)
    }

    fn doubles(&mut self, situation: &Situation) -> Result<bool, PlayerError> {
        Ok(self.0.cube(situation.position(), situation.stakes()).doubles())
    }

    fn answer(&mut self, situation: &Situation) -> Result<Answer, PlayerError> {
        Ok(match self.0.cube(situation.position(), situation.stakes()) {
            verdict if verdict.beavers() => Answer::Beaver,
            verdict if verdict.takes() => Answer::Take,
            _ => Answer::Pass,
        })
    }

    fn accepts_resignation(&mut self, situation: &Situation, loser: Seat, win: Win) -> bool {
        let (stakes, equity) = match (situation.stakes(), self.equity(situation)) {
            (stakes, equity) if loser == situation.on_roll() => (stakes.turned(), -equity),
            own => own,
        };
        // Nobody is made to play on for a chance that is within the network's own error.
        stakes.equity_of(win) >= equity.saturating_sub(Equity::lit("0.005"))
    }
}
