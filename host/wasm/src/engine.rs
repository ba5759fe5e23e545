//! `Engine`.

use std::sync::atomic::{AtomicU64, Ordering};

use sheshbesh_engine::net::Kernel;
use sheshbesh_play::backgammon::IntegerBrain;
use sheshbesh_play::internal::answers::{self, Bench, RolloutOptions, read_question};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Answer, answer};
use crate::matches::Match;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(typescript_type = "answers.Progress")]
    pub type Progress;
    #[wasm_bindgen(method, catch)]
    fn call(progress: &Progress, this: &JsValue, share: f64) -> Result<JsValue, JsValue>;
}

/// Counts the steps of long work for a caller who watches it.
struct Steps {
    done: AtomicU64,
    progress: Option<Progress>,
}

impl Steps {
    fn new(progress: Option<Progress>) -> Self {
        Self { done: AtomicU64::new(0), progress }
    }

    /// One more of so many. The work goes on whatever the watcher does.
    fn count(&self, total: u64) -> bool {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if let Some(progress) = &self.progress {
            _ = progress.call(&JsValue::NULL, done as f64 / total as f64);
        }
        true
    }
}

/// A network and a depth. It works on the calling thread, so a page should keep it in a worker.
#[wasm_bindgen]
pub struct Engine(answers::Engine);

#[wasm_bindgen]
impl Engine {
    /// With the bytes of a .sbw file.
    #[wasm_bindgen(constructor)]
    pub fn new(
        weights: &[u8],
        #[wasm_bindgen(unchecked_optional_param_type = "answers.EngineOptions")] options: Option<
            JsValue,
        >,
    ) -> Result<Self, JsError> {
        Ok(Self(answers::Engine::new(IntegerBrain::new(weights)?, &convert::options(options)?)?))
    }

    /// The plays of the position's dice, best first.
    #[wasm_bindgen(unchecked_return_type = "answers.Play[]")]
    pub fn plays(
        &self,
        position: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "answers.HintOptions")] options: Option<
            JsValue,
        >,
    ) -> Answer {
        answer(&self.0.plays(&read_question(position)?, convert::options(options)?)?)
    }

    /// The cube decision of the player on roll, before any dice.
    #[wasm_bindgen(unchecked_return_type = "answers.Cube")]
    pub fn cube(
        &self,
        position: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "answers.HintOptions")] options: Option<
            JsValue,
        >,
    ) -> Answer {
        answer(&self.0.cube(&read_question(position)?, convert::options(options)?)?)
    }

    /// Plays out the best plays of the dice, or without dice the cube actions.
    #[wasm_bindgen(unchecked_return_type = "answers.Rollout")]
    pub fn rollout(
        &self,
        position: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "answers.RolloutOptions")] options: Option<
            JsValue,
        >,
        #[wasm_bindgen(unchecked_optional_param_type = "answers.Progress")] progress: Option<
            Progress,
        >,
    ) -> Answer {
        let options: RolloutOptions = convert::options(options)?;
        let steps = Steps::new(progress);
        answer(&self.0.rollout(&read_question(position)?, options, &|total| steps.count(total))?)
    }

    /// Takes the next decision of a match, or rolls, and says what it did, as in "play 8/5 6/5".
    /// A `level` such as "casual" has its own depth, and makes mistakes.
    pub fn act(&self, game: &mut Match, level: Option<String>) -> Result<String, JsError> {
        Ok(self.0.act(&mut game.0, level.as_deref())?.to_string())
    }

    /// Each player's rating and luck, and every decision and roll of a match, judged.
    #[wasm_bindgen(unchecked_return_type = "answers.Analysis")]
    pub fn analyze(&self, game: &Match, progress: Option<Progress>) -> Answer {
        let steps = Steps::new(progress);
        let actions = game.0.session.record().actions() as u64;
        answer(&self.0.analyze(&game.0, &|| steps.count(actions)))
    }

    /// The same as a web page, with a diagram of each mistake.
    pub fn report(&self, game: &Match, progress: Option<Progress>) -> String {
        let steps = Steps::new(progress);
        let actions = game.0.session.record().actions() as u64;
        self.0.report(&game.0, &|| steps.count(actions))
    }

    /// Times fixed decisions. The fingerprint is the same on every machine.
    #[wasm_bindgen(unchecked_return_type = "answers.Bench")]
    pub fn bench(&self) -> Answer {
        answer(&Bench::run(&self.0.brain, Kernel::fastest(), || milliseconds() / 1000.0))
    }
}
