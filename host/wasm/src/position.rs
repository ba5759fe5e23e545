//! What can be said of a position without a network.

use sheshbesh_play::internal::answers::{self, Facts, read_question};
use wasm_bindgen::prelude::*;

use crate::convert::{Answer, answer};

/// A position's IDs, checkers, pips, score, cube and dice, and whose turn it is.
///
/// A position is an XGID, a GNUbg ID, a Position ID or "start". A roll such as "31" may follow it.
#[wasm_bindgen(unchecked_return_type = "answers.Facts")]
pub fn facts(position: &str) -> Answer {
    answer(&Facts::from(&read_question(position)?))
}

/// Each distinct way to play the dice: none if they cannot be played.
#[wasm_bindgen(js_name = legalPlays, unchecked_return_type = "answers.LegalPlay[]")]
pub fn legal_plays(position: &str) -> Answer {
    answer(&answers::legal_plays(&read_question(position)?)?)
}

/// The position after a play such as "8/5 6/5", with the opponent on roll.
#[wasm_bindgen(js_name = afterPlay, unchecked_return_type = "answers.Facts")]
pub fn after_play(position: &str, play: &str) -> Answer {
    answer(&Facts::from(&answers::after_play(&read_question(position)?, play)?))
}

/// The board as SVG, with arrows for `play`.
#[wasm_bindgen]
pub fn diagram(position: &str, play: Option<String>) -> Result<String, JsError> {
    Ok(answers::diagram(&read_question(position)?, play.as_deref())?)
}
