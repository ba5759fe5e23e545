//! The legal plays of a roll, each exactly once, without remembering any.
//!
//! If some steps can be made in any order, they can be made from the highest point downwards:
//! entering comes first, and bearing off only gets easier. Generating that order alone leaves no
//! repeats for a double, and two kinds for other rolls, which `is_repeat` recognises.

use super::side::{BAR, HOME, OFF, POINTS, Side, mirror};
use super::{Candidate, Dice, Position, Step};

impl Position {
    /// Calls `visit` once for each position that the roll can legally lead to.
    ///
    /// A roll that cannot be played, like any roll after the game's end, has one candidate, with
    /// no steps.
    #[inline(always)]
    pub fn for_each_play(&self, dice: Dice, mut visit: impl FnMut(&Candidate)) {
        // One copy of the generator serves every caller, which keeps firmware small.
        generate(self, dice, &mut visit);
    }

    /// One die played from one place, if that alone is allowed, and the position then, with the
    /// same player on roll. Whether the rest of the roll can follow is not considered.
    pub fn step(&self, from: u8, die: u8) -> Option<(Step, Self)> {
        let possible = from <= BAR && (1..=6).contains(&die) && self.ending().is_none();
        let allowed =
            possible && Open::against(&self.waiting).sources(&self.on_roll, die).has(from);
        let moved = allowed.then(|| Candidate::standing(self).then(from, die))?;
        Some((moved.play().steps()[0], moved.result().turned()))
    }
}

type Visit<'a> = dyn FnMut(&Candidate) + 'a;

fn generate(position: &Position, dice: Dice, visit: &mut Visit) {
    let start = Candidate::standing(position);
    let open = Open::against(&position.waiting);
    if position.ending().is_some() {
        visit(&start);
    } else if dice.is_double() {
        let steps = playable_steps(&start, dice.high(), open);
        play_double(&start, dice.high(), open, BAR, steps, visit);
    } else if !play_both(&start, dice, open, visit) {
        play_one(&start, dice, open, visit);
    }
}

/// The points on which the mover may land. Hitting does not change them.
#[derive(Clone, Copy)]
pub(super) struct Open(u32);

impl Open {
    #[inline(always)]
    pub(super) fn against(opponent: &Side) -> Self {
        Self(POINTS & !mirror(opponent.made()))
    }

    /// The places from which `mover` can play `die`.
    #[inline(always)]
    pub(super) fn sources(self, mover: &Side, die: u8) -> Places {
        let occupied = mover.occupied();
        let mut sources = occupied & self.0 << die;
        if occupied >> BAR != 0 {
            sources &= 1 << BAR;
        } else if occupied & !HOME == 0 {
            sources |= occupied & 1 << die.min(mover.rearmost());
        }
        Places(sources)
    }

    #[inline(always)]
    fn after(self, so_far: &Candidate, die: u8) -> Places {
        self.sources(&so_far.result().waiting, die)
    }
}

/// A set of places, taken from the highest down.
#[derive(Clone, Copy)]
pub(super) struct Places(pub(super) u32);

impl Places {
    #[inline(always)]
    fn up_to(self, place: u8) -> Self {
        Self(self.0 & ((2 << place) - 1))
    }

    #[inline(always)]
    fn has(self, place: u8) -> bool {
        self.0 >> place & 1 == 1
    }
}

impl Iterator for Places {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let place = self.0.checked_ilog2()?;
        self.0 ^= 1 << place;
        Some(place as u8)
    }
}

/// No step of a double prevents another, so any way of playing it gets equally far.
fn playable_steps(start: &Candidate, die: u8, open: Open) -> u8 {
    let mut so_far = *start;
    for steps in 0..4 {
        match open.after(&so_far, die).next() {
            Some(from) => so_far = so_far.then(from, die),
            None => return steps,
        }
    }
    4
}

fn play_double(so_far: &Candidate, die: u8, open: Open, top: u8, steps: u8, visit: &mut Visit) {
    if steps == 0 {
        return visit(so_far);
    }
    for from in open.after(so_far, die).up_to(top) {
        let next = so_far.then(from, die);
        if steps == 1 {
            visit(&next);
        } else {
            play_double(&next, die, open, from, steps - 1, visit);
        }
    }
}

/// Visits the plays that use both dice, and says whether there were any.
fn play_both(start: &Candidate, dice: Dice, open: Open, visit: &mut Visit) -> bool {
    let (high, low) = (dice.high(), dice.low());
    let mut found = false;
    for first in open.after(start, high) {
        let half = start.then(first, high);
        for second in open.after(&half, low).up_to(first) {
            found = true;
            visit(&half.then(second, low));
        }
    }
    for first in open.after(start, low) {
        let half = start.then(first, low);
        for second in open.after(&half, high).up_to(first - 1) {
            if !is_repeat(start, dice, open, first, second) {
                found = true;
                visit(&half.then(second, high));
            }
        }
    }
    found
}

/// Whether the low die from `first` and the high die from `second` leave a position that was
/// already reached with the high die first.
#[inline(always)]
fn is_repeat(start: &Candidate, dice: Dice, open: Open, first: u8, second: u8) -> bool {
    let (high, low) = (dice.high(), dice.low());
    let two_borne_off = first <= low;
    let one_checker_by_the_other_route = || {
        let blot_on = |point| start.result().on_roll.on(BAR - point) == 1;
        let other = first.saturating_sub(high);
        other != OFF
            && !blot_on(second)
            && !blot_on(other)
            && open.after(start, high).has(first)
            && open.after(&start.then(first, high), low).has(other)
    };
    two_borne_off || second + low == first && one_checker_by_the_other_route()
}

/// When only one die can be played, it must be the higher if that is possible.
fn play_one(start: &Candidate, dice: Dice, open: Open, visit: &mut Visit) {
    let playable = |&die: &u8| open.after(start, die).0 != 0;
    match [dice.high(), dice.low()].into_iter().find(playable) {
        Some(die) => open.after(start, die).for_each(|from| visit(&start.then(from, die))),
        None => visit(start),
    }
}
