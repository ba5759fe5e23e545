//! Opponents from a beginner's to full strength.

use std::fmt;

/// How strongly the engine plays a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Level {
    Beginner,
    Casual,
    Club,
    Expert,
    Master,
}

impl Level {
    /// Weakest first.
    pub const ALL: [Self; 5] =
        [Self::Beginner, Self::Casual, Self::Club, Self::Expert, Self::Master];

    /// The level of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["beginner", "casual", "club", "expert", "master"][*self as usize])
    }
}
