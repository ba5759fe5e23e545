//! Backgammon: its rules and notation, the choice of a play, and in [`game`] a whole match.
//!
//! ```
//! use sheshbesh_engine::backgammon::{Dice, Position};
//!
//! let dice: Dice = "31".parse()?;
//! let mut plays = 0;
//! Position::START.for_each_play(dice, |_| plays += 1);
//! assert_eq!(plays, 16);
//!
//! let point = Position::START.read_play(dice, "6-5 8-5")?;
//! assert_eq!(point.play().to_string(), "8/5 6/5");
//! assert_eq!(point.result().to_string(), "sGfwATDgc/ABMA");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod base64;
pub(crate) mod bearoff;
mod chances;
pub mod classic;
pub(crate) mod classic_inputs;
pub(crate) mod cube;
mod dice;
mod dummy;
mod evaluator;
#[cfg(feature = "float")]
mod float_evaluator;
pub mod game;
pub(crate) mod inputs;
mod net_evaluator;
pub(crate) mod networks;
mod notation;
mod play;
mod position;
mod position_id;
mod quoted;
mod rules;
pub(crate) mod search;
mod side;
#[cfg(feature = "detect-cpu")]
pub(crate) mod wide_evaluator;

pub use chances::{Basis, Chances, Equity, Evaluation};
use cube::Prices;
pub use cube::{Cube, CubeAction, CubeVerdict, LONGEST_MATCH, Owner, Stakes, StakesError};
pub use dice::{Dice, DiceError};
pub use evaluator::Evaluator;
#[cfg(feature = "float")]
pub use float_evaluator::FloatEvaluator;
pub use net_evaluator::NetEvaluator;
pub use networks::Networks;
pub use notation::PlayError;
pub use play::{Candidate, Play, Step};
pub use position::{Ending, Position, PositionError, Win};
pub use position_id::PositionIdError;
pub use search::{CacheEntry, JudgedPlay, Limits, Lookahead, MAX_PLY, SHORTLIST, Search};
pub use side::{BAR, CHECKERS, OFF, Side};
