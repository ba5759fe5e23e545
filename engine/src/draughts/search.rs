//! What the search needs to know of draughts.

use super::endgames::{Ending, look_up};
use super::position::LAST_ROW;
use super::{Move, Position};
use crate::strategy::{Evaluator, LOGIT, MoveStack, Node, Score, mix};

const MOST_KING_PLIES: u8 = 50;
/// No proof, since the tables know nothing of the draws by a count of moves.
const KNOWN_WIN: Score = 6 * LOGIT;

/// A position with the counts that lead to a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Moment {
    pub(super) position: Position,
    pub(super) king_plies: u8,
    /// Until a lone king has held out; 255 while there has been none.
    pub(super) plies_left: u8,
}

impl Moment {
    #[inline(always)]
    pub(super) fn new(position: Position, king_plies: u8, plies_left: u8) -> Self {
        let Position { own, other, kings, .. } = position;
        let against = |lone: u64, many: u64| match lone.is_power_of_two().then(|| many.count_ones())
        {
            Some(..=2) => 10,
            Some(3) => 32,
            _ => u8::MAX,
        };
        let both_crowned = own & kings != 0 && other & kings != 0;
        let limit =
            if both_crowned { against(own, other).min(against(other, own)) } else { u8::MAX };
        Self { position, king_plies, plies_left: plies_left.min(limit) }
    }

    pub(super) fn can_move(&self) -> bool {
        self.position.can_step() || self.position.must_capture()
    }
}

impl Node for Moment {
    const MARGIN: Score = 36;

    #[inline(always)]
    fn key(&self) -> u64 {
        let Position { own, other, kings, to_move } = self.position;
        mix(mix(mix(0, own | (to_move.index() as u64) << 63), other), kings)
    }

    #[inline(always)]
    fn reversible(&self) -> usize {
        self.king_plies.into()
    }

    #[inline(always)]
    fn verdict(&self) -> Option<Score> {
        let is_up = self.king_plies >= MOST_KING_PLIES || self.plies_left == 0;
        is_up.then(|| if self.can_move() { 0 } else { -1 })
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.position.must_capture()
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.position.turned().must_capture()
    }

    #[inline(always)]
    fn push_moves(&self, moves: &mut MoveStack) {
        self.position.push_moves(moves);
    }

    #[inline(always)]
    fn is_weighty(&self, chosen: u64) -> bool {
        let chosen = Move(chosen);
        let Position { kings, to_move, .. } = self.position;
        chosen.taken() != 0
            || kings & chosen.from().bit() == 0
                && chosen.to().bit() & LAST_ROW[to_move.index()] != 0
    }

    #[inline(always)]
    fn after(&self, chosen: u64) -> Self {
        let chosen = Move(chosen);
        let is_reversible = chosen.taken() == 0 && self.position.kings & chosen.from().bit() != 0;
        let king_plies = if is_reversible { MOST_KING_PLIES.min(self.king_plies + 1) } else { 0 };
        let plies_left = self.plies_left.saturating_sub(u8::from(self.plies_left < u8::MAX));
        Self::new(self.position.after(chosen), king_plies, plies_left)
    }

    #[inline(always)]
    fn value(&self, valuer: &mut Evaluator) -> Option<Score> {
        let ending = look_up(valuer.endgames, &self.position);
        self.position.can_step().then(|| {
            let mut estimate = || valuer.value(self.position.to_move, &self.position.planes());
            // A table does not show the way to a win, so the network still has to.
            match ending {
                None => estimate(),
                Some(Ending::Drawn) => 0,
                Some(Ending::Won) => estimate().max(0) + KNOWN_WIN,
                Some(Ending::Lost) => estimate().min(0) - KNOWN_WIN,
            }
        })
    }
}
