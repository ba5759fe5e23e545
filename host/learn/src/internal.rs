//! What the other crates of sheshbesh share with this one. Any release may change it.

pub use crate::draughts::endgames::{endgame_table, with_endgames};
pub use crate::draughts::evolution_strategy::EvolutionStrategy;
pub use crate::gomoku::evolution::comparison_chart;
pub use crate::school::schools;
pub use crate::weights::{DEFAULT_WEIGHTS, LoadError, Weights, network_in, read_network};

/// Charts as SVG.
pub mod chart {
    pub use crate::chart::*;
}

/// Runs that can be stopped and taken up again.
pub mod driver {
    pub use crate::driver::error::{RunError, Source};
    pub use crate::driver::provenance::{Provenance, Traced, fingerprint};
    pub use crate::driver::run_files::{STATE, beside, evolution_files, fingerprint_of};
    pub use crate::driver::stepped::{Stepped, SteppedRun};
    pub use crate::driver::training::{Strength, TrainingRun};
    pub use crate::driver::{Driver, Resumable};
}
