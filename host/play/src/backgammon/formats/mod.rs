//! What players exchange: positions as IDs, and matches as `.mat`, `.sgf` and `.xg` files.
//!
//! The reader of each match format only makes a `transcript` of what its file says. One `replay`
//! then checks that against the rules, and goes on past whatever is wrong.

pub(crate) mod folders;
mod ids;
mod mat;
mod match_file;
mod replay;
mod sgf;
mod transcript;
mod xg;

pub use ids::{IdError, gnubg_id, read_position, xgid};
pub use mat::{CannotExport, write_mat};
pub use match_file::{Extent, MatchFile, RecordError, Skipped, read_record};
