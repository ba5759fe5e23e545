//! The rules and notation of backgammon.

mod game;
mod inputs;
mod notation;
mod position_id;
mod rules;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sheshbesh_engine::backgammon::{BAR, Candidate, Dice, Position};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A position from each side's checkers, on its own points.
fn position(on_roll: &[u8], waiting: &[u8]) -> Position {
    let counts = |points: &[u8]| {
        std::array::from_fn(|place| {
            points.iter().filter(|&&point| usize::from(point) == place).count() as u8
        })
    };
    Position::new(counts(on_roll), counts(waiting)).unwrap()
}

fn candidates(position: &Position, dice: Dice) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    position.for_each_play(dice, |candidate| candidates.push(*candidate));
    candidates
}

/// Unfinished positions of every kind: crowded, sparse, on the bar, and bearing off with contact.
fn positions() -> impl Strategy<Value = Position> {
    let side =
        || (1..=BAR + 8).prop_flat_map(|reach| prop::collection::vec(1..=reach.min(BAR), 1..=15));
    (side(), side(), 0..3).prop_filter_map(
        "nothing left of a side",
        |(mut own, mut other, kind)| {
            if kind == 0 {
                // Bearing off against checkers that are still back.
                own.iter_mut().for_each(|point| *point = 1 + *point % 7);
                other.iter_mut().take(4).for_each(|point| *point = BAR - *point % 7);
            }
            other.retain(|point| !own.contains(&(BAR - point)));
            (!other.is_empty()).then(|| position(&own, &other))
        },
    )
}

fn rolls() -> impl Strategy<Value = Dice> {
    prop::sample::select(Dice::ALL.to_vec())
}
