//! Studying positions and games: errors, luck, rollouts and reports.

pub(crate) mod analysis;
mod course;
mod decision;
pub(crate) mod kind;
pub(crate) mod labels;
mod luck;
mod report;
mod review;
mod rollout;
mod theme;

pub use super::trials::Rollout;
pub use analysis::{Analysis, Moment, Performance, analyze};
pub use decision::Decision;
pub(crate) use luck::Luck;
pub(crate) use report::lone_diagram;
pub use report::{html_report, html_report_with};
pub(crate) use review::review_cube;
pub use review::{Choice, Grade, Review, review};
pub use rollout::{Alternative, RolloutPlan, rollout, rollout_lines};
pub use theme::Theme;
