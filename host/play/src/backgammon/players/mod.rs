//! Anything that can take a seat.

mod dummy;
pub(crate) mod engine;
mod gnubg;
mod level;
mod random;
pub(crate) mod spec;

use sheshbesh_engine::backgammon::{Candidate, Dice, Win};

pub use dummy::Dummy;
pub use engine::{Adviser, EnginePlayer};
pub use gnubg::Gnubg;
pub use level::Level;
pub use random::RandomPlayer;
pub use sheshbesh_engine::backgammon::game::Misjudging;

use crate::PlayerError;
use crate::backgammon::game::{Action, Phase, Seat, Situation};

/// The answer to a double.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Answer {
    Take,
    Pass,
    Beaver,
}

/// Takes a seat's decisions. It is given the situation, and never the source of the dice.
pub trait Player {
    /// The play of `dice` for the seat on roll.
    fn play(&mut self, situation: &Situation, dice: Dice) -> Result<Candidate, PlayerError>;

    /// Whether the seat on roll doubles. Asked only when it may.
    fn doubles(&mut self, situation: &Situation) -> Result<bool, PlayerError>;

    /// The other seat's answer to a double.
    fn answer(&mut self, situation: &Situation) -> Result<Answer, PlayerError>;

    /// Whether to let `loser` give up the game as a `win` of this kind.
    fn accepts_resignation(&mut self, situation: &Situation, loser: Seat, win: Win) -> bool {
        let _ = loser;
        pays_the_most(situation, win)
    }
}

fn pays_the_most(situation: &Situation, win: Win) -> bool {
    situation.rules().counted(win) == situation.rules().counted(Win::Backgammon)
}

/// What `player` does next, or `None` if dice must be thrown or the game is over.
///
/// # Errors
/// If the player fails to answer.
pub fn decide(
    player: &mut dyn Player,
    situation: &Situation,
) -> Result<Option<Action>, PlayerError> {
    Ok(match situation.phase() {
        Phase::ToRoll if situation.may_double() && player.doubles(situation)? => {
            Some(Action::Double)
        }
        Phase::ToMove(dice) => match situation.forced_play() {
            None => Some(Action::Play(player.play(situation, dice)?)),
            forced => forced,
        },
        Phase::Doubled => Some(match player.answer(situation)? {
            Answer::Beaver if situation.may_beaver() => Action::Beaver,
            Answer::Take | Answer::Beaver => Action::Take,
            Answer::Pass => Action::Pass,
        }),
        Phase::Opening | Phase::ToRoll | Phase::Over(_) => None,
    })
}
