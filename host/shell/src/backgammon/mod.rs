//! Backgammon on the table.
//!
//! `table` stands between all the rest and the two controllers, that of the game and the desk.
//! `input`, `placing`, `panels` and `dialogs` make its commands, and `study` draws the desk's rooms.
//! `staging` and `view` act out events, `case` draws the board, and `errands` see to the files.

mod case;
mod command;
mod dialogs;
mod display;
mod errands;
mod glance;
mod input;
mod labels;
mod launch;
mod layout;
mod menus;
mod offscreen;
mod panels;
mod placing;
mod self_play;
mod shortcuts;
mod staging;
mod status;
mod study;
mod table;
mod view;

pub use launch::Launch;
pub use offscreen::{benchmark, pixel_beside_panel, pixel_of, screenshot};
pub use self_play::SelfPlay;
