//! One file for each command.

pub mod analyze;
pub mod audit;
pub mod bench;
pub mod classic;
pub mod device;
pub mod dice;
pub mod duel;
pub mod hint;
pub mod label;
pub mod moves;
pub mod play;
pub mod quantize;
pub mod replay;
pub mod rollout;
pub mod serve;
pub mod show;
#[cfg(feature = "table")]
pub mod table;
pub mod train;
