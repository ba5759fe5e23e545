//! The SQLite databases of sheshbesh: their schemas, and the migrations between their versions.
//!
//! The player's history is here whole; the learners hold their own queries. Only [`DatabaseError`]
//! is meant for other programs.

mod error;
mod history;
mod kinds;
mod schema;

pub use error::DatabaseError;

/// What the other crates of sheshbesh share with this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use rusqlite;

    pub use crate::error::in_file;
    pub use crate::kinds::{OPENING_BOOK, PIKKPAKK_KNOWLEDGE};
    pub use crate::schema::{Schema, check_pages, set_aside};

    /// A backgammon player's matches, mistakes and practice.
    pub mod history {
        pub use crate::history::*;
    }
}
