//! Positions that have been judged already.
//!
//! Many rolls leave the same position when a player is on the bar or has few checkers, and a turn
//! often begins with a position that the last one judged.

use core::hash::{Hash, Hasher};

use super::tree::{Cubes, Node, Outlook};
use crate::backgammon::cube::Contest;

/// One slot of a search's cache, about 100 bytes. Its contents belong to one pair of networks.
#[derive(Clone, Debug, Default)]
pub struct CacheEntry(Option<(Key, Outlook)>);

impl CacheEntry {
    /// A slot with nothing in it.
    pub const EMPTY: Self = Self(None);
}

/// The whole question, not a digest of it, so that a hit is never wrong.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(super) struct Key([u32; 3], u8, Contest, Cubes);

impl Key {
    pub(super) fn new(node: &Node) -> Self {
        let bits = node.position.key();
        let words = [bits as u32, (bits >> 32) as u32, (bits >> 64) as u32];
        Self(words, node.ply, node.contest, node.cubes.clone())
    }

    fn slot<'c>(&self, cache: &'c mut [CacheEntry]) -> Option<&'c mut CacheEntry> {
        let mut hasher = rustc_hash::FxHasher::default();
        self.hash(&mut hasher);
        cache.get_mut((hasher.finish() as usize).checked_rem(cache.len())?)
    }

    pub(super) fn find(&self, cache: &mut [CacheEntry]) -> Option<Outlook> {
        self.slot(cache)?.0.as_ref().filter(|(key, _)| key == self).map(|(_, outlook)| *outlook)
    }

    pub(super) fn keep(self, cache: &mut [CacheEntry], outlook: Outlook) {
        if let Some(slot) = self.slot(cache) {
            slot.0 = Some((self, outlook));
        }
    }
}
