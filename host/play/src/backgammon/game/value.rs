//! Equities on one scale, whatever the cube and the score.

use sheshbesh_engine::backgammon::Equity;

use super::Situation;

/// What an equity of the player on roll is worth: points for money, and in a match from -1 for
/// losing it to 1 for winning it.
pub(crate) fn value_of(situation: &Situation, equity: f64) -> f64 {
    let stakes = situation.stakes();
    let chance = |equity| stakes.match_chance(equity).map(|chance| chance.to_num::<f64>());
    match (chance(Equity::ZERO), chance(Equity::ONE)) {
        (Some(even), Some(won)) => 2.0 * (even + equity * (won - even)) - 1.0,
        _ => equity * f64::from(situation.cube()),
    }
}
