//! Why weights are refused.

use super::format::VERSION;
use super::{Game, Role};

/// Why a weight file, or a network in it, cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum WeightsError {
    #[error("it is not a .sbw weight file")]
    NotWeights,
    #[error("it has format version {0}, and this program reads up to {VERSION}: upgrade it")]
    Newer(u16),
    #[error("it is truncated: {found} bytes of {expected}")]
    Truncated { expected: usize, found: usize },
    #[error("it has {0} stray bytes after its end")]
    Trailing(usize),
    #[error("it is corrupt: its checksum is {computed:08x} and should be {stored:08x}")]
    Corrupt { stored: u32, computed: u32 },
    #[error("it holds weights for {}, not for {wanted}", Game::name_of(*found))]
    WrongGame { wanted: Game, found: u16 },
    #[error("its bytes must start at an address that is a multiple of 4")]
    Misaligned,
    #[error("it is malformed: {0}")]
    Malformed(&'static str),
    #[error("the sum of neuron {neuron} in layer {layer} could overflow")]
    Overflow { layer: usize, neuron: usize },
    #[error("it has no {0} network")]
    Missing(Role),
    #[error("it has a part with role {0}, which this program does not know: upgrade it")]
    UnknownRole(u16),
    #[error("its inputs use encoding {0}, which this program does not know: upgrade it")]
    UnknownEncoding(u16),
    #[error("its first layer has {width} neurons, and there is room for {room}")]
    TooWide { width: usize, room: usize },
    #[error("it is not quantized, and this build has no `float` feature")]
    Unquantized,
    #[error(
        "it holds a player of an original method: that is an opponent on a PC, and no network for the search"
    )]
    Original,
}
