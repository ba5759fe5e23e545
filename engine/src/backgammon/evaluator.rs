//! What judges positions.

use core::ops::DerefMut;

use super::inputs::Encoding;
use super::{Candidate, Chances, Dice, Equity, Evaluation, Play, Position, Prices};
use crate::net::ABREAST;

/// The plays that are best judged together: on a PC, the 32-bit lanes of the widest vector.
pub(super) const BATCH: usize = if ABREAST > 1 { 16 } else { 1 };

/// Estimates chances without looking ahead.
pub trait Evaluator {
    /// Gets ready to judge plays from `position`, of any roll.
    fn prepare(&mut self, position: &Position);

    /// The mover's chances after a play from the position last prepared.
    fn after(&mut self, candidate: &Candidate) -> Chances;

    /// The chances of the player on roll, before rolling. What was prepared is lost.
    fn evaluate(&mut self, position: &Position) -> Chances {
        let before = position.turned();
        self.prepare(&before);
        self.after(&Candidate::standing(&before)).turned()
    }

    /// The play with the highest cubeless equity, and the mover's chances after it.
    fn best_play(&mut self, position: &Position, dice: Dice) -> (Candidate, Chances) {
        self.prepare(position);
        let mut best = (Candidate::standing(position), Chances::default());
        let mut best_equity = None;
        position.for_each_play(dice, |candidate| {
            let chances = self.after(candidate);
            if Some(chances.equity()) > best_equity {
                best = (*candidate, chances);
                best_equity = Some(chances.equity());
            }
        });
        best
    }

    /// All that is known of the position after a play, for the opponent, who is then on roll.
    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        self.after(candidate).turned().into()
    }

    /// The same for several plays, which may be quicker than one at a time.
    fn assess_all(&mut self, candidates: &[Candidate], out: &mut [Evaluation]) {
        for (candidate, evaluation) in candidates.iter().zip(out) {
            *evaluation = self.assess(candidate);
        }
    }

    /// The same for any position. What was prepared is lost.
    fn assess_position(&mut self, position: &Position) -> Evaluation {
        let before = position.turned();
        self.prepare(&before);
        self.assess(&Candidate::standing(&before))
    }

    /// Writes the worth of each of `plays` from the `prepared` position. A pruner is asked this, and
    /// may have a quicker way to the same numbers.
    #[doc(hidden)]
    fn score(&mut self, prepared: &Position, plays: &[Play], prices: &Prices, out: &mut [Equity]) {
        score_each(self, prepared, plays, prices, out);
    }

    /// The encoding and the first layer's width, if it is an integer network and nothing more.
    #[doc(hidden)]
    fn network(&self) -> Option<(Encoding, usize)> {
        None
    }
}

/// [`Evaluator::score`], one play at a time.
pub(super) fn score_each<E: Evaluator + ?Sized>(
    evaluator: &mut E,
    prepared: &Position,
    plays: &[Play],
    prices: &Prices,
    out: &mut [Equity],
) {
    for (play, worth) in plays.iter().zip(out) {
        *worth = prices.worth(&evaluator.after(&Candidate::new(prepared, play)));
    }
}

/// A reference or a box judges like what it points to.
impl<P: DerefMut<Target: Evaluator>> Evaluator for P {
    fn evaluate(&mut self, position: &Position) -> Chances {
        (**self).evaluate(position)
    }

    fn prepare(&mut self, position: &Position) {
        (**self).prepare(position);
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        (**self).after(candidate)
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        (**self).assess(candidate)
    }

    fn assess_all(&mut self, candidates: &[Candidate], out: &mut [Evaluation]) {
        (**self).assess_all(candidates, out);
    }

    fn score(&mut self, prepared: &Position, plays: &[Play], prices: &Prices, out: &mut [Equity]) {
        (**self).score(prepared, plays, prices, out);
    }

    fn network(&self) -> Option<(Encoding, usize)> {
        (**self).network()
    }
}
