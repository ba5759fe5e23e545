//! Backgammon in a terminal.

pub mod advice;
pub mod board;
pub mod narration;
mod request;
mod terminal;

pub use terminal::Terminal;
