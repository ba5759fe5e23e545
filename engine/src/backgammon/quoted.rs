//! A character in an error message.

use core::fmt;

/// Shows anything but plain ASCII by its number, since it may be invisible or steer a terminal.
/// `{:?}` would tell those apart, with 5 KiB of Unicode tables.
pub(super) struct Quoted(pub(super) char);

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            plain @ ' '..='~' => write!(f, "'{plain}'"),
            other => write!(f, "U+{:04X}", u32::from(other)),
        }
    }
}
