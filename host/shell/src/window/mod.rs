//! The window and its loop. A frame is drawn only when something has happened or is moving.

mod app;
mod clipboard;
mod console;
mod display;
mod house;
mod memory;
mod passes;
mod steering;
mod tabletop;
pub mod theme;

pub use console::alert;
pub use display::{NoDisplay, event_loop};
pub use house::{House, Wake};
pub use tabletop::{Gesture, Guest, Prepared, Program, Request, Tabletop};
