//! The tree of rolls.
//!
//! The same plays serve every position of the cube, so a node is judged for all of them at once.
//! At each turn the player on roll may have doubled, which adds to the cubes to be judged below.

use heapless::Vec;

use super::cache::{CacheEntry, Key};
use super::{Lookahead, MAX_PLY};
use crate::backgammon::cube::{Contest, CubeModel};
use crate::backgammon::{Chances, Cube, Dice, Equity, Evaluation, Evaluator, Networks, Position};

/// Each turn adds at most two positions of the cube: the next level, on either side.
const MOST_CUBES: usize = 2 * (MAX_PLY as usize + 1);

pub(super) type Cubes = Vec<Cube, MOST_CUBES>;
type OutOfTime<'a> = &'a (dyn Fn() -> bool + Sync);

/// A position whose player is about to roll, having already decided about the cube.
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) contest: Contest,
    pub(super) cubes: Cubes,
    pub(super) ply: u8,
}

/// A node's cubeless chances, and its value for each of its cubes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub(super) chances: Chances,
    pub(super) values: [Equity; MOST_CUBES],
}

/// What came of one roll: nothing, if time ran out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Branch(Option<Outlook>);

/// One thread's search: its networks, and a cache that may be any slice of entries, or empty.
#[derive(Clone, Debug)]
pub struct Search<E, C> {
    pub(super) networks: Networks<E>,
    cache: C,
}

impl<E: Evaluator, C: AsMut<[CacheEntry]>> Search<E, C> {
    /// A search with these networks. Whatever `cache` held is forgotten.
    pub fn new(networks: Networks<E>, mut cache: C) -> Self {
        cache.as_mut().fill(CacheEntry::EMPTY);
        Self { networks, cache }
    }
}

impl<E: Evaluator, C: AsMut<[CacheEntry]>> Lookahead for Search<E, C> {
    type Evaluator = E;
    type Cache = C;

    fn lead(&mut self) -> &mut Self {
        self
    }

    fn share(
        &mut self,
        work: &(dyn Fn(&mut Self, Dice) -> Branch + Sync),
        mut done: impl FnMut(Dice, Branch),
    ) {
        Dice::ALL.into_iter().for_each(|dice| done(dice, work(self, dice)));
    }
}

impl Node {
    /// The opponent's turn in `result`, with every cube that can be in play by the time of the roll.
    pub(super) fn reply(contest: Contest, cubes: &[Cube], result: &Position, ply: u8) -> Self {
        let contest = contest.turned();
        let mut cubes: Cubes = cubes.iter().map(|cube| cube.turned()).collect();
        for index in 0..cubes.len() {
            if contest.may_double(cubes[index]) && !cubes.contains(&cubes[index].taken()) {
                // `MOST_CUBES` leaves room.
                _ = cubes.push(cubes[index].taken());
            }
        }
        Self { position: *result, contest, cubes, ply }
    }

    /// The outlook of a [`reply`](Self::reply) for the player who has just moved, when the
    /// opponent handles the cube best.
    pub(super) fn for_mover(&self, outlook: &Outlook) -> Outlook {
        let mut values = outlook.values;
        let playing = self.position.ending().is_none();
        for (value, &cube) in values.iter_mut().zip(&self.cubes) {
            let taken = self.cubes.iter().position(|&other| other == cube.taken());
            if let Some(taken) = taken.filter(|_| playing && self.contest.may_double(cube)) {
                let taken = self.contest.after_take(outlook.values[taken]);
                *value = (*value).max(taken.min(self.contest.winning(cube, 1)));
            }
            *value = -*value;
        }
        Outlook { chances: outlook.chances.turned(), values }
    }

    /// The outlook without lookahead, given the network's `evaluation`.
    pub(super) fn leaf(&self, evaluation: &Evaluation) -> Outlook {
        let model = CubeModel::new(self.contest, &self.position, evaluation);
        let mut values = [Equity::ZERO; MOST_CUBES];
        values.iter_mut().zip(&self.cubes).for_each(|(value, &cube)| *value = model.value(cube));
        Outlook { chances: evaluation.chances, values }
    }

    /// The outlook at the node's ply, which is above 0.
    pub(super) fn judge<L: Lookahead + ?Sized>(
        &self,
        team: &mut L,
        out_of_time: OutOfTime,
    ) -> Option<Outlook> {
        if let Some(ending) = self.position.ending() {
            return Some(self.leaf(&Chances::from(ending).into()));
        }
        let key = Key::new(self);
        if let Some(outlook) = key.find(team.lead().cache.as_mut()) {
            return Some(outlook);
        } else if out_of_time() {
            return None;
        }
        let prices = self.contest.prices(self.cubes[0]);
        let mut mean = Mean::default();
        if self.ply == 1 {
            let networks = &mut team.lead().networks;
            networks.prepare(&self.position);
            for dice in Dice::ALL {
                let (play, evaluation) = networks.likely_best(&self.position, dice, &prices);
                let reply = Self::reply(self.contest, &self.cubes, play.result(), 0);
                mean.add(dice, &reply.for_mover(&reply.leaf(&evaluation)));
            }
        } else {
            let work = |search: &mut Search<L::Evaluator, L::Cache>, dice| {
                search.networks.prepare(&self.position);
                let (play, _) = search.networks.likely_best(&self.position, dice, &prices);
                let reply = Self::reply(self.contest, &self.cubes, play.result(), self.ply - 1);
                Branch(reply.judge(search, out_of_time).map(|outlook| reply.for_mover(&outlook)))
            };
            team.share(&work, |dice, branch| {
                branch.0.iter().for_each(|outlook| mean.add(dice, outlook))
            });
        }
        let outlook = mean.finish()?;
        key.keep(team.lead().cache.as_mut(), outlook);
        Some(outlook)
    }
}

/// Integer sums, which come out the same in any order.
#[derive(Default)]
struct Mean {
    chances: [i64; 5],
    values: [i64; MOST_CUBES],
    throws: u8,
}

impl Mean {
    fn add(&mut self, dice: Dice, outlook: &Outlook) {
        let add = |sums: &mut [i64], terms: &[Equity]| {
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum += i64::from(term.to_bits()) * i64::from(dice.ways());
            }
        };
        add(&mut self.chances, &outlook.chances.to_array());
        add(&mut self.values, &outlook.values);
        self.throws += dice.ways();
    }

    /// The mean, if every roll is in it.
    fn finish(&self) -> Option<Outlook> {
        let mean = |sum: i64| Equity::from_bits((sum / 36) as i32);
        let chances = Chances::from_array(self.chances.map(mean));
        (self.throws == 36).then_some(Outlook { chances, values: self.values.map(mean) })
    }
}
