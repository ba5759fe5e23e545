//! How much better a roll was than the average roll.
//!
//! Luck averages exactly zero however poor the network that measures it, because it is one roll's
//! estimate less the mean of the same estimates. Subtracting it from a result therefore removes
//! noise and adds no bias.

use sheshbesh_engine::backgammon::{Chances, Dice, Equity, JudgedPlay};

use crate::backgammon::Analyst;
use crate::backgammon::game::{Action, Seat, Situation};

/// What an equity of the player on roll is worth: points for money, and in a match from -1 for
/// losing it to 1 for winning it.
pub(crate) fn value_of(situation: &Situation, equity: f64) -> f64 {
    let chance =
        |equity| situation.stakes().match_chance(equity).map(|chance| chance.to_num::<f64>());
    match (chance(Equity::ZERO), chance(Equity::ONE)) {
        (Some(even), Some(won)) => 2.0 * (even + equity * (won - even)) - 1.0,
        _ => equity * f64::from(situation.cube()),
    }
}

/// The luck of one roll.
pub(crate) struct Luck {
    pub(crate) roller: Seat,
    /// In normalized equity.
    pub(crate) equity: f64,
    /// On the scale of [`value_of`].
    pub(crate) value: f64,
    /// In each of the roller's five chances.
    pub(crate) chances: [f64; 5],
    /// The play that the estimate rests on.
    pub(crate) play: JudgedPlay,
}

/// An equity and five chances.
type Figures = [f64; 6];

fn figures(equity: Equity, chances: Chances) -> Figures {
    let chances = chances.to_array();
    std::array::from_fn(|index| if index == 5 { equity } else { chances[index] }.to_num())
}

impl Luck {
    /// The luck of `action`, if it is a roll that the situation allows.
    pub(crate) fn of(analyst: &mut Analyst, situation: &Situation, action: Action) -> Option<Self> {
        let (Action::Open(_, dice) | Action::Roll(dice)) = action else { return None };
        let rolled = situation.after(action).ok()?;
        let plays = analyst.every_roll(rolled.position(), rolled.stakes());
        let own = plays.map(|play| figures(play.equity, play.chances));
        let mut outcomes: Vec<(Dice, Figures)> = Dice::ALL.into_iter().zip(own).collect();
        if let Action::Open(..) = action {
            // The opponent might have won the throw, and neither can have a double.
            let theirs = analyst.every_roll(rolled.position(), rolled.stakes().turned());
            outcomes.extend(
                Dice::ALL
                    .into_iter()
                    .zip(theirs.map(|play| figures(-play.equity, play.chances.turned()))),
            );
            outcomes.retain(|(dice, _)| !dice.is_double());
        }
        let ways: f64 = outcomes.iter().map(|(dice, _)| f64::from(dice.ways())).sum();
        let came = Dice::ALL.iter().position(|&roll| roll == dice)?;
        let [chances @ .., equity]: Figures = std::array::from_fn(|index| {
            let total: f64 = outcomes
                .iter()
                .map(|(dice, figures)| f64::from(dice.ways()) * figures[index])
                .sum();
            own[came][index] - total / ways
        });
        let value = value_of(&rolled, equity) - value_of(&rolled, 0.0);
        Some(Self { roller: rolled.on_roll(), equity, value, chances, play: plays[came] })
    }

    /// The luck of `seat`, on the scale of [`value_of`].
    pub(crate) fn value_to(&self, seat: Seat) -> f64 {
        if seat == self.roller { self.value } else { -self.value }
    }

    /// The luck of `seat` in each of its five chances.
    pub(crate) fn chances_to(&self, seat: Seat) -> [f64; 5] {
        let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = self.chances;
        if seat == self.roller {
            self.chances
        } else {
            [-win, lose_gammon, lose_backgammon, win_gammon, win_backgammon]
        }
    }
}
