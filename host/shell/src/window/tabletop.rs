//! What the window asks of the game in it.

use std::path::PathBuf;

use anyhow::Result;
use egui::Ui;
use glam::Vec2;
use sheshbesh_play::internal::DeviceSpec;
use sheshbesh_play::internal::workshop::Workshop;

use super::House;
use crate::scene::{Camera, Canvas, Lens};
use crate::settings::Preferences;
use crate::sound::Sound;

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

/// An opponent from the workshop.
pub enum Guest {
    /// The network in this checkpoint.
    Pupil(PathBuf),
    /// Whatever has been flashed into this device.
    Device(DeviceSpec),
}

/// What a game's panels can ask of the window.
pub enum Request {
    /// To move the camera there.
    Look(Camera),
    /// To set the table for the game of this name instead.
    Switch(&'static str),
    /// To set it for a new game of that, against a guest.
    Play(&'static str, Guest),
    /// To go to the workshop, from this game.
    Workshop(&'static str),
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

type MakeTable = dyn FnOnce(&mut House) -> Result<Box<dyn Tabletop>>;

/// A game that is ready to be set on the table.
pub struct Prepared(pub(super) Box<MakeTable>);

impl Prepared {
    pub(crate) fn new<T: Tabletop + 'static>(
        make: impl FnOnce(&mut House) -> Result<T> + 'static,
    ) -> Self {
        Self(Box::new(|house| Ok(Box::new(make(house)?))))
    }
}

/// What the program hands to the window.
#[derive(Clone, Copy)]
pub struct Program {
    /// Prepares a game by its name on the command line: as it was last left, or against a guest.
    pub table: fn(&str, Option<&Guest>) -> Result<Prepared>,
    /// Makes the workshop.
    pub workshop: fn() -> Result<Workshop>,
}
