//! The best plays of a roll, or the cube action.

use std::num::NonZero;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use sheshbesh_engine::backgammon::{CubeVerdict, Dice, JudgedPlay};

use super::figures::{CubeJson, PlayJson};
use super::question::{QuestionError, dice_of};
use crate::backgammon::game::{SessionError, Situation};
use crate::backgammon::players::Adviser;

/// What a hint is to hold.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HintOptions {
    /// The most plays. Without it, all are listed.
    pub top: Option<NonZero<usize>>,
    /// Whether to judge as if the cube could not be turned again.
    pub cubeless: bool,
}

/// The answer to a position.
pub enum Hint {
    /// With dice: their plays, best first, or none if they cannot be played.
    Plays(Dice, Vec<JudgedPlay>),
    /// Without: the cube decision, and whether the player on roll may double.
    Cube(CubeVerdict, bool),
}

impl HintOptions {
    /// Puts the question to an adviser.
    pub fn ask(
        self,
        adviser: &mut dyn Adviser,
        situation: &Situation,
    ) -> Result<Hint, QuestionError> {
        let position = situation.position();
        let stakes = if self.cubeless { situation.stakes().cubeless() } else { situation.stakes() };
        let Some(dice) = dice_of(situation)? else {
            let verdict = adviser.verdict(position, stakes).map_err(SessionError::from)?;
            return Ok(Hint::Cube(verdict, stakes.may_double()));
        };
        let top = self.top.map_or(usize::MAX, NonZero::get);
        let mut plays = adviser.plays(position, dice, stakes, top).map_err(SessionError::from)?;
        plays.retain(|play| !play.candidate.play().steps().is_empty());
        Ok(Hint::Plays(dice, plays))
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        match self {
            Self::Plays(_, plays) => {
                fields
                    .serialize_entry("plays", &Vec::from_iter(plays.iter().map(PlayJson::from)))?;
            }
            Self::Cube(verdict, may_double) => {
                fields.serialize_entry("cube", &CubeJson::from(verdict))?;
                fields.serialize_entry("may_double", may_double)?;
            }
        }
        fields.end()
    }
}
