//! The workshop on the table: a list of pupils, the chosen one's curve, and its games on the board.
//!
//! `room` stands between the controller and the rest. `panels` and `dialogs` make its commands,
//! `chart` draws a curve, and each game has a `Show` of a pupil playing itself.

mod chart;
mod command;
mod dialogs;
mod labels;
mod panels;
mod room;
mod show;

pub use show::Show;
