//! A main network helped by a small one, which spares it the hopeless plays.

use heapless::Vec;

use super::inputs::Encoding;
use super::{
    CHECKERS, Candidate, Dice, Equity, Evaluation, Evaluator, OFF, Play, Position, Prices,
};

/// The most first-layer neurons in a network that is meant for a chip.
pub const WIDEST_ON_A_CHIP: usize = 256;
/// The most plays of one roll that the pruner ever passes on.
const LONGEST: usize = 16;
/// What it passes on inside the tree.
const IN_THE_TREE: Filter = Filter { least: 1, most: 4, margin: Equity::lit("0.05") };
/// The same on a chip, where each play is dearer.
const IN_A_CHIPS_TREE: Filter = Filter { least: 1, most: 3, margin: Equity::lit("0.03") };
/// What it passes on for a decision without lookahead.
const AT_A_GLANCE: Filter = Filter { least: 1, most: 12, margin: Equity::lit("0.16") };
/// What it passes on at the root of a tree, where a few plays more cost next to nothing.
const AT_THE_ROOT: Filter = Filter { least: LONGEST, most: LONGEST, margin: Equity::ZERO };
/// Plays that the pruner scores in one call: enough for nearly every roll but a double.
const BATCH: usize = 32;

/// The plays that are passed on: the `least` best, and up to `most` that are within the `margin`.
#[derive(Clone, Copy)]
struct Filter {
    least: usize,
    most: usize,
    margin: Equity,
}

/// Plays with their scores, best first.
pub(super) type Shortlist = Vec<(Equity, Play), LONGEST>;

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

    /// Whether the pruner is relied on more: the network is small enough for a chip, which needs that,
    /// and the pruner has learned a policy, which makes it good enough.
    fn are_for_a_chip(&self) -> bool {
        matches!(self.main.network(), Some((_, ..=WIDEST_ON_A_CHIP)))
            && matches!(self.pruner.as_ref().and_then(E::network), Some((Encoding::Ranking, _)))
    }

    /// The play from the prepared `position` that is worth most, among those that the pruner passes
    /// on, and the evaluation of its result.
    pub(super) fn likely_best(
        &mut self,
        position: &Position,
        dice: Dice,
        prices: &Prices,
    ) -> (Candidate, Evaluation) {
        let filter = if self.are_for_a_chip() { IN_A_CHIPS_TREE } else { IN_THE_TREE };
        let mut best = (Candidate::standing(position), Evaluation::default());
        let mut best_worth = None;
        let mut judge = |candidates: &[Candidate]| {
            let mut evaluations = [Evaluation::default(); IN_THE_TREE.most];
            self.main.assess_all(candidates, &mut evaluations);
            for (candidate, evaluation) in candidates.iter().zip(&evaluations) {
                let worth = Some(prices.worth(&evaluation.chances.turned()));
                if worth > best_worth {
                    best = (*candidate, *evaluation);
                    best_worth = worth;
                }
            }
        };
        match &mut self.pruner {
            Some(pruner) if !may_end(position) => {
                let mut plays = Shortlist::new();
                shortlist(pruner, position, dice, prices, filter, &mut plays);
                let mut candidates = Vec::<Candidate, { IN_THE_TREE.most }>::new();
                for (_, play) in &plays {
                    _ = candidates.push(Candidate::new(position, play));
                }
                judge(&candidates);
            }
            _ => position.for_each_batch::<{ IN_THE_TREE.most }>(dice, judge),
        }
        best
    }

    /// Lists the plays of a decision itself that are worth judging, `listed` of them at least; or none
    /// if all are.
    pub(super) fn worth_judging(
        &mut self,
        position: &Position,
        dice: Dice,
        prices: impl FnOnce() -> Prices,
        listed: Option<usize>,
        plays: &mut Shortlist,
    ) {
        if self.are_for_a_chip()
            && !may_end(position)
            && let Some(pruner) = &mut self.pruner
        {
            let filter = listed.map_or(AT_THE_ROOT, |least| Filter { least, ..AT_A_GLANCE });
            pruner.prepare(position);
            shortlist(pruner, position, dice, &prices(), filter, plays);
        }
    }
}

/// A pruner knows no rules, and must not overlook a play that ends the game.
fn may_end(position: &Position) -> bool {
    CHECKERS - position.on_roll().on(OFF) <= 4
}

/// Lists the pruner's favourites in `best`; never none.
fn shortlist(
    pruner: &mut impl Evaluator,
    position: &Position,
    dice: Dice,
    prices: &Prices,
    Filter { least, most, margin }: Filter,
    best: &mut Shortlist,
) {
    let mut floor = Equity::MIN;
    let mut sift = |batch: &[Play]| {
        let mut scores = [Equity::ZERO; BATCH];
        if batch.len() > least || !best.is_empty() {
            pruner.score(position, batch, prices, &mut scores);
        }
        let scores = &scores[..batch.len()];
        floor = scores.iter().fold(floor, |floor, &score| floor.max(score - margin));
        for (&score, play) in scores.iter().zip(batch) {
            if score > floor || least > 1 {
                let place = best.iter().take_while(|(other, _)| *other >= score).count();
                if place < most {
                    best.truncate(most - 1);
                    _ = best.insert(place, (score, *play));
                }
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
    let close = best.iter().take_while(|(score, _)| *score > floor).count();
    best.truncate(close.max(least));
}
