//! A decision whose answers have known equities, and what a player loses on it.

use anyhow::{Context, Result};
use sheshbesh_engine::backgammon::{Dice, Position};
use sheshbesh_play::backgammon::game::Situation;
use sheshbesh_play::backgammon::players::{Answer, Player};

pub struct Decision {
    pub situation: Situation,
    pub choice: Choice,
}

/// The equities are those of the side on roll.
pub enum Choice {
    /// Each play's result, with the opponent on roll.
    Play {
        dice: Dice,
        results: Vec<(Position, f64)>,
    },
    Double(CubeEquities),
    Take(CubeEquities),
}

#[derive(Clone, Copy)]
pub struct CubeEquities {
    pub no_double: f64,
    pub take: f64,
    pub pass: f64,
}

impl CubeEquities {
    fn doubled(self) -> f64 {
        self.take.min(self.pass)
    }
}

impl Decision {
    /// The equity that `player` gives up here.
    pub fn loss(&self, player: &mut dyn Player) -> Result<f64> {
        let situation = &self.situation;
        Ok(match self.choice {
            Choice::Play { dice, ref results } => {
                let played = player.play(situation, dice)?;
                let listed = results.iter().find(|(result, _)| result == played.result());
                let (_, equity) = listed.with_context(|| {
                    format!(
                        "{} is not listed for {dice} in {}",
                        played.play(),
                        situation.position()
                    )
                })?;
                results.iter().map(|&(_, equity)| equity).fold(*equity, f64::max) - equity
            }
            Choice::Double(cube) => {
                let chosen =
                    if player.doubles(situation)? { cube.doubled() } else { cube.no_double };
                cube.doubled().max(cube.no_double) - chosen
            }
            Choice::Take(cube) => {
                let passes = player.answer(situation)? == Answer::Pass;
                let chosen = if passes { cube.pass } else { cube.take };
                chosen - cube.doubled()
            }
        })
    }
}
