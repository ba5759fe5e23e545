//! Backgammon on the table.
//!
//! `table` decides what happens, `view` acts it out, and `case` draws it.

mod advice;
mod case;
mod dialogs;
mod display;
mod input;
mod layout;
mod offscreen;
mod panels;
mod table;
mod thought;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::game::{Seat, Sitting};
use sheshbesh_play::backgammon::players::Player;

pub use offscreen::{Timing, benchmark, screenshot};

use crate::Renderer;

/// The seat on the camera's side of the table.
const NEAR: Seat = Seat::Second;

/// Loads weights by the name of a file, or the built-in ones when there is no name.
pub type LoadWeights = fn(Option<&str>) -> Result<Arc<dyn Brain>>;

/// What to open the table with.
pub struct Launch {
    /// The folder for settings and saved games.
    pub folder: PathBuf,
    /// How to load a network.
    pub load: LoadWeights,
    /// Which renderer to try.
    pub renderer: Renderer,
    /// Without one, the last game goes on.
    pub sitting: Option<Sitting>,
    /// Weights for this sitting, in place of those in the settings.
    pub weights: Option<String>,
    /// Plays in place of the level, for this sitting.
    pub guest: Option<Box<dyn Player + Send>>,
    /// Turns the tutor on.
    pub tutor: bool,
    /// Puts the home boards on the left.
    pub mirrored: bool,
    /// Fixes a weak level's mistakes.
    pub temper: u64,
}

impl Launch {
    /// Opens the table, and returns when it is closed.
    pub fn open(self) -> Result<()> {
        crate::window::run(self.renderer, |wake| table::Table::new(self, wake))
    }
}

/// Where to click in a new window, for a place of the near player or else for the dice. For tests.
pub fn pixel_of(place: Option<u8>, size: [u32; 2]) -> [i32; 2] {
    let point = place
        .map_or(glam::vec3(13.0, 0.0, 0.0), |place| layout::Layout::default().spot(NEAR, place, 1));
    let lens = crate::scene::Camera::HOME
        .lens(size, [crate::controls::bars::TOP_BAR, 0.0, crate::controls::bars::BOTTOM_BAR]);
    lens.project(point).as_ivec2().to_array()
}
