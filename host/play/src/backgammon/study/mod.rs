//! Studying positions and games: errors, luck, rollouts and reports.

mod analysis;
mod decision;
mod diagram;
pub(crate) mod labels;
mod luck;
mod report;
mod review;
mod rollout;

pub use super::trials::Rollout;
pub use analysis::{Analysis, Moment, Performance, analyze};
pub use decision::Decision;
pub(crate) use luck::Luck;
pub use report::{html_report, html_report_with};
pub use review::{Choice, Grade, Review, review};
pub use rollout::{Alternative, RolloutPlan, rollout, rollout_lines};
