//! Positions for self-play to start from.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::{BAR, Position};

/// The opening position with checkers sent back, which leads to the back games and containment
/// that ordinary self-play seldom reaches.
pub(crate) fn odd_start(rng: &mut Xoshiro256PlusPlus) -> Position {
    let more = rng.random_range(1..=7);
    let fewer = rng.random_range(0..=more);
    let mut sides = [more, fewer].map(|sent_back| {
        let mut counts = Position::START.on_roll().counts();
        for _ in 0..sent_back {
            let from = [6, 8, 13, 13][rng.random_range(0..4)];
            // The other side has nothing on its own five lowest points.
            let to = rng.random_range(20..=usize::from(BAR));
            if counts[from] > 0 {
                counts[from] -= 1;
                counts[to] += 1;
            }
        }
        counts
    });
    sides.rotate_left(rng.random_range(0..2));
    Position::new(sides[0], sides[1]).unwrap_or(Position::START)
}
