//! Backgammon: its rules and notation, and the choice of a play.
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
#[doc(hidden)]
pub mod bearoff;
mod chances;
pub mod classic;
mod cube;
mod dice;
mod dummy;
mod evaluator;
#[cfg(feature = "float")]
mod float_evaluator;
#[doc(hidden)]
pub mod inputs;
mod net_evaluator;
mod networks;
mod notation;
mod play;
mod position;
mod position_id;
mod rules;
mod search;
mod side;

#[doc(hidden)]
pub use chances::Evaluation;
pub use chances::{Basis, Chances, Equity};
#[doc(hidden)]
pub use cube::Prices;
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
#[doc(hidden)]
pub use search::{Branch, CubeLabel, Label};
pub use search::{CacheEntry, JudgedPlay, Limits, Lookahead, MAX_PLY, SHORTLIST, Search};
pub use side::{BAR, CHECKERS, OFF, Side};
