//! The yardstick for the strong player.

use rand::seq::IndexedRandom;
use sheshbesh_engine::pikkpakk::{Move, PikkPakk, Position};

use crate::PlayerError;
use crate::strategy::player::rng_for;
use crate::strategy::{Choice, Player, Record, unsearched};

const WON: i32 = 1000;

/// Alpha-beta to a fixed depth. A marble next to the target is worth 10, and a line that can be
/// slid 1. It picks among equal moves at random.
#[derive(Clone, Copy, Debug)]
pub struct PlainSearch {
    /// Plies to look ahead.
    pub depth: u8,
    /// Fixes its choice among equals.
    pub seed: u64,
}

/// What `next` is worth to the side that has moved from `before`.
fn after(before: &Position, next: &Position, depth: u8, alpha: i32, beta: i32) -> i32 {
    if before.to_move() == next.to_move() {
        value(next, depth, alpha, beta)
    } else {
        -value(next, depth, -beta, -alpha)
    }
}

fn value(position: &Position, depth: u8, alpha: i32, beta: i32) -> i32 {
    let mover = position.to_move();
    if let Some(winner) = position.winner() {
        return (WON + i32::from(depth)) * if winner == mover { 1 } else { -1 };
    } else if depth == 0 {
        let lines = |slides: u64| ((slides | slides >> 1) & 0x5_5555_5555).count_ones();
        let [own, other] = [mover, mover.other()].map(|colour| {
            (10 * position.neighbours(colour) + lines(position.slides(colour))) as i32
        });
        return own - other;
    }
    let mut best = -2 * WON;
    position.for_each_result(|_, next| {
        if best < beta {
            best = best.max(after(position, &next, depth - 1, alpha.max(best), beta));
        }
    });
    best
}

impl Player<PikkPakk> for PlainSearch {
    fn choose(&mut self, game: &Record<PikkPakk>) -> Result<Choice<Move>, PlayerError> {
        let position = game.now().position();
        let mut best = Vec::new();
        let mut highest = -2 * WON;
        position.for_each_result(|legal, next| {
            let score = after(position, &next, self.depth.saturating_sub(1), highest - 1, 2 * WON);
            if score > highest {
                highest = score;
                best = Vec::new();
            }
            best.extend((score == highest).then_some(legal));
        });
        unsearched(best.choose(&mut rng_for(self.seed, game)).copied())
    }
}
