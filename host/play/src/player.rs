//! What the players of every game have in common.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;

/// Why a player, usually another program, gave no usable answer.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PlayerError(pub String);

/// A device as a player's name gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeviceSpec {
    /// `qemu`: firmware in the emulator.
    Qemu,
    /// `sim:FLASHFILE`: the simulated board.
    Simulated(PathBuf),
    /// `port:PORT`: a real one.
    Port(String),
}

impl DeviceSpec {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        match name.split_once(':') {
            Some(("sim", flash)) => Some(Self::Simulated(flash.into())),
            Some(("port", port)) => Some(Self::Port(port.into())),
            _ => name.eq_ignore_ascii_case("qemu").then_some(Self::Qemu),
        }
    }
}

impl fmt::Display for DeviceSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Qemu => write!(f, "qemu"),
            Self::Simulated(flash) => write!(f, "sim:{}", flash.display()),
            Self::Port(port) => write!(f, "port:{port}"),
        }
    }
}

/// Random bits that depend on nothing but `key`, so that a player is the same on every thread.
pub(crate) fn scramble(key: impl Hash) -> u64 {
    use rand::{Rng, SeedableRng};
    let mut hasher = rustc_hash::FxHasher::default();
    key.hash(&mut hasher);
    rand_xoshiro::SplitMix64::seed_from_u64(hasher.finish()).next_u64()
}
