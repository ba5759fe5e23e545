//! The trainer and the tester of 2002. Their boards come from [`shards`](crate::backgammon::shards).

mod network;
mod tester;
mod text;
mod trainer;

pub use network::ClassicBrain;
pub use tester::{Mark, test_snapshots, win_rate_chart};
pub use trainer::{ClassicRun, Schedule};

use std::path::PathBuf;

use sheshbesh_play::files::FileError;

use crate::backgammon::shards::ShardError;

/// Why the classic networks cannot be read or trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClassicError {
    /// A file or a folder cannot be reached.
    #[error(transparent)]
    File(#[from] FileError),
    /// A file's contents are wrong.
    #[error("{}: {}", .0.display(), .1)]
    Unreadable(PathBuf, String),
    /// A shard has changed since it was checked.
    #[error(transparent)]
    Shards(#[from] ShardError),
    /// The folder is in use.
    #[error("{} holds other weights, or a run with other boards or settings: give the same ones, or choose another folder", .0.display())]
    OtherRun(PathBuf),
    /// The weights grew without bound.
    #[error("training diverged: lower the rate")]
    Diverged,
}
