//! How far a search may go.

/// The deepest lookahead.
pub const MAX_PLY: u8 = 3;

/// How deep to look and what may be spent. The 0-ply answer is always worked out, so a search that
/// is stopped still has one.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub(super) ply: u8,
    pub(super) compared: usize,
    pub(super) rolls: u32,
    pub(super) out_of_time: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Limits<'a> {
    /// Looks `ply` rolls ahead, at most [`MAX_PLY`], whatever it costs. A play that has no close
    /// rival is chosen without looking further.
    pub fn ply(ply: u8) -> Self {
        Self { ply: ply.min(MAX_PLY), compared: 0, rolls: u32::MAX, out_of_time: &|| false }
    }

    /// Takes at least this many plays to full depth, because their equities are to be shown.
    #[must_use]
    pub fn comparing(self, plays: usize) -> Self {
        Self { compared: plays, ..self }
    }

    /// For a list of the `top` plays: above 0-ply, the best two are taken to full depth.
    #[must_use]
    pub fn listing(self, top: usize) -> Self {
        self.comparing(if self.ply == 0 { top } else { top.min(2) })
    }

    /// Limits the work to this many rolls played in the search, each costing about as much as a
    /// 0-ply decision. Judging one position takes 21 at 1-ply, 462 at 2-ply and 9,723 at 3-ply.
    #[must_use]
    pub fn within_rolls(self, rolls: u32) -> Self {
        Self { rolls, ..self }
    }

    /// Stops soon after `out_of_time` returns true. It is asked at least once in 21 rolls.
    #[must_use]
    pub fn until(self, out_of_time: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { out_of_time, ..self }
    }

    /// Pays for judging one position at `ply`, if it can be afforded. The price is fixed, so that
    /// what the cache happens to hold does not change the answer.
    pub(super) fn spend(&mut self, ply: u8) -> bool {
        let price = (0..ply).fold(0, |rolls, _| 21 * (rolls + 1));
        let Some(left) = self.rolls.checked_sub(price) else { return false };
        self.rolls = left;
        true
    }
}
