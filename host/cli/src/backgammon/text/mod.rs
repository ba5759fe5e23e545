//! Backgammon in a terminal.

pub mod advice;
pub mod board;
pub mod narration;
pub mod progress;
mod request;
mod terminal;

pub use terminal::Terminal;
