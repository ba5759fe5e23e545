//! What a player does with a roll.

use super::{BAR, Position};

/// One checker moved by one die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Step {
    /// The point that it leaves, or the [`BAR`].
    pub from: u8,
    /// The point that it reaches, or [`OFF`](super::OFF).
    pub to: u8,
    /// Whether it hits a blot there.
    pub hits: bool,
}

/// The steps of one turn: up to four, or none when the roll cannot be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// A chip copies aligned words several at a time.
#[repr(align(4))]
pub struct Play {
    steps: [Step; 4],
    length: u8,
}

impl Play {
    /// The steps, in an order in which they can be made.
    #[inline(always)]
    pub fn steps(&self) -> &[Step] {
        &self.steps[..usize::from(self.length.min(4))]
    }

    /// This play followed by one more step.
    #[inline(always)]
    pub(crate) fn then(mut self, step: Step) -> Self {
        self.steps[usize::from(self.length & 3)] = step;
        self.length += 1;
        self
    }
}

/// A legal play together with the position that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    play: Play,
    result: Position,
}

impl Candidate {
    /// The turn passed without a step, which is legal only when the roll cannot be played.
    #[inline(always)]
    pub(crate) fn standing(position: &Position) -> Self {
        Self { play: Play::default(), result: position.turned() }
    }

    /// A play from `position`, which must be legal there.
    #[inline(always)]
    pub(crate) fn new(position: &Position, play: &Play) -> Self {
        let mut candidate = Self { play: *play, result: position.turned() };
        play.steps().iter().for_each(|&step| candidate.make(step));
        candidate
    }

    /// The play.
    #[inline(always)]
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The position after the play, with the opponent on roll.
    #[inline(always)]
    pub fn result(&self) -> &Position {
        &self.result
    }

    /// The step that `die` makes from a place, after this play.
    #[inline(always)]
    pub(crate) fn step(&self, from: u8, die: u8) -> Step {
        let to = from.saturating_sub(die);
        Step { from, to, hits: (to > 0) & (self.result.on_roll.on(BAR - to) == 1) }
    }

    /// This play followed by one more step, which must be legal.
    #[inline(always)]
    pub(crate) fn then(&self, from: u8, die: u8) -> Self {
        let mut next = *self;
        next.push(self.step(from, die));
        next
    }

    /// Adds a step, which must be legal.
    #[inline(always)]
    pub(crate) fn push(&mut self, step: Step) {
        self.make(step);
        self.play.steps[usize::from(self.play.length & 3)] = step;
        self.play.length += 1;
    }

    #[inline(always)]
    fn make(&mut self, step: Step) {
        self.result.waiting.shift(step.from, step.to);
        if step.hits {
            self.result.on_roll.shift(BAR - step.to, BAR);
        }
    }
}
