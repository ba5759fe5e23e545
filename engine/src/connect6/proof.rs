//! Proving a win by double threats. Nothing here asks the evaluation.

use super::search::{INFINITY, MOST_PLIES, Search};
use super::shapes::{FIVE, FOUR, THREE, TWO_THREATS};
use super::threats::Threats;
use super::turn;
use crate::strategy::{Bound, Colour, Table};

impl Search<'_> {
    pub(super) fn is_out_of_nodes(&self) -> bool {
        self.meter.is_stopped() || self.meter.nodes() >= self.proof_ends
    }

    /// A win by up to `depth` turns that each need both of the other side's stones to stop.
    pub(super) fn attack(&mut self, depth: i32, ply: usize) -> Option<i32> {
        let (attacker, left) = turn(&self.field.lines);
        let key = self.field.key ^ Table::PROOF;
        let is_hopeless =
            depth <= 0 || ply + 4 >= MOST_PLIES || self.meter.spend() || self.is_out_of_nodes();
        match self
            .table
            .find(key, ply)
            .filter(|_| ply > 0)
            .map(|entry| (entry.answers(0, 1), entry.depth))
        {
            Some((Some(won @ 1..), needed)) if i32::from(needed) <= depth => return Some(won),
            Some((Some(0), tried)) if i32::from(tried) >= depth => return None,
            _ => {}
        }
        let has_threats = Colour::BOTH.map(|colour| self.field.count_from(FIVE, colour) > 0);
        let must_block = has_threats[attacker.other().index()];
        let can_win = left == 2 && has_threats[attacker.index()];
        let stones = match (must_block || can_win).then(|| self.choices(ply)) {
            Some(Err((value, _))) => return (value > 0).then_some(value),
            _ if is_hopeless => return None,
            Some(Ok((blocks, _))) => blocks,
            None => {
                // The second stone has to make what the first has not; failing that, it builds.
                let made = if left == 2 { 2 } else { Threats::of(&self.field, attacker).needed() };
                let mut lowest = [64; 2];
                lowest[attacker.index()] = [TWO_THREATS, FOUR, THREE][usize::from(made.min(2))];
                self.best_points(attacker, lowest, if left == 2 { 12 } else { 8 })
            }
        };
        let won = stones.into_iter().find_map(|point| {
            let won = self.with(point, |search| {
                if left == 2 {
                    search.attack(depth, ply + 1)
                } else {
                    search.defend(depth - 1, ply + 1)
                }
            })?;
            self.best = if ply == 0 { (point, won) } else { self.best };
            Some(won)
        });
        if won.is_some() || !self.is_out_of_nodes() {
            self.table.store(key, ply, depth, (won.unwrap_or(0), Bound::Exact), 0);
        }
        won
    }

    /// The attacker's value, if the defender's stones are forced and every way to place them fails.
    fn defend(&mut self, depth: i32, ply: usize) -> Option<i32> {
        let (defender, left) = turn(&self.field.lines);
        if self.meter.spend() || self.field.count_from(FIVE, defender.other()) == 0 {
            return None;
        }
        match self.choices(ply) {
            Err((value, _)) => (value < 0).then_some(-value),
            Ok((_, false)) => None,
            Ok((blocks, true)) => blocks.into_iter().try_fold(INFINITY, |so_far, point| {
                let won = self.with(point, |search| {
                    if left == 2 {
                        search.defend(depth, ply + 1)
                    } else {
                        search.attack(depth, ply + 1)
                    }
                });
                Some(so_far.min(won?))
            }),
        }
    }
}
