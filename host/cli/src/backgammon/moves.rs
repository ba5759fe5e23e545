//! `moves`: the legal plays of a roll.

use anyhow::Result;
use serde_json::json;
use sheshbesh_play::internal::answers::{LegalPlay, dice_of, legal_plays};

use super::question::Question;

pub fn run(question: &Question, json: bool) -> Result<()> {
    question.answer_with(json, |situation| {
        let plays = legal_plays(situation)?;
        let line =
            |legal: &LegalPlay| format!("{:<28} {}\n", legal.play.to_string(), legal.position_id);
        Ok(match dice_of(situation)? {
            _ if json => json!({ "plays": plays }).to_string(),
            Some(dice) if plays.is_empty() => format!("{dice} cannot be played."),
            _ => plays.iter().map(line).collect(),
        })
    })
}
