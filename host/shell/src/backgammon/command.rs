//! What a person can ask of the table, by pointer, button, menu or key.

use std::path::PathBuf;

use sheshbesh_play::backgammon::game::Action;
use sheshbesh_play::backgammon::study::Decision;
pub use sheshbesh_play::internal::backgammon::Command as GameCommand;

use crate::scene::Camera;
use crate::settings::Settings;

pub enum Command {
    /// For the controller.
    Game(GameCommand),
    /// Roll, confirm the turn, or start the next game.
    Proceed,
    /// A move or a roll, as it was typed.
    Typed(String),
    StartTyping,
    /// Drops whatever is held, shown or being worked out.
    Cancel,
    /// Moves the keyboard's cursor by this many places.
    Cursor(i32),
    /// Lifts or sets down a checker at the cursor.
    Select,
    /// Has the present match judged.
    Analyze,
    Browse(Browse),
    Ask(Question),
    /// Puts words in the status line.
    Tell(&'static str),
    CopyXgid,
    CopyGnubgId,
    /// Starts a game from the position with this ID.
    SetUp(String),
    File(FileFor, PathBuf),
    Change(Settings),
    /// Moves the camera, which is the window's.
    Look(Camera),
}

impl Command {
    pub fn act(action: Action) -> Self {
        Self::Game(GameCommand::Decide(Decision::Act(action)))
    }
}

/// A step through an analysed match.
#[derive(Clone, Copy)]
pub enum Browse {
    Next,
    Back,
    NextMistake,
    LastMistake,
}

/// A dialog that can be asked for.
pub enum Question {
    NewGame,
    Double,
    Resign,
    /// With the text that its field starts with.
    Position(String),
    Dice,
    Settings,
    File(FileFor),
    Help,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileFor {
    Opening,
    Saving,
    Report,
    Weights,
}
