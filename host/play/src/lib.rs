//! Games on a PC: in progress, with their players, files, protocols, analysis and duels.
//!
//! Each game has its module, and [`strategy`] holds what those without dice share.

pub mod backgammon;
mod checked_file;
pub mod connect6;
pub mod draughts;
pub mod files;
pub mod gomoku;
#[doc(hidden)]
pub mod internal;
mod job;
mod lines;
mod patterns;
pub mod pikkpakk;
mod player;
mod printable;
mod sgf_tree;
mod statistics;
mod stones;
pub mod strategy;
mod workshop;

pub use checked_file::CheckedFile;
pub use player::PlayerError;
pub use statistics::Estimate;
