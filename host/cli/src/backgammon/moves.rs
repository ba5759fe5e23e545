//! `moves`: the legal plays of a roll.

use anyhow::{Context, Result};
use serde_json::json;
use sheshbesh_engine::backgammon::Candidate;

use super::question::{Question, dice_of};

pub fn run(question: &Question, json: bool) -> Result<()> {
    question.answer_with(json, |situation| {
        let dice = dice_of(situation)?.context("the dice are missing: give a roll such as 31")?;
        let mut plays = Vec::new();
        situation.position().for_each_play(dice, |candidate| plays.push(*candidate));
        plays.retain(|candidate| !candidate.play().steps().is_empty());
        let texts =
            |candidate: &Candidate| (candidate.play().to_string(), candidate.result().to_string());
        let plays = plays.iter().map(texts);
        Ok(if json {
            let plays: Vec<_> =
                plays.map(|(play, id)| json!({ "play": play, "position_id": id })).collect();
            json!({ "plays": plays }).to_string()
        } else if plays.len() == 0 {
            format!("{dice} cannot be played.")
        } else {
            plays.map(|(play, id)| format!("{play:<28} {id}\n")).collect()
        })
    })
}
