//! How likely each end of the game is.

use super::{Ending, OFF, Position, Side, Win};
use crate::Probability;

/// Points that a player can expect from a game, in fixed point.
pub type Equity = fixed::types::I8F24;

/// One player's chances. Wins include gammons, and gammons include backgammons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chances {
    /// To win at all.
    pub win: Probability,
    /// To win a gammon or a backgammon.
    pub win_gammon: Probability,
    /// To win a backgammon.
    pub win_backgammon: Probability,
    /// To lose a gammon or a backgammon.
    pub lose_gammon: Probability,
    /// To lose a backgammon.
    pub lose_backgammon: Probability,
}

impl Chances {
    /// The five chances in the order of the fields, which is also that of a network's outputs.
    #[inline(always)]
    pub fn to_array(self) -> [Probability; 5] {
        [self.win, self.win_gammon, self.win_backgammon, self.lose_gammon, self.lose_backgammon]
    }

    /// The reverse of [`to_array`](Self::to_array).
    #[inline(always)]
    pub fn from_array(chances: [Probability; 5]) -> Self {
        let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = chances;
        Self { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }

    /// The opponent's chances.
    #[must_use]
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self {
            win: Probability::ONE - self.win,
            win_gammon: self.lose_gammon,
            win_backgammon: self.lose_backgammon,
            lose_gammon: self.win_gammon,
            lose_backgammon: self.win_backgammon,
        }
    }

    /// Points a game, for money and without a cube.
    #[inline(always)]
    pub fn equity(self) -> Equity {
        // The fields are open to any number, and no number may make the engine panic.
        let won = self.win.wrapping_add(self.win_gammon).wrapping_add(self.win_backgammon);
        let lost = self.lose_gammon.wrapping_add(self.lose_backgammon);
        won.wrapping_add(self.win).wrapping_sub(Equity::ONE).wrapping_sub(lost)
    }

    /// Brings an estimate for the player on roll into line with the rules: a finished game is
    /// certain, a gammon is no likelier than a win, and what cannot happen has no chance.
    #[must_use]
    #[inline(always)]
    pub fn within_rules(self, position: &Position) -> Self {
        if let Some(ending) = position.ending() {
            return ending.into();
        }
        let race = position.is_race();
        let losses = |loser: &Side, lose: Probability, gammon: Probability, backgammon| {
            let gammon = if loser.on(OFF) > 0 { Probability::ZERO } else { gammon.min(lose) };
            let escaped = race & (loser.rearmost() <= 18);
            (gammon, if escaped { Probability::ZERO } else { gammon.min(backgammon) })
        };
        let lose = Probability::ONE - self.win;
        let (win_gammon, win_backgammon) =
            losses(&position.waiting, self.win, self.win_gammon, self.win_backgammon);
        let (lose_gammon, lose_backgammon) =
            losses(&position.on_roll, lose, self.lose_gammon, self.lose_backgammon);
        Self { win: self.win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }
}

/// What a judgement rests on, from the least sure to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// Estimates at the end of the lookahead.
    Search,
    /// So many trials of a rollout.
    Rollout(u16),
    /// Every way in which the game can go on.
    Exact,
}

/// All that a network says of a position, for the player on roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// The cubeless chances.
    pub chances: Chances,
    /// The cube efficiency when both may double, when only this player may, and when only the
    /// other may; if the network has learned it.
    pub efficiency: Option<[Probability; 3]>,
}

impl From<Chances> for Evaluation {
    #[inline(always)]
    fn from(chances: Chances) -> Self {
        Self { chances, efficiency: None }
    }
}

impl From<Ending> for Chances {
    fn from(ending: Ending) -> Self {
        let (Ending::Won(win) | Ending::Lost(win)) = ending;
        let winner = Self {
            win: Probability::ONE,
            win_gammon: Probability::from_num(win >= Win::Gammon),
            win_backgammon: Probability::from_num(win == Win::Backgammon),
            ..Self::default()
        };
        if ending == Ending::Won(win) { winner } else { winner.turned() }
    }
}
