//! International draughts: 10×10, with flying kings, men that capture backwards, and the majority
//! rule.
//!
//! ```
//! use sheshbesh_engine::draughts::{Draughts, Position};
//! use sheshbesh_engine::strategy::Board;
//!
//! assert_eq!(Draughts::from(Position::START).perft(4), 4265);
//! ```

pub(crate) mod champion;
pub(crate) mod endgames;
mod game;
mod moves;
pub(crate) mod patterns;
mod position;
mod search;

pub use champion::Champion;
pub use game::Draughts;
pub use moves::Move;
pub use position::{Piece, Position, PositionError, Square};
