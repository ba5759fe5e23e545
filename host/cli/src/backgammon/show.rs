//! `show`: a position as a board and as IDs.

use anyhow::Result;
use serde_json::json;
use sheshbesh_play::backgammon::formats::{gnubg_id, xgid};
use sheshbesh_play::backgammon::game::Seat;

use super::question::Question;
use super::text::board::Board;

pub fn run(question: &Question, json: bool) -> Result<()> {
    question.answer_with(json, |situation| {
        let gnubg_id = gnubg_id(situation);
        let xgid = xgid(situation);
        if json {
            return Ok(json!({ "gnubg_id": gnubg_id, "xgid": xgid }).to_string());
        }
        let names = Seat::BOTH.map(|seat| {
            if seat == situation.on_roll() { "on roll" } else { "opponent" }.to_owned()
        });
        let board = Board {
            situation,
            names: &names,
            viewer: situation.on_roll(),
            last: None,
            mirrored: false,
        };
        Ok(format!(
            "{board}\n{}\n\nGNUbg ID  {gnubg_id}\n{xgid}",
            crate::backgammon::text::advice::question(situation)
        ))
    })
}
