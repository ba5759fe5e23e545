//! All that the panels may read of the table.

use sheshbesh_play::internal::backgammon::{Controller, Prompt};

use super::advice::Advice;
use super::study::Study;
use crate::settings::Preferences;

pub struct Glance<'a> {
    pub controller: &'a Controller,
    pub preferences: &'a Preferences,
    pub advice: Option<&'a Advice>,
    /// A match being stepped through, while the game waits.
    pub study: Option<&'a Study>,
    /// The last thing that happened, or went wrong.
    pub notice: &'a str,
    /// What a person can do now. There is nothing while a hand moves, or something is worked out.
    pub prompt: Option<Prompt>,
    pub is_throwing: bool,
}
