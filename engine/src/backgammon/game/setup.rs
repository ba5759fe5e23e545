//! A situation's parts, open to change.

use super::{GameError, Phase, Rules, Seat, Variant};
use crate::backgammon::{Cube, Owner, Position, Stakes};

const HIGHEST_SCORE: u32 = 1_000_000_000;

/// The parts of a [`Situation`](super::Situation), which [`checked`](Self::checked) turns into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The rules in force.
    pub rules: Rules,
    /// The score when the game began, by seat.
    pub score: [u32; 2],
    /// Whether this is the Crawford game.
    pub crawford_game: bool,
    /// The checkers, seen by `on_roll`.
    pub position: Position,
    /// Whose turn it is.
    pub on_roll: Seat,
    /// The cube's value, not counting a double that is still to be answered.
    pub cube: u32,
    /// Who owns the cube, unless it is in the centre.
    pub owner: Option<Seat>,
    /// What the game is waiting for.
    pub phase: Phase,
    /// Who has just beavered or raccooned. The other accepts that by throwing the dice or letting
    /// them be thrown, and until then may pass or raccoon instead.
    pub redoubler: Option<Seat>,
}

impl Setup {
    /// The start of a game at this score.
    pub fn new(rules: Rules, score: [u32; 2], crawford_game: bool) -> Self {
        Self {
            rules,
            score,
            crawford_game,
            position: rules.variant.start(),
            on_roll: Seat::Second,
            cube: 1,
            owner: None,
            phase: Phase::Opening,
            redoubler: None,
        }
    }

    pub(super) fn check_score(&self) -> Result<(), GameError> {
        let leader = self.score[0].max(self.score[1]);
        if leader > HIGHEST_SCORE {
            return Err(GameError::Score);
        }
        if self.rules.is_match() && leader >= self.rules.length {
            return Err(GameError::MatchOver { score: self.score, length: self.rules.length });
        }
        Ok(())
    }

    /// What the player on roll is playing for. The score must have been checked.
    pub(super) fn stakes(&self) -> Result<Stakes, GameError> {
        let away = |seat: Seat| self.rules.length - self.score[seat.index()];
        let stakes = if self.rules.is_match() {
            Stakes::match_play(away(self.on_roll), away(self.on_roll.other()), self.crawford_game)?
        } else {
            Stakes::MONEY.with_jacoby(self.rules.jacoby).with_beavers(self.rules.beavers)
        };
        let owner = match self.owner {
            None => Owner::Centre,
            Some(seat) if seat == self.on_roll => Owner::OnRoll,
            Some(_) => Owner::Waiting,
        };
        let stakes = stakes.with_cube(Cube::new(self.cube, owner)?);
        let stakes =
            stakes.with_cube_limit(self.rules.cube_limit.filter(|&most| most < Cube::HIGHEST));
        let stakes = stakes.with_backgammons(self.rules.variant != Variant::Tavla);
        Ok(if self.rules.cube { stakes } else { stakes.cubeless() })
    }
}
