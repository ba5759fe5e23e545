//! The transposition table, in memory that the caller supplies.

use super::{PROVED, Score};

/// One slot of a transposition table: 12 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    check: u32,
    score: Score,
    /// The game's own short name for the best move.
    pub(crate) best: u16,
    pub(crate) depth: i8,
    bound: Bound,
}

impl Entry {
    /// A slot that holds nothing.
    pub const EMPTY: Self = Self { check: 0, score: 0, best: 0, depth: 0, bound: Bound::Nothing };
}

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Nothing,
    AtLeast,
    AtMost,
    Exact,
}

impl Bound {
    /// Of a score that a search between `alpha` and `beta` has given.
    #[inline(always)]
    pub(crate) fn of(score: Score, alpha: Score, beta: Score) -> Self {
        match (score <= alpha, score >= beta) {
            (true, _) => Self::AtMost,
            (_, true) => Self::AtLeast,
            _ => Self::Exact,
        }
    }
}

pub(crate) struct Table<'a> {
    entries: &'a mut [Entry],
    /// Scores this high count their plies from the root, and are stored counting from their node.
    proved: Score,
}

impl<'a> Table<'a> {
    /// Is mixed into the keys of a search for a proof, to set its entries apart.
    pub(crate) const PROOF: u64 = 0x5851_f42d_4c95_7f2d;

    pub(crate) fn new(entries: &'a mut [Entry]) -> Self {
        Self::proving_from(entries, PROVED)
    }

    /// For a search whose scores have another scale.
    pub(crate) fn proving_from(entries: &'a mut [Entry], proved: Score) -> Self {
        Self { entries, proved }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        (((key >> 32) * self.entries.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn shifted(&self, score: Score, plies: Score) -> Score {
        if score.abs() >= self.proved { score + score.signum() * plies } else { score }
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.entries.get(self.place(key))?;
        let is_known = entry.check == key as u32 && entry.bound != Bound::Nothing;
        is_known.then(|| Entry { score: self.shifted(entry.score, -(ply as Score)), ..*entry })
    }

    #[inline(always)]
    pub(crate) fn store(
        &mut self,
        key: u64,
        ply: usize,
        depth: i32,
        (score, bound): (Score, Bound),
        best: u16,
    ) {
        let place = self.place(key);
        let score = self.shifted(score, ply as Score);
        let check = key as u32;
        if let Some(entry) = self.entries.get_mut(place)
            && (entry.check != check || i32::from(entry.depth) <= depth || bound == Bound::Exact)
        {
            *entry = Entry { check, score, best, depth: depth.clamp(-1, 127) as i8, bound };
        }
    }
}

impl Entry {
    /// Its score, if that answers a search between `alpha` and `beta`.
    #[inline(always)]
    pub(crate) fn answers(&self, alpha: Score, beta: Score) -> Option<Score> {
        let settles =
            self.bound == Bound::Exact || self.bound == Bound::of(self.score, alpha, beta);
        settles.then_some(self.score)
    }
}
