//! What the window asks of the game in it.

use std::sync::Arc;

use anyhow::Result;
use egui::Ui;
use glam::Vec2;

use crate::scene::{Camera, Canvas, Lens};
use crate::settings::Preferences;
use crate::sound::Sound;

/// Asks for a frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// What the pointer does over the table, at a pixel.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Hover(Vec2),
    Press(Vec2),
    Release(Vec2),
    Leave,
}

impl Gesture {
    pub fn pixel(self) -> Option<Vec2> {
        match self {
            Self::Hover(pixel) | Self::Press(pixel) | Self::Release(pixel) => Some(pixel),
            Self::Leave => None,
        }
    }
}

/// What a game's panels can ask of the window.
pub enum Request {
    /// To move the camera there.
    Look(Camera),
    /// To set the table for the game of this name instead.
    Switch(&'static str),
}

/// A game on the table.
pub trait Tabletop {
    /// What the window's title says after the program's name.
    fn title(&self) -> String;
    /// Lays out its panels and dialogs, and takes its keys.
    fn panels(&mut self, ui: &mut Ui) -> Option<Request>;
    /// Whether a dialog has the pointer and the keys.
    fn is_covered(&self) -> bool;
    fn gesture(&mut self, gesture: Gesture, lens: &Lens);
    /// Lets time pass, and says whether anything is still moving.
    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool;
    fn draw(&self, canvas: &mut Canvas);
    /// Gives what has sounded since it was last asked.
    fn sounds(&mut self) -> Vec<Sound>;
    fn preferences(&mut self) -> &mut Preferences;
    /// Says in a dialog what has gone wrong.
    fn complain(&mut self, words: String);
}

type MakeTable = dyn FnOnce(Wake) -> Result<Box<dyn Tabletop>>;

/// A game that is ready to be set on the table.
pub struct Prepared(pub(super) Box<MakeTable>);

impl Prepared {
    pub(crate) fn new<T: Tabletop + 'static>(
        make: impl FnOnce(Wake) -> Result<T> + 'static,
    ) -> Self {
        Self(Box::new(|wake| Ok(Box::new(make(wake)?))))
    }
}

/// Prepares a game as it was last left, by its name on the command line.
pub type OpenTable = fn(&str) -> Result<Prepared>;
