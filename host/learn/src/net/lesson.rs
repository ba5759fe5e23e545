//! What a network learns from, in any game.

use faer::{MatMut, MatRef};

use super::Pace;

/// One position with its target, or several that are alike and are learned together.
pub(crate) trait Lesson: Sync {
    /// How many positions it has.
    fn positions(&self) -> usize {
        1
    }

    /// The inputs that are on in its first position.
    fn rows(&self) -> impl Iterator<Item = u16>;

    /// How a position differs from the first: pairs of a row to take away and a row to add.
    fn swaps(&self, _position: usize) -> &[[u16; 2]] {
        &[]
    }

    /// Writes the slope of the loss at each output, and returns the sum of the squared errors.
    /// Both matrices have a column for each position.
    fn measure(&self, logits: MatRef<f32>, slopes: MatMut<f32>, pace: Pace) -> f64;
}

/// The lessons in a batch of about so many `positions`. Batches are equal, so that none is a small
/// and noisy remainder.
pub(crate) fn batch_size(lessons: &[&impl Lesson], positions: usize) -> usize {
    let total: usize = lessons.iter().map(|lesson| lesson.positions()).sum();
    lessons.len().div_ceil((total / positions).max(1)).max(1)
}
