//! The moves that one click stands for.

use sheshbesh_engine::backgammon::{BAR, OFF};
use sheshbesh_play::backgammon::game::Draft;

/// The dice that are left, in the order in which clicks play them.
pub fn in_order(draft: &Draft, is_swapped: bool) -> Vec<u8> {
    let mut dice = draft.dice_left();
    if is_swapped {
        dice.reverse();
    }
    dice
}

/// The draft after a checker has gone there with one die.
fn after_step(draft: &Draft, from: u8, to: u8) -> Option<Draft> {
    let mut after = draft.clone();
    (after.make(from, to)?.len() == 1).then_some(after)
}

/// Where a checker goes with the first die that it can play.
pub fn step_from(draft: &Draft, from: u8, is_swapped: bool) -> Option<u8> {
    let mut ends = in_order(draft, is_swapped).into_iter().map(|die| from.saturating_sub(die));
    ends.find(|&to| after_step(draft, from, to).is_some())
}

/// The places from which checkers come when an open point or the tray is clicked: two that make the
/// point, or else the only one that can get there. The tray takes as many as can be borne off.
pub fn sources_for(draft: &Draft, to: u8) -> Vec<u8> {
    if to == OFF {
        return bearing_off(draft);
    }
    if let [high, low, ..] = draft.dice_left()[..] {
        let orders = [[to + high, to + low], [to + low, to + high]];
        let is_legal = |&[first, second]: &[u8; 2]| {
            first.max(second) <= BAR
                && after_step(draft, first, to)
                    .and_then(|after| after_step(&after, second, to))
                    .is_some()
        };
        if let Some(sources) = orders.into_iter().find(is_legal) {
            return sources.into();
        }
    }
    let sources: Vec<u8> =
        draft.sources().into_iter().filter(|&from| draft.targets(from).contains(&to)).collect();
    if sources.len() == 1 { sources } else { Vec::new() }
}

fn bearing_off(draft: &Draft) -> Vec<u8> {
    let first =
        draft.sources().into_iter().find_map(|from| Some((from, after_step(draft, from, OFF)?)));
    first.map_or(Vec::new(), |(from, after)| [vec![from], bearing_off(&after)].concat())
}

#[cfg(test)]
mod tests {
    use sheshbesh_play::backgammon::formats::read_position;

    use super::*;

    const START: &str = "-b----E-C---eE---c-e----B-";

    fn draft(board: &str, dice: &str) -> Draft {
        Draft::new(&read_position(&format!("XGID={board}:0:0:1:{dice}:0:0:0:0:10")).unwrap())
            .unwrap()
    }

    #[test]
    fn a_checker_takes_the_higher_die_unless_they_are_swapped_or_it_is_blocked() {
        let draft = draft(START, "52");
        assert_eq!(
            [false, true].map(|is_swapped| step_from(&draft, 13, is_swapped)),
            [Some(8), Some(11)]
        );
        assert_eq!([24, 20].map(|from| step_from(&draft, from, false)), [Some(22), None]);
    }

    #[test]
    fn a_point_is_made_or_reached_only_where_that_is_clear() {
        assert_eq!(sources_for(&draft(START, "31"), 5), [8, 6]);
        assert_eq!(sources_for(&draft(START, "44"), 20), [24, 24]);
        assert_eq!(sources_for(&draft(START, "31"), 20), [24]);
        // From the 8 with both dice, or from the 6 with one.
        assert!(sources_for(&draft(START, "32"), 3).is_empty());
    }

    #[test]
    fn the_tray_takes_all_that_the_dice_bear_off() {
        let home = "-BA-BA------------------a-";
        assert_eq!(sources_for(&draft(home, "66"), OFF), [5, 4, 4, 2]);
        assert_eq!(sources_for(&draft(home, "43"), OFF), [4]);
        assert!(sources_for(&draft(START, "66"), OFF).is_empty());
    }
}
