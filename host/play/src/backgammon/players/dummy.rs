//! The yardstick of 2002.

use sheshbesh_engine::backgammon::{Candidate, Dice};

use super::{Answer, Player};
use crate::PlayerError;
use crate::backgammon::game::Situation;

/// Plays by the few rules of `Position::after_dummy`, never doubles, and always takes.
#[derive(Clone, Copy, Debug)]
pub struct Dummy;

impl Player for Dummy {
    fn play(&mut self, situation: &Situation, dice: Dice) -> Result<Candidate, PlayerError> {
        let result = situation.position().after_dummy(dice);
        let mut found = None;
        situation.position().for_each_play(dice, |candidate| {
            if *candidate.result() == result {
                found = Some(*candidate);
            }
        });
        found.ok_or_else(|| PlayerError(format!("the dummy has made an illegal play of {dice}")))
    }

    fn doubles(&mut self, _: &Situation) -> Result<bool, PlayerError> {
        Ok(false)
    }

    fn answer(&mut self, _: &Situation) -> Result<Answer, PlayerError> {
        Ok(Answer::Take)
    }
}
