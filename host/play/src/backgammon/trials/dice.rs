//! Stratified dice: as random as any within one trial, and evenly spread over the trials.

use rand::seq::SliceRandom;
use sheshbesh_engine::backgammon::Dice;

use crate::backgammon::game::dice_for;

/// The ways in which two dice can fall.
pub(super) const THROWS: u64 = 36;

/// The roll of one turn of one trial. In each 36 trials every turn has every throw once, and in
/// each 1,296 the first two turns have every pair of throws once.
pub(super) fn roll(seed: u64, trial: u64, turn: u32) -> Dice {
    let (block, place) = match turn {
        0 => (trial / THROWS.pow(2), trial),
        1 => (trial / THROWS.pow(2), trial + trial / THROWS),
        _ => (trial / THROWS, trial),
    };
    let mut throws: [u8; THROWS as usize] = std::array::from_fn(|throw| throw as u8);
    throws.shuffle(&mut dice_for(seed, block, 1 + u64::from(turn)));
    let throw = throws[(place % THROWS) as usize];
    Dice::new(throw / 6 + 1, throw % 6 + 1).expect("both faces are from 1 to 6")
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// How often each sequence of rolls comes in these trials and turns, against its share of them.
    fn worst_miss(trials: std::ops::Range<u64>, turns: &[u32]) -> f64 {
        let mut counts = HashMap::<Vec<Dice>, f64>::new();
        for trial in trials.clone() {
            let rolls = turns.iter().map(|&turn| roll(7, trial, turn)).collect();
            *counts.entry(rolls).or_default() += 1.0;
        }
        assert_eq!(counts.len(), 21usize.pow(turns.len() as u32));
        let miss = |(rolls, count): (&Vec<Dice>, &f64)| {
            let share: f64 = rolls.iter().map(|dice| f64::from(dice.ways()) / 36.0).product();
            (count / share / (trials.end - trials.start) as f64 - 1.0).abs()
        };
        counts.iter().map(miss).fold(0.0, f64::max)
    }

    #[test]
    fn every_throw_has_its_exact_share() {
        assert!((0..8).all(|turn| worst_miss(72..108, &[turn]) < 1e-9));
        assert!(worst_miss(1296..2592, &[0, 1]) < 1e-9);
    }

    #[test]
    fn one_turn_says_nothing_of_another() {
        for turns in [[0, 2], [1, 2], [2, 3]] {
            assert!(worst_miss(0..200_000, &turns) < 0.35);
        }
    }
}
