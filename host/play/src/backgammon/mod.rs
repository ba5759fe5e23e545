//! Backgammon on a PC: a match in progress, its players, files, protocols, analysis and duels.
//!
//! ```
//! use sheshbesh_play::backgammon::game::{DiceSource, Rules, Session};
//! use sheshbesh_play::backgammon::players::EnginePlayer;
//! use sheshbesh_play::backgammon::{Analyst, Depth, IntegerBrain};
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
pub(crate) mod answers;
mod brain;
pub(crate) mod controller;
mod depth;
pub(crate) mod desk;
pub mod duel;
pub mod formats;
pub mod game;
pub mod players;
pub mod protocols;
mod race;
mod ranking;
pub mod study;
mod team;
mod trials;

pub use analyst::Analyst;
pub use brain::{BoxedEvaluator, Brain, IntegerBrain};
pub use depth::Depth;
