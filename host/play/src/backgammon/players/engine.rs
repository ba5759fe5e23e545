//! Our own engine at the board, whether it runs here or on a device.

use sheshbesh_engine::backgammon::{
    Candidate, CubeVerdict, Dice, Equity, JudgedPlay, Position, Stakes, Win,
};

use super::{Answer, Player, pays_the_most};
use crate::PlayerError;
use crate::backgammon::game::{Phase, Seat, Situation};
use crate::backgammon::{Analyst, Brain, Depth};

/// Judges plays and the cube.
pub trait Adviser {
    /// Up to `top` plays, best first. With 0 it is the one to make, judged no deeper than need be.
    fn plays(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        top: usize,
    ) -> Result<Vec<JudgedPlay>, PlayerError>;

    /// The cube decision of the player on roll.
    fn verdict(&mut self, position: &Position, stakes: Stakes) -> Result<CubeVerdict, PlayerError>;
}

impl Adviser for Analyst<'_> {
    fn plays(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        top: usize,
    ) -> Result<Vec<JudgedPlay>, PlayerError> {
        Ok(match top {
            0 => vec![self.choose(position, dice, stakes)],
            _ => self.rank(position, dice, stakes, top),
        })
    }

    fn verdict(&mut self, position: &Position, stakes: Stakes) -> Result<CubeVerdict, PlayerError> {
        Ok(self.cube(position, stakes))
    }
}

/// An adviser that keeps its own weights, and looks ahead so far.
pub struct OwnBrain<B>(pub B, pub Depth);

impl<B: Brain> Adviser for OwnBrain<B> {
    fn plays(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        top: usize,
    ) -> Result<Vec<JudgedPlay>, PlayerError> {
        Analyst::new(&self.0, self.1).plays(position, dice, stakes, top)
    }

    fn verdict(&mut self, position: &Position, stakes: Stakes) -> Result<CubeVerdict, PlayerError> {
        Analyst::new(&self.0, self.1).verdict(position, stakes)
    }
}

/// Plays whatever its adviser thinks best.
pub struct EnginePlayer<A>(A);

impl<A: Adviser> EnginePlayer<A> {
    /// A player with this adviser's network and depth.
    pub fn new(adviser: A) -> Self {
        Self(adviser)
    }

    fn verdict(&mut self, situation: &Situation) -> Result<CubeVerdict, PlayerError> {
        self.0.verdict(situation.position(), situation.stakes())
    }

    /// The equity of the player on roll.
    fn equity(&mut self, situation: &Situation) -> Result<Equity, PlayerError> {
        if let Phase::ToMove(dice) = situation.phase() {
            return Ok(self.0.plays(situation.position(), dice, situation.stakes(), 1)?[0].equity);
        }
        let verdict = self.verdict(situation)?;
        Ok(situation.equity_by(&verdict))
    }
}

impl<A: Adviser> Player for EnginePlayer<A> {
    fn play(&mut self, situation: &Situation, dice: Dice) -> Result<Candidate, PlayerError> {
        Ok(self.0.plays(situation.position(), dice, situation.stakes(), 0)?[0].candidate)
    }

    fn doubles(&mut self, situation: &Situation) -> Result<bool, PlayerError> {
        Ok(self.verdict(situation)?.doubles())
    }

    fn answer(&mut self, situation: &Situation) -> Result<Answer, PlayerError> {
        Ok(match self.verdict(situation)? {
            verdict if verdict.beavers() => Answer::Beaver,
            verdict if verdict.takes() => Answer::Take,
            _ => Answer::Pass,
        })
    }

    fn accepts_resignation(&mut self, situation: &Situation, loser: Seat, win: Win) -> bool {
        match self.equity(situation) {
            Ok(equity) => situation.is_fair_resignation(loser, win, equity),
            Err(_) => pays_the_most(situation, win),
        }
    }
}
