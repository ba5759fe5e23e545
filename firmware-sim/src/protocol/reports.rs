//! What a device says about itself.

use bytemuck::{Pod, Zeroable};

use super::Question;

/// The version of the protocol.
pub const VERSION: u16 = 2;

/// What a board's clock counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Unit {
    Nanoseconds = 1,
    Cycles = 2,
    /// In an emulator, which knows nothing of pipelines or of waiting for flash.
    Instructions = 3,
}

/// The bytes that a firmware takes; zeros where the board cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Footprint {
    /// Of flash, without the weights.
    pub code: u32,
    /// Of RAM, outside the stack.
    pub statics: u32,
    /// Of stack, at its deepest since the start.
    pub stack: u32,
}

/// The reply to a request for information. The names of the board and the kernel follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Info {
    /// [`VERSION`].
    pub version: u16,
    /// A [`Unit`].
    pub unit: u8,
    /// The slot in use, 1 or 2; or 0 without weights.
    pub slot: u8,
    /// The longest weight file that a slot holds.
    pub room: u32,
    /// How many updates led to these weights.
    pub generation: u32,
    /// Their bytes.
    pub length: u32,
    /// The checksum in their header.
    pub checksum: u32,
    /// The firmware's size.
    pub footprint: Footprint,
    /// The number of the weights' [`Game`](sheshbesh_engine::net::Game), or 0 without any.
    pub game: u32,
}

/// A request to time unforced decisions from the device's games against itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Benchmark {
    /// The position that each game starts from, the stakes and the depth.
    pub question: Question,
    /// Fixes the dice.
    pub seed: u32,
    /// How many decisions to time.
    pub decisions: u16,
    /// Decisions to pass over before each, so that a few can span many games.
    pub skip: u16,
}

/// The reply to a [`Benchmark`], in the board's [`Unit`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Timing {
    /// For all the decisions.
    pub total: u64,
    /// For the slowest.
    pub worst: u64,
    /// How many were timed.
    pub decisions: u32,
    /// The CRC-32 of the answers, which is the same on every board.
    pub fingerprint: u32,
}
