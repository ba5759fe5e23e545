//! What the search and the network need to know of Pikk Pakk.
//!
//! What looks at every line is never inlined: on a 32-bit chip it would take 2 KiB of stack a ply.

use super::{MOST_SLIDES, Move, Position};
use crate::strategy::{Colour, Evaluator, MoveStack, Node, Score, bits, mix};

/// A position, and the slides that have led to it.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) position: Position,
    pub(super) slides: u8,
}

/// For the side to move and then the other, 49 inputs for its marbles within three cells of the
/// target and 36 for its slides, by their lines' distance from the target. Then 81 for the target's
/// cell. What matters is near the target, wherever that has been pushed.
#[inline(always)]
pub(super) fn inputs(position: &Position) -> [u64; 6] {
    let column = u32::from(position.target % 9);
    let row = u32::from(position.target / 9);
    let near = |set: u128| {
        let rows = (0..7).map(|line| {
            u64::from((((set << 27 >> (9 * (row + line))) as u32 & 0x1ff) << 3 >> column) & 0x7f)
                << (7 * line)
        });
        rows.fold(0, |all, one| all | one)
    };
    let slides = |colour| {
        let slides = if position.is_placing() { 0 } else { position.slides(colour) };
        let around = |lines: u64, middle: u32| (lines & 0x3ffff) << 8 >> (2 * middle) & 0x3ffff;
        around(slides, row) | around(slides >> 18, column) << 18
    };
    let target = 1u128 << position.target;
    let placing = u64::from(position.is_placing()) << 63;
    [
        near(position.own),
        near(position.other),
        slides(position.to_move),
        slides(position.to_move.other()),
        target as u64,
        (target >> 64) as u64 | placing,
    ]
}

impl Moment {
    /// Whether a colour could surround the target with one slide. It needs two of the four to be in
    /// place already, since those beside the target slide with it.
    #[inline(never)]
    fn could_win(&self, colour: Colour) -> bool {
        let position = &self.position;
        let marbles = if colour == position.to_move { position.own } else { position.other };
        let wins = |slide| position.after(Move(slide as u8)).surrounder() == Some(colour);
        let is_near = (marbles & position.ring()).count_ones() >= 2 || position.ring() == 1 << 127;
        is_near && !position.is_placing() && bits(position.slides(colour)).any(wins)
    }
}

impl Node for Moment {
    const MARGIN: Score = 60;

    #[inline(always)]
    fn key(&self) -> u64 {
        let Position { own, other, target, to_move, .. } = self.position;
        let rest = (own >> 64) as u64
            | ((other >> 64) as u64) << 20
            | u64::from(target) << 40
            | (to_move.index() as u64) << 50;
        mix(mix(mix(0, own as u64), other as u64), rest)
    }

    #[inline(always)]
    fn reversible(&self) -> usize {
        self.slides.into()
    }

    #[inline(always)]
    fn verdict(&self) -> Option<Score> {
        let is_up = usize::from(self.slides) >= MOST_SLIDES;
        let winner = if is_up { self.position.winner() } else { self.position.surrounder() };
        winner
            .map(|winner| if winner == self.position.to_move { 1 } else { -1 })
            .or(is_up.then_some(0))
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.could_win(self.position.to_move)
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        false
    }

    #[inline(never)]
    fn push_moves(&self, moves: &mut MoveStack) {
        let position = &self.position;
        let is_won = self.is_forced();
        position.for_each_move(|legal| {
            if !is_won || position.after(legal).surrounder() == Some(position.to_move) {
                _ = moves.push(legal.into());
            }
        });
    }

    #[inline(always)]
    fn is_weighty(&self, _: u64) -> bool {
        false
    }

    #[inline(always)]
    fn moves_again(&self) -> bool {
        self.position.unplaced == 1
    }

    #[inline(always)]
    fn after(&self, chosen: u64) -> Self {
        Self {
            position: self.position.after(Move(chosen as u8)),
            slides: self.slides + u8::from(!self.position.is_placing()),
        }
    }

    #[inline(never)]
    fn value(&self, valuer: &mut Evaluator) -> Option<Score> {
        let inputs = inputs(&self.position);
        let can_move = inputs[2] != 0
            || self.position.is_placing()
            || self.position.slides(self.position.to_move) != 0;
        can_move.then(|| valuer.value(self.position.to_move, &inputs))
    }
}
