//! What a run knows of the files around it, so that resuming can tell when one has been replaced.

use safetensors::SafeTensors;
use serde::{Deserialize, Serialize};

use crate::Training;

/// A run that keeps its [`Provenance`] in its state.
pub trait Traced: Training {
    /// It is `None` in a new run, and in a state that was saved without one.
    fn provenance(&mut self) -> &mut Option<Provenance>;
}

/// The fingerprints of what a run learns from, and of what it has written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The network that it started from.
    pub from: Option<u32>,
    /// Its teacher.
    pub teacher: Option<u32>,
    /// Its shards.
    pub shards: Option<u32>,
    /// The checkpoint before the latest, which is still on disk if a save was cut short.
    pub replaced: Option<u32>,
}

/// Differs between networks. Of a checkpoint only the weights count, and not its notes.
pub fn fingerprint(file: &[u8]) -> u32 {
    const LENGTH_FIELD: usize = 8;
    let weights = SafeTensors::read_metadata(file).map_or(0, |(header, _)| LENGTH_FIELD + header);
    crc32fast::hash(&file[weights..])
}
