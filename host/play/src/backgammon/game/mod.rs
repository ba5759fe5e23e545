//! A game between two seats: the engine's rules, a record of it, and the session that plays it.

pub(crate) mod clock;
mod dice;
mod draft;
mod record;
mod save;
mod session;
pub(crate) mod sitting;
mod value;

pub use dice::{DiceSource, FairDice};
pub(crate) use dice::{dice_for, opening};
pub use draft::Draft;
pub use record::{GameRecord, Record};
pub use save::SaveError;
pub use session::{Session, SessionError};
pub(crate) use sheshbesh_engine::backgammon::game::Setup;
pub use sheshbesh_engine::backgammon::game::{
    Action, Finish, GameError, Outcome, Phase, Rules, Seat, Situation, Variant,
};
pub(crate) use value::value_of;
