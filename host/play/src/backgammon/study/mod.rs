//! Studying positions and games: errors, luck, rollouts and reports.

mod analysis;
mod diagram;
mod luck;
mod report;
mod review;
mod rollout;

pub use analysis::{Analysis, Moment, Performance, analyze};
pub(crate) use luck::{Luck, value_of};
pub use report::html_report;
pub use review::{Choice, Grade, Review, review};
pub use rollout::{Rollout, rollout, rollout_lines};
