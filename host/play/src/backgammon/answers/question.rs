//! A position with its dice, as text.

use sheshbesh_engine::backgammon::{Candidate, Dice, DiceError};

use crate::backgammon::formats::{CannotExport, IdError, read_position};
use crate::backgammon::game::{Action, GameError, Phase, SessionError, Situation};

/// Words after an ID that are no longer than this are meant as dice.
const LONGEST_DICE: usize = 8;

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum QuestionError {
    #[error(transparent)]
    Id(#[from] IdError),
    #[error("bad dice {0:?}: {1}")]
    Dice(String, DiceError),
    #[error("the dice are missing: give a roll such as 31")]
    NoDice,
    #[error("the game is over")]
    Over,
    #[error("cannot play {0:?}: {1}")]
    Play(String, GameError),
    #[error(transparent)]
    Game(#[from] GameError),
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error(transparent)]
    Export(#[from] CannotExport),
    #[error("{0}")]
    Option(String),
}

/// A line's position and, if any come after that, its dice. Either may have spaces in it.
pub fn split_dice(line: &str) -> (&str, Option<&str>) {
    let first_word = line.split_once(char::is_whitespace);
    let short_rest =
        first_word.filter(|(_, rest)| rest.trim().len() <= LONGEST_DICE && !rest.contains('.'));
    let ends_in_dice = || {
        let mut gaps = line.rmatch_indices(' ').take(2).map(|(at, _)| line.split_at(at));
        gaps.find(|(id, dice)| {
            !id.ends_with(':') && !id.contains('\n') && dice.trim().parse::<Dice>().is_ok()
        })
    };
    short_rest.or_else(ends_in_dice).map_or((line, None), |(id, dice)| (id, Some(dice.trim())))
}

/// The situation with these dice in place of any that it has.
pub fn rolled(situation: Situation, dice: Option<&str>) -> Result<Situation, QuestionError> {
    let Some(text) = dice else { return Ok(situation) };
    let dice = text.parse().map_err(|cause| QuestionError::Dice(text.into(), cause))?;
    Ok(situation.before_roll().after(Action::Roll(dice))?)
}

/// An ID of any kind, and perhaps dice after it.
pub fn read_question(line: &str) -> Result<Situation, QuestionError> {
    let (id, dice) = split_dice(line.trim());
    rolled(read_position(id)?, dice)
}

/// The dice that are waiting to be played, in a game that is not over.
pub fn dice_of(situation: &Situation) -> Result<Option<Dice>, QuestionError> {
    match situation.phase() {
        Phase::ToMove(dice) => Ok(Some(dice)),
        Phase::Over(_) => Err(QuestionError::Over),
        _ => Ok(None),
    }
}

/// A play of those dice, as people write it.
pub(super) fn read_play(situation: &Situation, text: &str) -> Result<Candidate, QuestionError> {
    let dice = dice_of(situation)?.ok_or(QuestionError::NoDice)?;
    let play = situation.position().read_play(dice, text);
    play.map_err(|cause| QuestionError::Play(text.into(), cause.into()))
}
