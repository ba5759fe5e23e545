//! The dummy: a player so simple that a game takes it a few microseconds.

use super::rules::Open;
use super::side::{BAR, HOME, Side, mirror};
use super::{Dice, Position};

impl Position {
    /// The position after the dummy has played `dice`, with the opponent on roll.
    ///
    /// It plays one die at a time, the higher first if it can. It bears off if it can. Otherwise it looks at
    /// its checkers outside the home board, or at all if none of those can move, and moves the
    /// rearmost that lands on a checker of either side, or else the rearmost. Where that would
    /// leave a die unplayed, it makes the first legal play.
    #[must_use]
    #[inline]
    pub fn after_dummy(&self, dice: Dice) -> Self {
        let mut next = self.turned();
        let open = Open::against(&self.waiting);
        let mut play = |die| play_die(&mut next.waiting, &mut next.on_roll, open, die);
        let whole = match (play(dice.high()), play(dice.low())) {
            (false, true) => play(dice.high()),
            (high, low) => high && low,
        };
        if whole && dice.is_double() {
            _ = play(dice.high()) && play(dice.high());
        }
        // No step of a double prevents another, so it has gone as far as any play goes.
        if (whole || dice.is_double()) && self.ending().is_none() {
            return next;
        }
        let mut first = None;
        self.for_each_play(dice, |candidate| _ = first.get_or_insert(*candidate.result()));
        first.unwrap_or(next)
    }
}

#[inline(always)]
fn play_die(mover: &mut Side, other: &mut Side, open: Open, die: u8) -> bool {
    let narrow = |places: u32, to: u32| if places & to == 0 { places } else { places & to };
    let sources = narrow(open.sources(mover, die).0, (2 << die) - 1);
    let landings = mover.occupied() | mirror(other.blots());
    let Some(from) = narrow(narrow(sources, !HOME), landings << die).checked_ilog2() else {
        return false;
    };
    let to = (from as u8).saturating_sub(die);
    mover.shift(from as u8, to);
    if to > 0 && other.on(BAR - to) == 1 {
        other.shift(BAR - to, BAR);
    }
    true
}
