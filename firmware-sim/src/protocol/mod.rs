//! What goes over the serial line. `docs/serial-protocol.md` describes it for other languages.

mod frame;
mod game;
mod moves;
mod questions;
mod reports;
mod strength;

pub use frame::{CHUNK, Frame, Kind, LONGEST_FRAME, Receiver};
pub use game::*;
pub use moves::{MoveAnswer, MoveQuestion};
pub use questions::{BEAVERS, CUBELESS, JACOBY, JudgedMove, MOST_PLAYS, Odds, Question, Verdict};
pub use reports::{Benchmark, Footprint, Info, Timing, Unit, VERSION};
pub use strength::*;

/// The most legal plays in one reply.
pub const PLAYS_IN_A_REPLY: usize = 20;

/// How hard a device is to think, and for how long at most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Effort {
    /// How hard.
    pub strength: Strength,
    /// By the device's own clock; 0 for no deadline.
    pub milliseconds: u32,
}
