//! What a person can ask of the table, by pointer, button, menu or key.

use std::path::PathBuf;

use sheshbesh_play::backgammon::game::{Action, Session, Situation};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::backgammon::study::Decision;
pub use sheshbesh_play::internal::backgammon::Command as GameCommand;
pub use sheshbesh_play::internal::desk::Command as DeskCommand;
use sheshbesh_play::internal::desk::{Ask, Browse, Edit};

use super::errands::Errand;
use crate::settings::Settings;
use crate::window::Request;

pub enum Command {
    /// For the game's controller. In practice, a move or a decision is the answer instead.
    Game(GameCommand),
    /// For the desk.
    Desk(DeskCommand),
    /// For another thread.
    Errand(Errand),
    StopAdding,
    /// Roll, confirm the turn, or start the next game.
    Proceed,
    /// A move or a roll, as it was typed.
    Typed(String),
    StartTyping,
    /// Drops whatever is held or being worked out, or else closes the room.
    Cancel,
    /// Moves the keyboard's cursor by this many places.
    Cursor(i32),
    /// Lifts or sets down a checker at the cursor.
    Select,
    /// Moves a checker from each of these places to that one.
    Gather(Vec<u8>, u8),
    /// In the editor.
    Place(Placement),
    /// Shows the next of the listed plays on the board.
    PointAtNext,
    /// Shows the play in this row on the board.
    PointAt(usize),
    /// Does this with the position on the board.
    Use(Use),
    /// Has the present match judged.
    Analyze,
    /// Sets these as problems.
    Practise(Vec<Situation>),
    Ask(Question),
    /// Puts words in the status line.
    Tell(&'static str),
    /// Reads an ID, and does this with its position.
    SetUp(String, Use),
    File(FileFor, PathBuf),
    Change(Settings),
    /// Starts a session against a level or a person, with the tutor on or off.
    Begin(Box<Session>, Option<Level>, bool),
    /// For the window.
    Window(Request),
}

impl Command {
    pub fn act(action: Action) -> Self {
        Self::Game(GameCommand::Decide(Decision::Act(action)))
    }

    pub fn inquire(ask: Ask) -> Self {
        Self::Desk(DeskCommand::Ask(ask))
    }

    pub fn browse(step: Browse) -> Self {
        Self::Desk(DeskCommand::Browse(step))
    }

    pub fn edit(edit: Edit) -> Self {
        Self::Desk(DeskCommand::Edit(edit))
    }
}

/// What can be done with any position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Hint,
    Rollout,
    Edit,
    Play,
    CopyXgid,
    CopyGnubgId,
    CopyPicture,
}

/// What a key does to the checkers at the editor's cursor.
#[derive(Clone, Copy)]
pub enum Placement {
    Add,
    Remove,
    Stack(u8),
    /// Goes over to the other player's checkers.
    OtherSeat,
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
    Rules,
    About,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileFor {
    Opening,
    History,
    Saving,
    Report,
    Picture,
    Weights,
}
