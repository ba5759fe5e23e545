//! What a person can ask of the table, by pointer, button, menu or key.

use std::path::PathBuf;

use sheshbesh_engine::strategy::Colour;
pub use sheshbesh_play::internal::strategy::Command as GameCommand;
use sheshbesh_play::internal::strategy::PlayerSpec;
use sheshbesh_play::strategy::{Game, Record};

use crate::settings::Settings;
use crate::window::Request;

pub enum Command<G: Game> {
    /// For the controller.
    Game(GameCommand<G>),
    /// A game, the person's colour in it, and the opponent; none for a second person.
    Start(Record<G>, Colour, Option<PlayerSpec>),
    Ask(Question),
    Open(PathBuf),
    SaveAs(PathBuf),
    LoadWeights(PathBuf),
    Change(Settings),
    Typed(String),
    StartTyping,
    /// Drops whatever is chosen, typed or being worked out, and shows the game as it stands.
    Cancel,
    /// Looks at the board after so many moves.
    Browse(usize),
    /// For the window.
    Window(Request),
}

/// A dialog that can be asked for.
#[derive(Clone, Copy)]
pub enum Question {
    NewGame,
    Open,
    Save,
    Weights,
    Resign,
    Settings,
    Help,
    Rules,
    About,
}
