//! Backgammon on the table.
//!
//! `table` stands between the controller and all the rest. `input`, `panels` and `dialogs` make its
//! commands; `staging` and `view` act out the controller's events; and `case` draws the board.

mod advice;
mod case;
mod command;
mod dialogs;
mod display;
mod files;
mod glance;
mod input;
mod launch;
mod layout;
mod menus;
mod new_game;
mod offscreen;
mod panels;
mod staging;
mod status;
mod study;
mod table;
mod view;

pub use launch::Launch;
pub use offscreen::{benchmark, pixel_of, screenshot};
