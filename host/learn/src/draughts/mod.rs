//! Draughts players by neuroevolution: a population of networks that score moves, bred from the
//! winners of Swiss tournaments.

mod agent;
pub(crate) mod endgames;
mod evolution;
pub(crate) mod evolution_strategy;
mod tournament;
mod yardsticks;

pub use agent::{Agent, AgentError};
pub use evolution::{Evolution, Settings, Standing};
pub use yardsticks::Generation;
