//! A whole match: turns, the cube, the score, entering a play, levels and resignation.
//!
//! A [`Situation`] is one moment of a game, and [`Situation::after`] gives the next. The caller
//! throws the dice, and keeps whatever history it wants.
//!
//! ```
//! use sheshbesh_engine::backgammon::game::{Action, Draft, Phase, Rules, Seat, Situation};
//!
//! let start = Situation::start(Rules::match_to(5)?);
//! let rolled = start.after(Action::Open(Seat::First, "31".parse()?))?;
//!
//! let mut draft = Draft::new(&rolled).unwrap();
//! draft.make(8, 5);
//! assert_eq!(draft.dice_left(), [1]);
//! draft.make(6, 5);
//!
//! let played = rolled.after(draft.finished().unwrap())?;
//! assert_eq!(played.to_act(), Seat::Second);
//! assert_eq!(played.phase(), Phase::ToRoll);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod decisions;
mod draft;
mod error;
pub(crate) mod ids;
mod level;
mod rules;
mod setup;
mod situation;

pub use action::{Action, Finish, Outcome, Phase};
pub use draft::Draft;
pub use error::{GameError, LONGEST_GAME};
pub use ids::{IdError, LONGEST_ID, MatchIdError, XgidError};
pub use level::{Level, Misjudging};
pub use rules::{Rules, Seat, Variant};
pub use setup::Setup;
pub use situation::Situation;
