//! What alpha-beta leaves out, and what it searches less deeply.
//!
//! The numbers were tuned together by SPSA, in games of the engine against itself.

use super::shapes::{FOUR, THREE, USEFUL_FOUR};
use super::threats::ThreatState;
use crate::lines::Class;
use crate::strategy::{PROVED, Score};

/// Depth is counted in parts of a ply, since a reply to a threat costs less than a free move.
pub(super) const PLY: i32 = 4;
/// A reduction is worked out in so many parts of those parts.
const FINE: i32 = 16;
/// A move of less worth is reduced for it.
const PROMISING_WORTH: i32 = 163;

/// Sixteen times the binary logarithm.
fn log(number: i32) -> i32 {
    static LOG: [u8; 32] = [
        0, 0, 16, 25, 32, 37, 41, 45, 48, 51, 53, 55, 57, 59, 61, 63, 64, 65, 67, 68, 69, 70, 71,
        72, 73, 74, 75, 76, 77, 78, 79, 79,
    ];
    LOG[number.clamp(0, 31) as usize].into()
}

/// What is known of a position that is being searched.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) threat_state: ThreatState,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// Whether its exact score is wanted.
    pub(super) is_pv: bool,
    /// Whether the network likes it better than the mover's last one.
    pub(super) is_improving: bool,
}

impl Frame {
    /// Whether the network's `value` is so far above the window (futility pruning) or below it
    /// (razoring) that a search of this depth would hardly bring it back.
    pub(super) fn is_hopeless_to_search(self, value: Score, alpha: Score, beta: Score) -> bool {
        let threat = if self.threat_state == ThreatState::Free { 0 } else { 127 };
        let above = threat + 18 * i32::from(!self.is_improving) + 80 * self.depth / PLY;
        let below = 148 + 108 * self.depth / PLY + 23 * self.depth * self.depth / (PLY * PLY);
        !self.is_pv && beta.abs() < PROVED && (value - above >= beta || value + below <= alpha)
    }

    /// The depth that a move takes.
    pub(super) fn cost(self) -> i32 {
        match self.threat_state {
            ThreatState::Forced(_) => 0,
            ThreatState::Threatened(_) => PLY / 2,
            _ => PLY,
        }
    }

    /// Move count pruning.
    pub(super) fn most_moves(self) -> i32 {
        let eighths = 19 + 18 * self.depth / PLY + 21 * i32::from(self.is_improving);
        if self.ply == 0 { 30 } else { (eighths / 8 + 3 * i32::from(self.is_pv)).clamp(2, 24) }
    }

    /// The late move reduction of a move of this class and worth, after so many others.
    pub(super) fn reduction(self, tried: i32, class: Class, worth: i32) -> i32 {
        if tried == 0 || self.depth <= PLY {
            return 0;
        }
        let is_free = self.threat_state == ThreatState::Free;
        let for_lateness = log(self.depth / PLY + 1) * log(tried + 1) * 36 / 1024;
        let for_kind = match (is_free, class) {
            (true, ..THREE) => 25,
            (true, THREE..FOUR) => -15,
            (true, FOUR..USEFUL_FOUR) => 48,
            (true, _) => -39,
            (false, FOUR..) => 78,
            (false, _) => -50,
        };
        let for_worth = if is_free { (PROMISING_WORTH - worth).max(0) * 26 / 64 } else { 0 };
        let sum = for_lateness + for_kind + for_worth - 10 * i32::from(self.is_pv);
        (sum / FINE).clamp(0, self.depth - self.cost())
    }
}
