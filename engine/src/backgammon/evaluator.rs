//! Judging positions with a network.

use core::borrow::BorrowMut;
use core::ops::DerefMut;

use super::inputs::{BoardChange, Encoding, board_rows, tactical_rows};
use super::{Candidate, Chances, Dice, Position};
use crate::net::{Arithmetic, Job, Kernel, MAX_WIDTH, Network, WeightsError, Workspace, sigmoid};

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
                (best, best_equity) = ((*candidate, chances), Some(chances.equity()));
            }
        });
        best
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
}

/// An integer network with the memory to run it, for a first layer of up to `WIDTH` neurons.
#[derive(Clone)]
pub struct NetEvaluator<'w, const WIDTH: usize = MAX_WIDTH, M = Workspace<WIDTH>> {
    network: Network<'w>,
    encoding: Encoding,
    kernel: Kernel,
    prepared: Position,
    /// Its steady measures, whose rows are kept with those of its checkers.
    steady: [u16; 8],
    workspace: M,
}

impl<'w, const WIDTH: usize> NetEvaluator<'w, WIDTH> {
    /// Checks that `network` judges backgammon positions and fits in `WIDTH`.
    pub fn new(network: Network<'w>, kernel: Kernel) -> Result<Self, WeightsError> {
        Self::within(network, kernel, Workspace::EMPTY)
    }
}

impl<'w, const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> NetEvaluator<'w, WIDTH, M> {
    /// The same in memory that is lent, which spares a small stack the copies made by moving it.
    pub fn within(
        network: Network<'w>,
        kernel: Kernel,
        mut workspace: M,
    ) -> Result<Self, WeightsError> {
        workspace.borrow_mut().forget();
        let (encoding, prepared) = (Encoding::of(network.shape(), WIDTH)?, Position::START);
        let mut evaluator = Self { network, encoding, kernel, prepared, steady: [0; 8], workspace };
        evaluator.prepare(&prepared);
        Ok(evaluator)
    }

    /// The chances of the player on roll in `position`, whose rows are the kept ones with
    /// each of `moved` swapped.
    #[inline(always)]
    fn finish(
        &mut self,
        arithmetic: impl Arithmetic,
        position: &Position,
        moved: &[[u16; 2]],
    ) -> Chances {
        let (mut swaps, mut length, mut added) = ([[0; 2]; 16], moved.len(), None);
        swaps[..length].copy_from_slice(moved);
        if self.encoding == Encoding::Tactical {
            let (steady, restless) = split_tactics(position);
            for (before, after) in self.steady.into_iter().zip(steady) {
                swaps[length & 15] = [before, after];
                length += usize::from(before != after);
            }
            added = Some(restless);
        }
        let (workspace, added) = (self.workspace.borrow_mut(), added.as_slice().as_flattened());
        let logits = self.network.forward(arithmetic, workspace, &swaps[..length], added);
        let mut chances = [crate::Probability::ZERO; 5];
        for (chance, &logit) in chances.iter_mut().zip(logits) {
            *chance = sigmoid(logit);
        }
        Chances::from_array(chances).within_rules(position)
    }
}

impl<const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> Evaluator for NetEvaluator<'_, WIDTH, M> {
    fn prepare(&mut self, position: &Position) {
        self.kernel.run(Prepare(self, position));
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.kernel.run(After(self, candidate))
    }
}

/// The measures that a play seldom changes, whose rows are cheaper to swap when it does; and those
/// of shots and the race, whose rows are added every time.
#[inline(always)]
fn split_tactics(position: &Position) -> ([u16; 8], [u16; 4]) {
    let [throws, pips, threat, steady @ .., lead] = tactical_rows(position);
    (steady, [throws, pips, threat, lead])
}

struct Prepare<'a, 'w, const WIDTH: usize, M>(&'a mut NetEvaluator<'w, WIDTH, M>, &'a Position);

impl<const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> Job for Prepare<'_, '_, WIDTH, M> {
    type Output = ();

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) {
        let Self(evaluator, position) = self;
        evaluator.prepared = *position;
        let (turned, mut rows, mut length) = (position.turned(), [0; 38], 30);
        rows[..30].copy_from_slice(&board_rows(&turned));
        if evaluator.encoding == Encoding::Tactical {
            (evaluator.steady, length) = (split_tactics(&turned).0, 38);
            rows[30..].copy_from_slice(&evaluator.steady);
        }
        evaluator.network.keep(arithmetic, evaluator.workspace.borrow_mut(), &rows[..length]);
    }
}

struct After<'a, 'w, const WIDTH: usize, M>(&'a mut NetEvaluator<'w, WIDTH, M>, &'a Candidate);

impl<const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> Job for After<'_, '_, WIDTH, M> {
    type Output = Chances;

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) -> Chances {
        let Self(evaluator, candidate) = self;
        let change = BoardChange::new(&evaluator.prepared, candidate.play());
        evaluator.finish(arithmetic, candidate.result(), change.moved()).turned()
    }
}
