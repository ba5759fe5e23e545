//! Games on a PC: in progress, with their players, files, protocols, analysis and duels.
//!
//! [`strategy`] serves the games without dice, each of which has its module. The rest is
//! backgammon:
//!
//! ```
//! use sheshbesh_play::game::{DiceSource, Rules, Session};
//! use sheshbesh_play::players::EnginePlayer;
//! use sheshbesh_play::{Analyst, Depth, IntegerBrain};
//!
//! let brain = IntegerBrain::shipped("device").unwrap();
//! let mut player = EnginePlayer::new(Analyst::alone(&brain, Depth::ply(0)));
//! let dice = DiceSource::Seed("example".into());
//! let mut session = Session::new(["Ann".into(), "Ben".into()], Rules::match_to(1)?, dice);
//! while session.situation().outcome().is_none() {
//!     session.let_act(&mut player)?;
//! }
//! assert!(session.situation().match_winner().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod bearoff;
mod brain;
mod checked_file;
pub mod connect6;
pub mod draughts;
pub mod duel;
pub mod files;
pub mod formats;
pub mod game;
pub mod gomoku;
pub mod pikkpakk;
pub mod players;
pub mod protocols;
mod statistics;
mod stones;
pub mod strategy;
pub mod study;

pub use analyst::{Analyst, Depth};
pub use brain::{BoxedEvaluator, Brain, IntegerBrain};
pub use checked_file::CheckedFile;
pub use statistics::Estimate;
