//! The 3D table of the `sheshbesh` program. It shows a game and reports gestures; the rules and the
//! networks are elsewhere. It is a part of that program, and offers nothing to others.
//!
//! `scene` says what to draw and `render` draws it. `hand`, `dice`, `room`, `controls` and `window`
//! serve any game, `backgammon` holds all that is that game's own, and `strategy` the games without
//! dice.

#[doc(hidden)]
pub mod backgammon;
mod controls;
mod dice;
mod hand;
mod pieces;
mod render;
mod room;
mod scene;
mod settings;
mod shot;
#[doc(hidden)]
pub mod strategy;
mod thinker;
mod window;

#[doc(hidden)]
pub use {
    render::{Picture, Renderer},
    scene::Quality,
    shot::Shot,
    window::NoDisplay,
};
