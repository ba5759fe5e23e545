//! How much better a roll was than the average roll.
//!
//! Luck averages exactly zero however poor the network that measures it, because it is one roll's
//! estimate less the mean of the same estimates. Subtracting it from a result therefore removes
//! noise and adds no bias.

use sheshbesh_engine::backgammon::Dice;

use crate::backgammon::Analyst;
use crate::backgammon::game::{Action, Seat, Situation, value_of};

/// The luck of one roll.
pub(crate) struct Luck {
    pub(crate) roller: Seat,
    /// In normalized equity.
    pub(crate) equity: f64,
    /// On the scale of [`value_of`].
    pub(crate) value: f64,
}

impl Luck {
    /// The luck of `action`, if it is a roll that the situation allows.
    pub(crate) fn of(analyst: &mut Analyst, situation: &Situation, action: Action) -> Option<Self> {
        let (Action::Open(_, dice) | Action::Roll(dice)) = action else { return None };
        let rolled = situation.after(action).ok()?;
        let mut equities = |stakes| {
            let plays = analyst.every_roll(rolled.position(), stakes);
            Dice::ALL.into_iter().zip(plays.map(|play| play.equity.to_num::<f64>()))
        };
        let mut outcomes: Vec<(Dice, f64)> = equities(rolled.stakes()).collect();
        let (_, came) = *outcomes.iter().find(|(roll, _)| *roll == dice)?;
        if let Action::Open(..) = action {
            // The opponent might have won the throw, and neither can have a double.
            outcomes
                .extend(equities(rolled.stakes().turned()).map(|(dice, equity)| (dice, -equity)));
            outcomes.retain(|(dice, _)| !dice.is_double());
        }
        let ways: f64 = outcomes.iter().map(|(dice, _)| f64::from(dice.ways())).sum();
        let total: f64 =
            outcomes.iter().map(|(dice, equity)| f64::from(dice.ways()) * equity).sum();
        let equity = came - total / ways;
        let value = value_of(&rolled, equity) - value_of(&rolled, 0.0);
        Some(Self { roller: rolled.on_roll(), equity, value })
    }

    /// The luck of `seat`, on the scale of [`value_of`].
    pub(crate) fn value_to(&self, seat: Seat) -> f64 {
        if seat == self.roller { self.value } else { -self.value }
    }
}
