//! The 3D table of the `sheshbesh` program. It shows a controller's events, and turns gestures and
//! keys into its commands. It is a part of that program, and offers nothing to others.
//!
//! `scene` says what to draw and `render` draws it. `hand`, `dice`, `sound`, `words`, `controls` and
//! `window` serve any game, `backgammon` holds all that is that game's own, `strategy` the games
//! without dice, and `workshop` the room where networks are taught.

mod backgammon;
mod celebration;
mod controls;
mod dice;
mod hand;
mod jobs;
mod pieces;
mod render;
mod room;
mod scene;
mod settings;
mod shot;
mod sound;
mod strategy;
mod window;
mod words;
mod workshop;

/// What the program needs of this crate. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::controls::bars::GAMES;
    pub use crate::render::{Picture, Renderer};
    pub use crate::scene::Quality;
    pub use crate::shot::Shot;
    pub use crate::window::{Guest, NoDisplay, Prepared, Program, alert};

    /// The backgammon table.
    pub mod backgammon {
        pub use crate::backgammon::{Launch, benchmark, pixel_beside_panel, pixel_of, screenshot};
    }

    /// The table of the other games.
    pub mod strategy {
        pub use crate::strategy::{Launch, OnTable, clicks_of, screenshot};
    }
}
