//! Draughts players by neuroevolution: a population of networks that score moves, bred from the
//! winners of Swiss tournaments.

mod agent;
mod evolution;
mod tournament;

pub use agent::{Agent, AgentError};
pub use evolution::{Evolution, Generation, Settings, Standing};
