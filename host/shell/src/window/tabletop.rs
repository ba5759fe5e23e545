//! What the window asks of the game in it.

use std::sync::Arc;

use egui::Ui;
use glam::Vec2;

use crate::scene::{Camera, Canvas, Lens, Quality};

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

/// A game on the table.
pub trait Tabletop {
    /// As the command line calls it.
    const GAME: &str;

    /// Lays out its panels and dialogs, and takes its keys. It may ask for another view.
    fn panels(&mut self, ui: &mut Ui) -> Option<Camera>;
    /// Whether it is waiting for a person, which the window's title then says.
    fn is_ready(&self) -> bool;
    /// What is open in place of the game, for the title.
    fn topic(&self) -> Option<String> {
        None
    }
    /// Whether a dialog has the pointer and the keys.
    fn is_covered(&self) -> bool;
    fn gesture(&mut self, gesture: Gesture, lens: &Lens);
    /// Lets time pass, and says whether anything is still moving.
    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool;
    fn draw(&self, canvas: &mut Canvas);
    fn quality(&self) -> Quality;
    /// Is told which renderer is at work.
    fn drawn_by(&mut self, description: &str);
}
