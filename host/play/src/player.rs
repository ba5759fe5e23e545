//! What the players of every game have in common.

use std::hash::{Hash, Hasher};

/// Why a player, usually another program, gave no usable answer.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PlayerError(pub String);

/// Random bits that depend on nothing but `key`, so that a player is the same on every thread.
pub(crate) fn scramble(key: impl Hash) -> u64 {
    use rand::{Rng, SeedableRng};
    let mut hasher = rustc_hash::FxHasher::default();
    key.hash(&mut hasher);
    rand_xoshiro::SplitMix64::seed_from_u64(hasher.finish()).next_u64()
}
