//! Why a run's files cannot be used. The front end adds the remedy, in its own terms.

use std::path::PathBuf;

use sheshbesh_play::files::FileError;

use crate::CheckpointError;

/// Something that a run learns from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The network that it started from.
    Start,
    /// Its teacher.
    Teacher,
    /// Its shards.
    Shards,
}

/// Why a run cannot be started, taken up or saved.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum RunError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is a folder", .0.display())]
    Folder(PathBuf),
    #[error("{} exists already", .0.display())]
    Exists(PathBuf),
    #[error("{} holds another run", .0.display())]
    OtherRun(PathBuf),
    #[error("cannot resume from {}: {fault}", state.display())]
    Unreadable { state: PathBuf, fault: CheckpointError },
    #[error("{} is a run with other settings", .0.display())]
    OtherSettings(PathBuf),
    #[error("{} is a run that began with other sources", state.display())]
    OtherSource { state: PathBuf, kind: Source, had_one: bool },
    #[error("{} is not the checkpoint that this run wrote", .0.display())]
    ForeignCheckpoint(PathBuf),
}
