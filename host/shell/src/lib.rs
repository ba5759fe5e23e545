//! The 3D table. It shows a game and reports gestures; the rules and the networks are elsewhere.
//!
//! `scene` says what to draw and `render` draws it. `hand`, `dice`, `room` and `window` serve any
//! game, `backgammon` holds all that is that game's own, and `strategy` the games without dice.

mod backgammon;
mod bars;
mod dice;
mod file_picker;
mod hand;
mod offscreen;
mod pieces;
mod render;
mod room;
mod scene;
mod settings;
mod strategy;
mod thinker;
mod window;

#[doc(hidden)]
pub use backgammon::pixel_of;
pub use backgammon::{Launch, LoadWeights, open};
pub use offscreen::{Shot, Timing, benchmark, screenshot};
pub use render::{Picture, Renderer};
pub use scene::Quality;
#[doc(hidden)]
pub use strategy::clicks_of;
pub use strategy::{OnTable, Seat, Seating, picture_of};
pub use window::NoDisplay;
