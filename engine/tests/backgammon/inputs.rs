use proptest::prelude::*;
use sheshbesh_engine::internal::backgammon::inputs::{Encoding, Inputs};

use crate::{candidates, positions, rolls, seeded};

fn encodings() -> impl Strategy<Value = Encoding> {
    prop::sample::select(Vec::from_iter((0..10).filter_map(Encoding::from_code)))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_rows_that_a_play_changes_lead_to_those_of_its_result(position in positions(), dice in rolls(), encoding in encodings()) {
        let mut inputs = Inputs::new(encoding);
        let kept = inputs.prepare(&position);
        for candidate in candidates(&position, dice) {
            let change = inputs.change(&candidate);
            let mut rows = kept.to_vec();
            for &[out, into] in change.swaps() {
                *rows.iter_mut().find(|row| **row == out).unwrap() = into;
            }
            rows.extend(change.added());
            let mut afresh = encoding.rows(candidate.result()).to_vec();
            rows.sort();
            afresh.sort();
            prop_assert_eq!(rows, afresh);
        }
    }

    #[test]
    fn each_measure_stays_among_its_own_rows(position in positions(), encoding in encodings()) {
        let rows: Vec<_> = encoding.rows(&position).into_iter().map(usize::from).collect();
        prop_assert_eq!(rows.len(), encoding.active());
        let (checkers, measures) = rows.split_at(Encoding::Board.active());
        prop_assert!(checkers.iter().all(|&row| row < Encoding::Board.inputs()));
        prop_assert!(measures.iter().all(|row| (Encoding::Board.inputs()..encoding.inputs()).contains(row)));
        prop_assert_eq!(std::collections::HashSet::<_>::from_iter(measures).len(), measures.len());
    }
}

#[test]
fn the_classic_inputs_are_one_of_four_for_each_stack() {
    use sheshbesh_engine::internal::backgammon::classic::{Inputs, board};
    let black = [1, 1, 25];
    let white = [1, 6, 6, 6, 6, 6, 25, 25, 25];
    let inputs = Inputs::of(&board(&crate::position(&black, &white)));
    assert_eq!(inputs.on(), [0, 5 * 8 + 3, 23 * 8 + 4 + 1, 192 + 2, 196]);
}
