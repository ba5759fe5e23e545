//! What a player chooses to do.

use std::fmt;

use sheshbesh_engine::backgammon::{Candidate, Dice};

use crate::backgammon::game::Action;

/// An action, or a roll whose dice are not known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// To roll without doubling.
    Roll,
    /// To play, double, answer a double or resign; or to roll real dice that show these numbers.
    Act(Action),
}

impl Decision {
    /// The play, if it is one.
    pub fn play(&self) -> Option<&Candidate> {
        match self {
            Self::Act(Action::Play(candidate)) => Some(candidate),
            _ => None,
        }
    }

    /// To the rules and to a review, any roll is the same decision.
    pub(crate) fn as_action(self) -> Action {
        match self {
            Self::Roll => Action::Roll(Dice::ALL[0]),
            Self::Act(action) => action,
        }
    }
}

/// As an analysis names it: `8/5 6/5`, `no double`, `double`, `take`, `pass` or `beaver`.
impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll | Self::Act(Action::Roll(_)) => f.pad("no double"),
            Self::Act(Action::Play(candidate)) => f.pad(&candidate.play().to_string()),
            Self::Act(action) => f.pad(&action.to_string()),
        }
    }
}
