//! The legal plays of a roll, each exactly once, without remembering any.
//!
//! If some steps can be made in any order, they can be made from the highest point downwards:
//! entering comes first, and bearing off only gets easier. Generating that order alone leaves no
//! repeats for a double, and two kinds for other rolls, which `play_both` leaves out.

use super::side::{BAR, HOME, OFF, POINTS, Side, mirror};
use super::{Candidate, Dice, Play, Position, Step};

impl Position {
    /// Calls `visit` once for each position that the roll can legally lead to.
    ///
    /// A roll that cannot be played, like any roll after the game's end, has one candidate, with
    /// no steps.
    #[inline(always)]
    pub fn for_each_play(&self, dice: Dice, mut visit: impl FnMut(&Candidate)) {
        // One copy of the generator serves every caller, which keeps firmware small.
        candidates(self, dice, &mut visit);
    }

    /// The same plays in the same order, up to `N` at a time.
    #[inline(always)]
    pub(super) fn for_each_batch<const N: usize>(
        &self,
        dice: Dice,
        mut visit: impl FnMut(&[Candidate]),
    ) {
        let mut batch = [Candidate::standing(self); N];
        let mut length = 0;
        let mut finish = |so_far: &Candidate, sources: Places, die| {
            for from in sources {
                if length == N {
                    visit(&batch);
                    length = 0;
                }
                batch[length] = *so_far;
                batch[length].push(so_far.step(from, die));
                length += 1;
            }
        };
        generate(self, dice, &mut finish);
        // If the roll cannot be played, the first candidate is still standing.
        visit(&batch[..length.max(1)]);
    }

    /// The same plays in the same order, without the cost of the positions that they lead to.
    #[inline(always)]
    pub(super) fn for_each_bare_play(&self, dice: Dice, mut visit: impl FnMut(Play)) {
        let mut finish = |so_far: &Candidate, sources: Places, die| {
            sources.for_each(|from| visit(so_far.play().then(so_far.step(from, die))));
        };
        if !generate(self, dice, &mut finish) {
            visit(Play::default());
        }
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

/// Takes a play that lacks its last step, the places from which that can be made, and its die.
type Finish<'a> = dyn FnMut(&Candidate, Places, u8) + 'a;

fn candidates(position: &Position, dice: Dice, visit: &mut dyn FnMut(&Candidate)) {
    let mut finish = |so_far: &Candidate, sources: Places, die| {
        sources.for_each(|from| visit(&so_far.then(from, die)));
    };
    if !generate(position, dice, &mut finish) {
        visit(&Candidate::standing(position));
    }
}

/// Says whether the roll can be played at all.
fn generate(position: &Position, dice: Dice, finish: &mut Finish) -> bool {
    let start = Candidate::standing(position);
    let open = Open::against(&position.waiting);
    if position.ending().is_some() {
        false
    } else if dice.is_double() {
        (1..=4).rev().any(|steps| play_double(&start, dice.high(), open, BAR, steps, finish))
    } else {
        play_both(&start, dice, open, finish) || play_one(&start, dice, open, finish)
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

/// Hands on the last steps of a play, and says whether there were any.
#[inline(always)]
fn last_step(so_far: &Candidate, sources: Places, die: u8, finish: &mut Finish) -> bool {
    if sources.0 != 0 {
        finish(so_far, sources, die);
    }
    sources.0 != 0
}

/// Visits the ways to make exactly so many more `steps` from no higher than `top`, and says whether
/// there were any.
fn play_double(
    so_far: &Candidate,
    die: u8,
    open: Open,
    top: u8,
    steps: u8,
    finish: &mut Finish,
) -> bool {
    let sources = open.after(so_far, die).up_to(top);
    if steps == 1 {
        return last_step(so_far, sources, die, finish);
    }
    let mut found = false;
    for from in sources {
        found |= play_double(&so_far.then(from, die), die, open, from, steps - 1, finish);
    }
    found
}

/// Visits the plays that use both dice, and says whether there were any.
fn play_both(start: &Candidate, dice: Dice, open: Open, finish: &mut Finish) -> bool {
    let high = dice.high();
    let low = dice.low();
    let mut found = false;
    for first in open.after(start, high) {
        let half = start.then(first, high);
        found |= last_step(&half, open.after(&half, low).up_to(first), low, finish);
    }
    // A checker that the low die bears off leaves only lower ones, which either die bears off.
    for first in open.after(start, low).filter(|&first| first > low) {
        let half = start.then(first, low);
        let mut seconds = open.after(&half, high).up_to(first - 1);
        if seconds.has(first - low) && has_other_route(start, dice, open, first) {
            seconds.0 ^= 1 << (first - low);
        }
        found |= last_step(&half, seconds, high, finish);
    }
    found
}

/// Whether one checker that plays the low die from `first`, and then the high one, leaves a position
/// that was already reached with the high die first.
#[inline(always)]
fn has_other_route(start: &Candidate, dice: Dice, open: Open, first: u8) -> bool {
    let blot_on = |point| start.result().on_roll.on(BAR - point) == 1;
    let other = first.saturating_sub(dice.high());
    other != OFF
        && !blot_on(first - dice.low())
        && !blot_on(other)
        && open.after(start, dice.high()).has(first)
        && open.after(&start.then(first, dice.high()), dice.low()).has(other)
}

/// When only one die can be played, it must be the higher if that is possible.
fn play_one(start: &Candidate, dice: Dice, open: Open, finish: &mut Finish) -> bool {
    [dice.high(), dice.low()]
        .into_iter()
        .any(|die| last_step(start, open.after(start, die), die, finish))
}
