//! Backgammon in a terminal.

pub mod advice;
pub mod board;
pub mod narration;
mod request;
mod table;

pub use table::{HUMAN, Table};
