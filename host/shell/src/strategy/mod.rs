//! The games without dice on the table.
//!
//! `table` stands between the controller and all the rest. `input`, `panels` and `dialogs` make its
//! commands, and `view` acts out the controller's events. Each game's `Equipment` says what its board
//! looks like and how a hand makes its moves.

mod command;
mod dialogs;
mod draughts;
mod equipment;
mod glance;
mod graph;
mod input;
mod labels;
mod launch;
mod offscreen;
mod panels;
mod pikkpakk;
mod self_play;
mod stones;
mod table;
mod view;

pub use equipment::OnTable;
pub use launch::Launch;
pub use offscreen::{clicks_of, screenshot};
pub use self_play::SelfPlay;
