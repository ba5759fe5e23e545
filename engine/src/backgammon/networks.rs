//! A main network helped by a small one, which spares it the hopeless plays.

use heapless::Vec;

use super::{Candidate, Chances, Dice, Equity, Evaluator, Position};
use crate::Probability;

/// The most plays of one roll that the pruner passes on.
const SHORTLIST: usize = 4;
/// How far behind the pruner's favourite a play may be and still be passed on.
const MARGIN: Equity = Equity::lit("0.05");

/// The networks that lookahead uses.
#[derive(Clone, Debug)]
pub struct Networks<E> {
    /// Judges positions.
    pub main: E,
    /// Picks the plays worth judging. Without one, all are judged.
    pub pruner: Option<E>,
}

impl<E: Evaluator> Networks<E> {
    /// The chances of the player on roll, averaged over the best cubeless play of every roll.
    #[doc(hidden)]
    pub fn one_roll_ahead(&mut self, position: &Position) -> Chances {
        self.prepare(position);
        let mut sums = [Probability::ZERO; 5];
        for dice in Dice::ALL {
            let (_, chances) = self.likely_best(position, dice, |chances| chances.equity());
            for (sum, chance) in sums.iter_mut().zip(chances.to_array()) {
                *sum += chance * i32::from(dice.ways());
            }
        }
        Chances::from_array(sums.map(|sum| sum / 36))
    }

    pub(super) fn prepare(&mut self, position: &Position) {
        self.main.prepare(position);
        if let Some(pruner) = &mut self.pruner {
            pruner.prepare(position);
        }
    }

    /// The play from the prepared `position` whose chances have the highest `worth`, among those
    /// that the pruner passes on.
    pub(super) fn likely_best(
        &mut self,
        position: &Position,
        dice: Dice,
        worth: impl Fn(&Chances) -> Equity,
    ) -> (Candidate, Chances) {
        let (mut best, mut best_worth) =
            ((Candidate::standing(position), Chances::default()), None);
        let mut judge = |candidate: &Candidate| {
            let chances = self.main.after(candidate);
            if Some(worth(&chances)) > best_worth {
                (best, best_worth) = ((*candidate, chances), Some(worth(&chances)));
            }
        };
        let Some(pruner) = &mut self.pruner else {
            position.for_each_play(dice, judge);
            return best;
        };
        let mut shortlist = Vec::<(Equity, Candidate), SHORTLIST>::new();
        let (mut top, mut floor) = (Equity::MIN, Equity::MIN);
        position.for_each_play(dice, |candidate| {
            let guess = worth(&pruner.after(candidate));
            if guess > floor {
                top = top.max(guess);
                floor = floor.max(top - MARGIN);
                if let Err(entry) = shortlist.push((guess, *candidate))
                    && let Some(worst) = shortlist.iter_mut().min_by_key(|(guess, _)| *guess)
                    && worst.0 < guess
                {
                    *worst = entry;
                }
            }
        });
        shortlist.iter().filter(|(guess, _)| *guess > floor).for_each(|(_, play)| judge(play));
        best
    }
}
