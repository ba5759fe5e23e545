//! The 3D table. It shows a game and reports gestures; the rules and the networks are elsewhere.
//!
//! `scene` says what to draw and `render` draws it. `hand`, `dice`, `room` and `window` serve any
//! game, and `backgammon` holds all that is that game's own.

mod backgammon;
mod dice;
mod file_picker;
mod hand;
mod offscreen;
mod render;
mod room;
mod scene;
mod settings;
mod window;

#[doc(hidden)]
pub use backgammon::pixel_of;
pub use backgammon::{Launch, LoadWeights, open};
pub use offscreen::{Shot, Timing, benchmark, screenshot};
pub use render::{Picture, Renderer};
pub use scene::Quality;
pub use window::NoDisplay;
