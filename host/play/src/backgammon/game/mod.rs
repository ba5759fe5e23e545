//! A game between two seats: its rules, its state, its record, and the session that plays it.

mod dice;
mod draft;
mod record;
mod rules;
mod save;
mod session;
mod sitting;
mod situation;

pub use dice::{DiceSource, FairDice};
pub(crate) use dice::{dice_for, opening};
pub use draft::Draft;
pub use record::{GameRecord, Record};
pub use rules::{Action, Finish, GameError, Outcome, Phase, Rules, Seat};
pub use save::SaveError;
pub use session::{Session, SessionError};
#[doc(hidden)]
pub use sitting::Sitting;
pub(crate) use situation::Setup;
pub use situation::Situation;
