//! All that the panels may read of the table.

use sheshbesh_play::internal::strategy::{Controller, PlayerSpec};
use sheshbesh_play::strategy::Game;

use crate::settings::Preferences;

pub struct Glance<'a, G: Game> {
    pub controller: &'a Controller<G>,
    pub preferences: &'a Preferences,
    /// Those that a new game can have.
    pub opponents: &'a [PlayerSpec],
    /// How many of the moves are shown, when that is not all.
    pub browsed: Option<usize>,
    /// The last thing that happened, or went wrong.
    pub notice: &'a str,
    /// Whether every move has been acted out.
    pub is_idle: bool,
    /// Whether it is a person's move on the board that is shown.
    pub may_move: bool,
}

impl<G: Game> Glance<'_, G> {
    /// How many of the moves are shown.
    pub fn shown(&self) -> usize {
        self.browsed.unwrap_or(self.controller.record().moves().len())
    }
}
