//! A hand follows the pointer only while that moves.

use glam::Vec2;

/// Seconds for which the pointer may rest before the hand withdraws.
const REST: f32 = 0.6;

#[derive(Default)]
pub struct Patience {
    at: Option<Vec2>,
    rested: f32,
}

impl Patience {
    /// Lets time pass with the pointer there, and says whether the hand should still be with it.
    pub fn lasts(&mut self, pointer: Option<Vec2>, seconds: f32) -> bool {
        let has_moved = std::mem::replace(&mut self.at, pointer) != pointer;
        self.rested = if has_moved { 0.0 } else { self.rested + seconds };
        pointer.is_some() && self.rested < REST
    }
}
