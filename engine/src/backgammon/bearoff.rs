//! A one-sided bear-off table: how many rolls a home board needs, if each is played to make the
//! mean number least.
//!
//! Boards are numbered with the fewest checkers first, so the start of a table is itself a table:
//! 29 KiB for 6 checkers, and 1.2 MiB for 14. With all fifteen, a gammon would still be possible.

use super::{CHECKERS, Candidate, Chances, Evaluation, Evaluator, OFF, Position, Side};
use crate::Probability;

/// Checkers on points 1 to 6.
pub type Home = [u8; 6];

/// A board's chances, out of 65,535, of being off within the fewest rolls in which that many
/// checkers could be, then within one roll more, and so on.
pub type Record = [u16; 16];

/// The place of a board in the table. Playing a die always leads to an earlier place.
pub fn index(home: &Home) -> usize {
    let mut behind = 0;
    let mut index = 0;
    for (points, &count) in (1..).zip(home.iter().rev()) {
        behind += usize::from(count);
        index += (0..points).fold(1, |ways, k| ways * (behind + k) / (k + 1));
    }
    index
}

/// The rolls that a record's first entry stands for.
pub fn fewest_rolls(checkers: u8) -> usize {
    usize::from(checkers).div_ceil(4)
}

/// An evaluator that looks up the positions in a table, and leaves the rest to another.
#[derive(Clone, Debug)]
pub struct WithBearoff<'t, E> {
    table: &'t [Record],
    otherwise: E,
}

impl<'t, E> WithBearoff<'t, E> {
    /// `table` may be of any length, or empty.
    pub fn new(table: &'t [Record], otherwise: E) -> Self {
        Self { table, otherwise }
    }

    fn look_up(&self, position: &Position) -> Option<Chances> {
        let covered = |side: &Side| (1..=6).contains(&side.rearmost()) && side.on(OFF) > 0;
        if !covered(position.on_roll()) || !covered(position.waiting()) {
            return None;
        }
        let record = |side: &Side| {
            let home = core::array::from_fn(|point| side.on(point as u8 + 1));
            Some((self.table.get(index(&home))?, fewest_rolls(CHECKERS - side.on(OFF))))
        };
        let (own, own_first) = record(position.on_roll())?;
        let (other, other_first) = record(position.waiting())?;
        let other_off_before = |rolls: usize| match rolls.checked_sub(other_first + 1) {
            Some(entry) => other.get(entry).copied().unwrap_or(u16::MAX),
            None => 0,
        };
        let mut win = 0u64;
        let mut earlier = 0;
        for (rolls, &within) in (own_first..).zip(own) {
            win += u64::from(within.saturating_sub(earlier))
                * u64::from(u16::MAX - other_off_before(rolls));
            earlier = earlier.max(within);
        }
        let bits = (win << Probability::FRAC_NBITS) / u64::from(u16::MAX).pow(2);
        Some(Chances { win: Probability::from_bits(bits as i32), ..Chances::default() })
    }
}

impl<E: Evaluator> Evaluator for WithBearoff<'_, E> {
    fn prepare(&mut self, position: &Position) {
        self.otherwise.prepare(position);
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.assess(candidate).chances.turned()
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        match self.look_up(candidate.result()) {
            Some(chances) => chances.into(),
            None => self.otherwise.assess(candidate),
        }
    }

    fn assess_all(&mut self, candidates: &[Candidate], out: &mut [Evaluation]) {
        if !candidates.iter().any(|candidate| candidate.result().is_race()) {
            return self.otherwise.assess_all(candidates, out);
        }
        for (candidate, evaluation) in candidates.iter().zip(out) {
            *evaluation = self.assess(candidate);
        }
    }
}
