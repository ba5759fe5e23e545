use proptest::prelude::*;
use sheshbesh_engine::backgammon::inputs::{
    BOARD_INPUTS, BoardChange, Encoding, board_rows, tactical_rows,
};

use crate::{candidates, positions, rolls, seeded};

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_rows_that_a_play_changes_lead_to_those_of_its_result(position in positions(), dice in rolls()) {
        for candidate in candidates(&position, dice) {
            let mut rows = board_rows(&position.turned());
            for &[out, into] in BoardChange::new(&position, candidate.play()).moved() {
                *rows.iter_mut().find(|row| **row == out).unwrap() = into;
            }
            let mut afresh = board_rows(candidate.result());
            rows.sort();
            afresh.sort();
            prop_assert_eq!(rows, afresh);
        }
    }

    #[test]
    fn each_measure_stays_among_its_own_rows(position in positions()) {
        let rows = tactical_rows(&position).map(usize::from);
        prop_assert!(board_rows(&position).iter().all(|&row| usize::from(row) < BOARD_INPUTS));
        prop_assert!(rows.is_sorted_by(|a, b| a < b));
        prop_assert!(rows.iter().all(|row| (BOARD_INPUTS..Encoding::Tactical.inputs()).contains(row)));
    }
}

#[test]
fn the_classic_inputs_are_one_of_four_for_each_stack() {
    use sheshbesh_engine::backgammon::classic::{Inputs, board};
    let (black, white) = ([1, 1, 25], [1, 6, 6, 6, 6, 6, 25, 25, 25]);
    let inputs = Inputs::of(&board(&crate::position(&black, &white)));
    assert_eq!(inputs.on(), [0, 5 * 8 + 3, 23 * 8 + 4 + 1, 192 + 2, 196]);
}
