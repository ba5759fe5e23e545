//! A main network helped by a small one, which spares it the hopeless plays.

use heapless::Vec;

use super::{
    CHECKERS, Candidate, Dice, Equity, Evaluation, Evaluator, OFF, Play, Position, Prices,
};

/// The most plays of one roll that the pruner passes on.
const SHORTLIST: usize = 4;
/// How far behind the pruner's favourite a play may be and still be passed on.
const MARGIN: Equity = Equity::lit("0.05");
/// Plays that the pruner scores in one call: enough for nearly every roll but a double.
const BATCH: usize = 32;

/// The networks that lookahead uses.
#[derive(Clone, Debug)]
pub struct Networks<E> {
    /// Judges positions.
    pub main: E,
    /// Picks the plays worth judging. Without one, all are judged.
    pub pruner: Option<E>,
}

impl<E: Evaluator> Networks<E> {
    pub(super) fn prepare(&mut self, position: &Position) {
        self.main.prepare(position);
        if let Some(pruner) = &mut self.pruner {
            pruner.prepare(position);
        }
    }

    /// The play from the prepared `position` that is worth most, among those that the pruner passes
    /// on, and the evaluation of its result.
    pub(super) fn likely_best(
        &mut self,
        position: &Position,
        dice: Dice,
        prices: &Prices,
    ) -> (Candidate, Evaluation) {
        let mut best = (Candidate::standing(position), Evaluation::default());
        let mut best_worth = None;
        let mut judge = |candidates: &[Candidate]| {
            let mut evaluations = [Evaluation::default(); SHORTLIST];
            self.main.assess_all(candidates, &mut evaluations);
            for (candidate, evaluation) in candidates.iter().zip(&evaluations) {
                let worth = Some(prices.worth(&evaluation.chances.turned()));
                if worth > best_worth {
                    best = (*candidate, *evaluation);
                    best_worth = worth;
                }
            }
        };
        // A pruner knows no rules, and must not overlook a play that ends the game.
        let may_end = CHECKERS - position.on_roll().on(OFF) <= 4;
        match &mut self.pruner {
            Some(pruner) if !may_end => {
                let mut candidates = Vec::<Candidate, SHORTLIST>::new();
                for (_, play) in &shortlist(pruner, position, dice, prices) {
                    _ = candidates.push(Candidate::new(position, play));
                }
                judge(&candidates);
            }
            _ => position.for_each_batch::<SHORTLIST>(dice, judge),
        }
        best
    }
}

/// The pruner's favourites, best first; never none.
fn shortlist(
    pruner: &mut impl Evaluator,
    position: &Position,
    dice: Dice,
    prices: &Prices,
) -> Vec<(Equity, Play), SHORTLIST> {
    let mut best = Vec::<(Equity, Play), SHORTLIST>::new();
    let mut floor = Equity::MIN;
    let mut sift = |batch: &[Play]| {
        let mut scores = [Equity::ZERO; BATCH];
        if batch.len() > 1 || !best.is_empty() {
            pruner.score(position, batch, prices, &mut scores);
        }
        let scores = &scores[..batch.len()];
        floor = scores.iter().fold(floor, |floor, &score| floor.max(score - MARGIN));
        best.retain(|(score, _)| *score > floor);
        for (&score, play) in scores.iter().zip(batch).filter(|(score, _)| **score > floor) {
            let place = best.iter().take_while(|(other, _)| *other >= score).count();
            if place < SHORTLIST {
                best.truncate(SHORTLIST - 1);
                _ = best.insert(place, (score, *play));
            }
        }
    };
    let mut batch = Vec::<Play, BATCH>::new();
    position.for_each_bare_play(dice, |play| {
        if batch.is_full() {
            sift(&batch);
            batch.clear();
        }
        _ = batch.push(play);
    });
    sift(&batch);
    best
}
