//! How well the engine plays. C sees the same structure.

use bytemuck::{Pod, Zeroable};
use sheshbesh_engine::backgammon::game::Level;
use sheshbesh_engine::backgammon::{Limits, MAX_PLY};

use crate::Refusal;

/// The weakest level.
pub const BEGINNER: u8 = 1;
/// A level.
pub const CASUAL: u8 = 2;
/// A level.
pub const INTERMEDIATE: u8 = 3;
/// A level.
pub const ADVANCED: u8 = 4;
/// A level.
pub const EXPERT: u8 = 5;
/// A level that looks 2 rolls ahead.
pub const MASTER: u8 = 6;
/// The strongest level, which looks 3 rolls ahead.
pub const GRANDMASTER: u8 = 7;

/// How well to play or judge. With all zero it is the network alone, without mistakes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Strength {
    /// A level, or 0 to go by `ply`.
    pub level: u8,
    /// Rolls to look ahead, up to 3.
    pub ply: u8,
    /// Zero.
    pub reserved: [u8; 2],
    /// Fixes a level's mistakes.
    pub seed: u32,
    /// The most rolls that lookahead may play, each about as dear as a 0-ply decision; 0 for any.
    pub work: u32,
}

impl Strength {
    /// That of a level, unless it needs rollouts, which only a PC makes.
    pub fn of(level: Level, seed: u32) -> Option<Self> {
        let place = Level::LADDER.iter().position(|&other| other == level)?;
        (!level.is_deep()).then(|| Self { level: place as u8 + 1, seed, ..Self::default() })
    }

    /// Its level if it has one, and its ply.
    pub(crate) fn read(&self) -> Result<(Option<Level>, u8), Refusal> {
        if self.level > GRANDMASTER || self.ply > MAX_PLY || self.reserved != [0; 2] {
            return Err(Refusal::Unreadable);
        }
        let level = self.level.checked_sub(1).map(|place| Level::LADDER[usize::from(place)]);
        Ok((level, level.map_or(self.ply, Level::ply)))
    }

    /// Its limit of work, at some ply.
    pub(crate) fn limits(&self, ply: u8) -> Limits<'static> {
        Limits::ply(ply).within_rolls(if self.work == 0 { u32::MAX } else { self.work })
    }
}
