//! What a person can ask of the workshop's room.

pub use sheshbesh_play::internal::workshop::Command as WorkCommand;

use crate::settings::Settings;
use crate::window::Request;

pub enum Command {
    /// For the controller.
    Work(WorkCommand),
    Ask(Question),
    /// Stops or starts the games on the board.
    ToggleShow,
    Change(Settings),
    /// For the window.
    Window(Request),
}

/// A dialog that can be asked for.
#[derive(Clone, Copy)]
pub enum Question {
    NewPupil,
    Open,
    Remove,
    Measure,
    Round,
    Settings,
    Help,
}
