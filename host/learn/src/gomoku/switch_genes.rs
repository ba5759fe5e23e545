//! Breeding SWITCH trees, which also learn from each game, with a library of the cases in use.

use std::cmp::Reverse;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sheshbesh_engine::lines::Run;

use super::arena::Played;
use super::if_genes::{changed_weight, random_weight};
use super::rules::{Case, HEAVIEST, Pattern, matching};

const MOST_CASES: usize = 60;
/// The difference in weight between neighbours as they enter the library, and what a game adds to or
/// takes from a case there. So a case moves one rank in four games.
const STRIDE: i64 = 16;
const CHANGE: i64 = 4;
/// What the patterns of the winner's last moves gain there.
const BOOST: i64 = 4 * STRIDE;
const LIBRARY: usize = 100;

fn random_slot(rng: &mut Rng) -> Option<Run> {
    Some(Run { length: rng.random_range(1..=4), blocked: [0, 0, 1, 1, 2][rng.random_range(0..5)] })
}

fn random_case(rng: &mut Rng) -> Case {
    let cared = [1, 1, 2, 2, 3][rng.random_range(0..5)];
    let slots = [0, 1, 2, 3].map(|slot| random_slot(rng).filter(|_| slot < cared));
    Case { pattern: Pattern::new(rng.random_range(0..2), slots), weight: random_weight(rng) }
}

pub(super) fn random(rng: &mut Rng) -> Vec<Case> {
    tidy((0..24).map(|_| random_case(rng)).collect())
}

/// Drops the later of any duplicates, and sorts by weight.
fn tidy(mut cases: Vec<Case>) -> Vec<Case> {
    let mut seen = std::collections::BTreeSet::new();
    cases.retain(|case| seen.insert(case.pattern));
    cases.sort_by_key(|case| Reverse(case.weight));
    cases.truncate(MOST_CASES);
    cases
}

/// The fitter list up to a random point goes in before a random point of the other.
pub(super) fn cross(fitter: &[Case], other: &[Case], rng: &mut Rng) -> Vec<Case> {
    let end = rng.random_range(1..=fitter.len());
    let before = rng.random_range(0..other.len());
    tidy([&other[..before], &fitter[..end], &other[before..]].concat())
}

pub(super) fn mutate(cases: &mut Vec<Case>, library: &Library, rng: &mut Rng) {
    let place = rng.random_range(0..cases.len());
    let Case { pattern, weight } = cases[place];
    match rng.random_range(0..8) {
        0 if cases.len() > 1 => _ = cases.remove(place),
        1 => cases.push(random_case(rng)),
        2 | 3 if !library.0.is_empty() => {
            // The higher a case's rank, the likelier it is to be drawn, and the higher it goes.
            let rank =
                rng.random_range(0..library.0.len()).min(rng.random_range(0..library.0.len()));
            let weight = changed_weight(cases[rank * cases.len() / library.0.len()].weight, rng);
            cases.insert(0, Case { pattern: library.0[rank].pattern, weight });
        }
        4 => {
            let mut slots = pattern.slots();
            slots[rng.random_range(0..3)] = random_slot(rng).filter(|_| rng.random());
            cases.push(Case {
                pattern: Pattern::new(pattern.side, slots),
                weight: changed_weight(weight, rng),
            });
        }
        _ => cases[place].weight = changed_weight(weight, rng),
    }
    *cases = tidy(std::mem::take(cases));
}

/// What one game has shown an individual, for the library.
pub(super) struct Lesson {
    is_won: bool,
    /// The cases that chose its moves, in the order of its list.
    used: Vec<Pattern>,
    /// After a loss, the patterns of the opponent's last three moves.
    fatal: Vec<Pattern>,
}

/// The cases that chose its moves gain weight after a win and lose some after a loss, when the
/// opponent's last three moves also become cases to block.
pub(super) fn learn(cases: &mut Vec<Case>, game: &Played) -> Lesson {
    let mut places: Vec<_> =
        game.moves.iter().filter(|made| made.1).flat_map(|made| matching(cases, &made.2)).collect();
    places.sort_unstable();
    places.dedup();
    let is_won = game.points == 2;
    let used = places.iter().map(|&place| cases[place].pattern).collect();
    for place in places {
        let weight = &mut cases[place].weight;
        *weight = (*weight + (i64::from(game.points) - 1) * (*weight / 200)).min(HEAVIEST);
    }
    let last_three =
        game.moves.iter().rev().filter(|made| !made.1).take(if game.points == 0 { 3 } else { 0 });
    let fatal: Vec<_> = last_three
        .map(|made| Pattern::new(1, made.2[1].map(|run| Some(run).filter(|run| run.length >= 2))))
        .collect();
    // The last goes in near the top of the list, and each one before it lower.
    for (back, &pattern) in (1..).zip(&fatal).filter(|(_, pattern)| pattern.slots()[0].is_some()) {
        cases.push(Case { pattern, weight: cases[cases.len() * back * back / 16].weight });
    }
    *cases = tidy(std::mem::take(cases));
    Lesson { is_won, used, fatal }
}

/// Cases by their rank. Their weights serve only to rank them.
#[derive(Clone, Default)]
pub(super) struct Library(pub(super) Vec<Case>);

impl Library {
    /// Takes in the lessons of a generation's individuals, the fittest first.
    pub(super) fn take_in<'l>(&mut self, individuals: impl ExactSizeIterator<Item = &'l [Lesson]>) {
        let count = individuals.len() as i64;
        for (owner, lesson) in (0..)
            .zip(individuals)
            .flat_map(|(owner, lessons)| lessons.iter().map(move |lesson| (owner, lesson)))
        {
            // The top 30% enter interleaved: every individual's first case, then every second.
            for (place, &pattern) in (0..).zip(&lesson.used[..(3 * lesson.used.len()).div_ceil(10)])
            {
                self.add(
                    pattern,
                    if lesson.is_won { CHANGE } else { -CHANGE },
                    -STRIDE * (place * count + owner),
                );
            }
            lesson.fatal.iter().for_each(|&pattern| self.add(pattern, BOOST, BOOST));
        }
        self.0.sort_by_key(|case| Reverse(case.weight));
        self.0.truncate(LIBRARY);
    }

    fn add(&mut self, pattern: Pattern, change: i64, on_entry: i64) {
        match self.0.iter_mut().find(|case| case.pattern == pattern) {
            Some(case) => case.weight = (case.weight + change).clamp(-HEAVIEST, HEAVIEST),
            None => self.0.push(Case { pattern, weight: on_entry }),
        }
    }
}
