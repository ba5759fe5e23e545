//! Counting the rolls that hit a blot.
//!
//! Every roll is worked out on bit masks by the same branch-free steps, so that the compiler can
//! do several positions at once in vector registers, or else all the rolls of one.

use super::outline::Outlines;
use crate::backgammon::side::{BAR, POINTS, mirror};

/// The fifteen rolls of two different dice, and a sixteenth that reaches nothing.
const HIGH: [u32; 16] = [2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 31];
const LOW: [u32; 16] = [1, 1, 2, 1, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 5, 31];
const DOUBLES: [u32; 8] = [1, 2, 3, 4, 5, 6, 31, 31];

/// What one side threatens to hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shots {
    /// Throws out of 36 that hit at least one blot.
    pub(super) throws: u32,
    /// The pips lost by the costliest blot that each throw hits, summed over the 36 throws.
    pub(super) pips: u32,
}

/// The shots in each of `N` positions. Without `PIPS` only the throws are counted, which is quicker.
#[inline(always)]
pub(super) fn shots<const PIPS: bool, const N: usize>(
    shooters: &Outlines<N>,
    targets: &Outlines<N>,
) -> Totals<N> {
    let mut blots = [0; N];
    let mut open = [0; N];
    let mut first_movers = [0; N];
    let mut exposed = 0;
    for lane in 0..N {
        let shooter = shooters.get(lane);
        blots[lane] = mirror(targets.get(lane).blots());
        open[lane] = POINTS & !mirror(targets.get(lane).made);
        first_movers[lane] = if shooter.on_bar > 0 { 1 << BAR } else { shooter.occupied };
        exposed |= blots[lane] & shooter.ahead();
    }
    let mut totals = [0; N];
    if exposed == 0 {
        return Totals(totals);
    }
    for roll in 0..HIGH.len() {
        for lane in 0..N {
            let shooter = shooters.get(lane);
            let reach = |first: u32, second: u32| {
                let landed = first_movers[lane] >> first & open[lane];
                let movers =
                    (landed | shooter.occupied) & all_if(landed != 0) & all_if(shooter.on_bar < 2);
                landed | movers >> second
            };
            let reached = reach(HIGH[roll], LOW[roll]) | reach(LOW[roll], HIGH[roll]);
            totals[lane] += 2 * score::<PIPS>(reached & blots[lane]);
        }
    }
    for die in DOUBLES {
        for lane in 0..N {
            let shooter = shooters.get(lane);
            let mut reached = first_movers[lane] >> die & open[lane];
            let movers = shooter.occupied & all_if(reached != 0);
            for steps_made in 1..4 {
                reached |=
                    (reached | movers) >> die & open[lane] & all_if(shooter.on_bar <= steps_made);
            }
            totals[lane] += score::<PIPS>(reached & blots[lane]);
        }
    }
    Totals(totals)
}

#[inline(always)]
fn all_if(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

/// What one throw that hits these blots adds to the [`Totals`].
#[inline(always)]
fn score<const PIPS: bool>(hit: u32) -> u32 {
    let pips = if PIPS { 31 - (hit | 1).leading_zeros() } else { 0 };
    pips << 16 | hit.min(1)
}

/// Pips in the high half and throws in the low half, so that one sum adds up both.
pub(super) struct Totals<const N: usize>([u32; N]);

impl<const N: usize> Totals<N> {
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Shots {
        Shots { throws: self.0[lane] & 0xffff, pips: self.0[lane] >> 16 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backgammon::Position;

    fn shots_at(blot: u8, shooters: &[u8], blocks: &[u8]) -> Shots {
        let mut on_roll = [0; 26];
        let mut waiting = [0; 26];
        shooters.iter().for_each(|&point| on_roll[usize::from(point)] += 1);
        blocks.iter().for_each(|&point| waiting[usize::from(BAR - point)] = 2);
        waiting[usize::from(BAR - blot)] = 1;
        let position = Position::new(on_roll, waiting).unwrap();
        let [shooters, targets] = Outlines::<1>::of([&position]);
        shots::<true, 1>(&shooters, &targets).get(0)
    }

    #[test]
    fn a_lone_shooter_has_the_odds_of_every_primer() {
        let odds = [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0, 0, 1, 1, 0, 1, 0, 1];
        for (distance, throws) in (1..).zip(odds) {
            let pips = throws * u32::from(24 - distance);
            assert_eq!(shots_at(24 - distance, &[24], &[]), Shots { throws, pips });
        }
    }

    #[test]
    fn blocked_routes_do_not_count() {
        // Eight away with the 4 and the 6 blocked: 53, and 62 by way of the 2.
        assert_eq!(shots_at(16, &[24], &[20, 18]).throws, 4);
    }

    #[test]
    fn checkers_on_the_bar_enter_first() {
        // Only 11 and 22 enter both checkers and still reach two away.
        assert_eq!(shots_at(8, &[BAR, BAR, 10], &[]).throws, 2);
        // With the 6 blocked, 62 has to enter with its 2.
        assert_eq!(shots_at(8, &[BAR, 10], &[19]).throws, 10);
    }
}
