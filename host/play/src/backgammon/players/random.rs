//! The weakest yardstick.

use sheshbesh_engine::backgammon::{Candidate, Dice};

use super::{Answer, Player};
use crate::PlayerError;
use crate::backgammon::game::Situation;
use crate::player::scramble;

/// Makes any legal play with equal chance, never doubles, and always takes.
#[derive(Clone, Copy, Debug)]
pub struct RandomPlayer {
    /// The same seed makes the same play from the same position and roll.
    pub seed: u64,
}

impl Player for RandomPlayer {
    fn play(&mut self, situation: &Situation, dice: Dice) -> Result<Candidate, PlayerError> {
        let mut plays = Vec::new();
        situation.position().for_each_play(dice, |candidate| plays.push(*candidate));
        let draw = scramble((self.seed, situation.position().key(), dice));
        Ok(plays[(draw % plays.len() as u64) as usize])
    }

    fn doubles(&mut self, _: &Situation) -> Result<bool, PlayerError> {
        Ok(false)
    }

    fn answer(&mut self, _: &Situation) -> Result<Answer, PlayerError> {
        Ok(Answer::Take)
    }
}
