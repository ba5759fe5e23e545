//! What can be said of a position without a network.

use serde::Serialize;
use sheshbesh_engine::backgammon::{Play, Position};

use super::figures::as_text;
use super::question::{QuestionError, dice_of, read_play};
use crate::backgammon::formats::{gnubg_id, xgid};
use crate::backgammon::game::{Action, Phase, Seat, Situation};
use crate::backgammon::study::lone_diagram;

/// A situation in plain numbers and words. Pairs are by seat.
#[derive(Serialize)]
pub struct Facts {
    xgid: String,
    gnubg_id: String,
    #[serde(serialize_with = "as_text")]
    position_id: Position,
    phase: &'static str,
    on_roll: Seat,
    to_act: Seat,
    dice: Option<String>,
    checkers: [Vec<u32>; 2],
    pips: [u32; 2],
    length: u32,
    score: [u32; 2],
    crawford_game: bool,
    cube: u32,
    cube_owner: Option<Seat>,
    may_double: bool,
}

impl From<&Situation> for Facts {
    fn from(situation: &Situation) -> Self {
        let sides = Seat::BOTH.map(|seat| situation.side(seat));
        Self {
            xgid: xgid(situation),
            gnubg_id: gnubg_id(situation),
            position_id: *situation.position(),
            phase: match situation.phase() {
                Phase::Opening => "opening",
                Phase::ToRoll => "to_roll",
                Phase::ToMove(_) => "to_move",
                Phase::Doubled => "doubled",
                Phase::Over(_) => "over",
            },
            on_roll: situation.on_roll(),
            to_act: situation.to_act(),
            dice: dice_of(situation).ok().flatten().map(|dice| dice.to_string()),
            checkers: sides.map(|side| side.counts().map(u32::from).into()),
            pips: sides.map(|side| side.pips()),
            length: situation.rules().length,
            score: situation.score(),
            crawford_game: situation.is_crawford_game(),
            cube: situation.cube(),
            cube_owner: situation.cube_owner(),
            may_double: situation.may_double(),
        }
    }
}

/// One way to play a roll.
#[derive(Serialize)]
pub struct LegalPlay {
    /// Its steps.
    #[serde(serialize_with = "as_text")]
    pub play: Play,
    /// What it leaves, with the opponent on roll.
    #[serde(serialize_with = "as_text")]
    pub position_id: Position,
}

/// Each distinct way to play the dice: none if they cannot be played.
pub fn legal_plays(situation: &Situation) -> Result<Vec<LegalPlay>, QuestionError> {
    let dice = dice_of(situation)?.ok_or(QuestionError::NoDice)?;
    let mut plays = Vec::new();
    situation.position().for_each_play(dice, |candidate| {
        plays.push(LegalPlay { play: *candidate.play(), position_id: *candidate.result() });
    });
    plays.retain(|legal| !legal.play.steps().is_empty());
    Ok(plays)
}

/// The situation after a play.
pub fn after_play(situation: &Situation, play: &str) -> Result<Situation, QuestionError> {
    Ok(situation.after(Action::Play(read_play(situation, play)?))?)
}

/// The board as SVG, with arrows for a play if one is given.
pub fn diagram(situation: &Situation, play: Option<&str>) -> Result<String, QuestionError> {
    let candidate = play.map(|play| read_play(situation, play)).transpose()?;
    Ok(lone_diagram(situation, candidate.as_ref().map(|candidate| candidate.play())))
}
