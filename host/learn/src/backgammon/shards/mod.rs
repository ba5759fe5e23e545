//! Labelling as independent shards, which any number of machines can work on without talking.
//!
//! A [`Job`] writes each shard as a folder of files of 500 boards, and [`Shards`] reads them back
//! a file at a time.

mod file;
mod folder;
mod job;
mod labels;
mod playouts;

pub(crate) use file::Board;
pub(crate) use folder::Order;
pub use folder::{Fault, Shards};
pub use job::{Job, JobRecipe, Written};

use std::path::PathBuf;

use sheshbesh_play::files::FileError;

/// Why shards cannot be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShardError {
    /// A file or a folder cannot be reached.
    #[error(transparent)]
    File(#[from] FileError),
    /// A file is not what it should be.
    #[error("{} is damaged: {}", .0.display(), .1)]
    Damaged(PathBuf, &'static str),
    /// A later release wrote this file.
    #[error("{} is from a later release: upgrade this program", .0.display())]
    Newer(PathBuf),
    /// The place of a shard is taken.
    #[error("{} is a shard of another job: give the same recipe, weights, seed and number of shards, or choose another folder", .0.display())]
    OtherJob(PathBuf),
    /// There is nothing to learn from.
    #[error("{} holds no whole shard with a board in it", .0.display())]
    Empty(PathBuf),
}
