//! The bars, keys and dialogs that are the same in every game.

pub mod bars;
pub mod dialog;
mod file_picker;
pub mod keys;
pub mod pages;
pub mod plate;
pub mod sheet;

pub use file_picker::FilePicker;
