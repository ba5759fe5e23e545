//! Counting the rolls that hit a blot.
//!
//! Every roll is worked out on bit masks by the same branch-free steps, so that the compiler can
//! do them all at once in vector registers.

use crate::backgammon::Position;
use crate::backgammon::side::{BAR, POINTS, Side, mirror_both};

/// The fifteen rolls of two different dice, and a sixteenth that reaches nothing.
const HIGH: [u32; 16] = [2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 31];
const LOW: [u32; 16] = [1, 1, 2, 1, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 5, 31];
const DOUBLES: [u32; 8] = [1, 2, 3, 4, 5, 6, 31, 31];

/// The opponent's checkers, on the points as a side itself numbers them.
#[derive(Clone, Copy)]
pub(super) struct Obstacles {
    pub(super) made: u32,
    blots: u32,
}

impl Obstacles {
    /// Those of the player on roll, and those of the other.
    #[inline(always)]
    pub(super) fn of(position: &Position) -> [Self; 2] {
        let on_roll = position.on_roll();
        let waiting = position.waiting();
        let [made, own_made] = mirror_both(waiting.made(), on_roll.made());
        let [blots, own_blots] = mirror_both(waiting.blots(), on_roll.blots());
        [Self { made, blots }, Self { made: own_made, blots: own_blots }]
    }
}

/// What one side threatens to hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shots {
    /// Throws out of 36 that hit at least one blot.
    pub(super) throws: u32,
    /// The pips lost by the costliest blot that each throw hits, summed over the 36 throws.
    pub(super) pips: u32,
}

/// Without `PIPS` only the throws are counted, which is quicker.
#[inline(always)]
pub(super) fn shots<const PIPS: bool>(shooter: &Side, target: Obstacles) -> Shots {
    let blots = target.blots;
    if blots & ((1 << shooter.rearmost()) - 1) == 0 {
        return Shots::default();
    }
    let open = POINTS & !target.made;
    let (checkers, on_bar) = (shooter.occupied(), shooter.on(BAR));
    let first_movers = if on_bar > 0 { 1 << BAR } else { checkers };
    let all_if = |condition: bool| u32::from(condition).wrapping_neg();
    // Pips in the high half and throws in the low half, so that one sum adds up both.
    let score = |reached: u32| {
        let hit = reached & blots;
        let pips = if PIPS { 31 - (hit | 1).leading_zeros() } else { 0 };
        pips << 16 | hit.min(1)
    };

    let mut mixed = 0;
    for roll in 0..HIGH.len() {
        let reach = |first: u32, second: u32| {
            let landed = first_movers >> first & open;
            landed | ((landed | checkers) & all_if(landed != 0) & all_if(on_bar < 2)) >> second
        };
        mixed += score(reach(HIGH[roll], LOW[roll]) | reach(LOW[roll], HIGH[roll]));
    }
    let mut doubles = 0;
    for die in DOUBLES {
        let mut reached = first_movers >> die & open;
        let movers = checkers & all_if(reached != 0);
        for steps_made in 1..4 {
            reached |= (reached | movers) >> die & open & all_if(on_bar <= steps_made);
        }
        doubles += score(reached);
    }
    let total = 2 * mixed + doubles;
    Shots { throws: total & 0xffff, pips: total >> 16 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shots_at(blot: u8, shooters: &[u8], blocks: &[u8]) -> Shots {
        let (mut on_roll, mut waiting) = ([0; 26], [0; 26]);
        shooters.iter().for_each(|&point| on_roll[usize::from(point)] += 1);
        blocks.iter().for_each(|&point| waiting[usize::from(BAR - point)] = 2);
        waiting[usize::from(BAR - blot)] = 1;
        let position = Position::new(on_roll, waiting).unwrap();
        shots::<true>(position.on_roll(), Obstacles::of(&position)[0])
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
