//! Backgammon on the table.
//!
//! `game` decides what happens, `view` acts it out, and `case` draws it.

mod advice;
mod case;
mod dialogs;
mod display;
mod game;
mod input;
mod layout;
mod panels;
mod thought;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::game::{Seat, Session};
use sheshbesh_play::backgammon::players::{Level, Player};

pub(crate) use display::Display;

use crate::Renderer;

/// The seat on the camera's side of the table.
const NEAR: Seat = Seat::Second;

/// Loads weights by the name of a file, or the built-in ones when there is no name.
pub type LoadWeights = fn(Option<&str>) -> Result<Arc<dyn Brain>>;

/// What to open the table with.
#[non_exhaustive]
pub struct Launch {
    /// The folder for settings and saved games.
    pub folder: PathBuf,
    /// How to load a network.
    pub load: LoadWeights,
    /// Which renderer to try.
    pub renderer: Renderer,
    /// A session, its opponent (none for two people) and the file to keep it in. Without one, the
    /// last game goes on.
    pub game: Option<(Session, Option<Level>, PathBuf)>,
    /// Weights for this sitting, in place of those in the settings.
    pub weights: Option<String>,
    /// Plays in place of the level, for this sitting.
    pub guest: Option<Box<dyn Player + Send>>,
    /// Turns the tutor on.
    pub tutor: bool,
    /// Puts the home boards on the left.
    pub mirrored: bool,
}

impl Launch {
    /// The table as it was last left.
    pub fn new(folder: PathBuf, load: LoadWeights) -> Self {
        Self {
            folder,
            load,
            renderer: Renderer::Auto,
            game: None,
            weights: None,
            guest: None,
            tutor: false,
            mirrored: false,
        }
    }
}

/// Opens the table, and returns when it is closed.
pub fn open(launch: Launch) -> Result<()> {
    crate::window::run(launch.renderer, |wake| game::Game::new(launch, wake))
}

/// Where to click in a new window, for a place of the near player or else for the dice. For tests.
pub fn pixel_of(place: Option<u8>, size: [u32; 2]) -> [i32; 2] {
    let point = place
        .map_or(glam::vec3(13.0, 0.0, 0.0), |place| layout::Layout::default().spot(NEAR, place, 1));
    let lens =
        crate::scene::Camera::HOME.lens(size, [crate::bars::TOP_BAR, 0.0, crate::bars::BOTTOM_BAR]);
    lens.project(point).as_ivec2().to_array()
}
