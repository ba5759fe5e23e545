//! Options and answers cross as JSON, so that a misspelt option is refused like any other.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "import type * as answers from './answers.js';";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;
    #[wasm_bindgen(js_namespace = JSON)]
    fn stringify(value: &JsValue) -> Option<String>;
}

pub type Answer = Result<JsValue, JsError>;

pub fn answer(data: &impl Serialize) -> Answer {
    Ok(parse(&serde_json::to_string(data)?))
}

/// Those that are left out have their defaults.
pub fn options<T: DeserializeOwned + Default>(given: Option<JsValue>) -> Result<T, JsError> {
    let Some(text) = given.as_ref().and_then(stringify) else { return Ok(T::default()) };
    // Read in two steps, so that no message gives a column in a text that the caller never saw.
    let read = serde_json::from_value(serde_json::from_str(&text)?);
    read.map_err(|fault| JsError::new(&format!("bad options: {fault}")))
}
