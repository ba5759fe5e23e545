//! `Match`.

use sheshbesh_play::backgammon::game::Action;
use sheshbesh_play::internal::answers::{self, Facts};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Answer, answer};

#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(decoder: &TextDecoder, bytes: &[u8]) -> String;
}

type Done = Result<(), JsError>;

/// A match or a money session. A refused action throws, and leaves it as it was.
#[wasm_bindgen]
pub struct Match(pub(crate) answers::Match);

#[wasm_bindgen]
impl Match {
    /// Before the opening roll of its first game.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "answers.MatchOptions")] options: Option<
            JsValue,
        >,
    ) -> Result<Self, JsError> {
        Ok(Self(answers::Match::new(convert::options(options)?)?))
    }

    /// Reads a .mat, .xg, .xgp or .sgf file, or a saved game. `summary` says what had to be skipped.
    pub fn read(contents: &[u8]) -> Result<Self, JsError> {
        let decode = |encoding: &str, bytes: &[u8]| TextDecoder::new(encoding).decode(bytes);
        Ok(Self(answers::Match::decoded_by(contents, decode)?))
    }

    /// Where it stands.
    #[wasm_bindgen(getter, unchecked_return_type = "answers.Facts")]
    pub fn position(&self) -> Answer {
        answer(&Facts::from(self.0.situation()))
    }

    /// Its names, games, score and winner.
    #[wasm_bindgen(unchecked_return_type = "answers.Summary")]
    pub fn summary(&self) -> Answer {
        answer(&self.0.summary())
    }

    /// Throws the dice, or takes real ones. Of an opening roll, the first die is the first seat's.
    pub fn roll(&mut self, dice: Option<String>) -> Done {
        Ok(self.0.roll(dice.as_deref())?)
    }

    /// Makes a play such as "8/5 6/5", or "" for a roll that cannot be played.
    pub fn play(&mut self, play: &str) -> Done {
        Ok(self.0.play(play)?)
    }

    /// Offers the cube.
    pub fn double(&mut self) -> Done {
        Ok(self.0.act(Action::Double)?)
    }

    /// Takes it.
    pub fn take(&mut self) -> Done {
        Ok(self.0.act(Action::Take)?)
    }

    /// Passes it.
    pub fn drop(&mut self) -> Done {
        Ok(self.0.act(Action::Pass)?)
    }

    /// Takes it, and turns it again.
    pub fn beaver(&mut self) -> Done {
        Ok(self.0.act(Action::Beaver)?)
    }

    /// The player who is to act gives up a "single" game, a "gammon" or a "backgammon".
    pub fn resign(&mut self, win: Option<String>) -> Done {
        Ok(self.0.resign(win.as_deref().unwrap_or("single"))?)
    }

    /// Takes back the last choice of this game, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Starts the next game, once this one is over.
    #[wasm_bindgen(js_name = nextGame)]
    pub fn next_game(&mut self) -> Done {
        Ok(self.0.next_game()?)
    }

    /// The text of a .mat file.
    #[wasm_bindgen(js_name = toMat)]
    pub fn to_mat(&self) -> Result<String, JsError> {
        Ok(self.0.to_mat()?)
    }
}
