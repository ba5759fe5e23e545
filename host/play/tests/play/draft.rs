use std::collections::BTreeSet;

use proptest::prelude::*;
use sheshbesh_engine::backgammon::{OFF, Position};
use sheshbesh_play::backgammon::game::{Action, Draft, Phase};

use crate::{at, seeded, wild_session};

fn draft(id: &str, dice: &str) -> Draft {
    Draft::new(&at(id).after(Action::Roll(dice.parse().unwrap())).unwrap()).unwrap()
}

#[test]
fn a_checker_can_go_by_either_die_or_both_and_be_taken_back() {
    let mut draft = draft("start", "65");
    assert_eq!(
        (draft.targets(24), draft.targets(13), draft.targets(6)),
        (vec![18, 13], vec![8, 7, 2], vec![])
    );
    assert!(
        draft.make(24, 19).is_none() && draft.make(24, 13).is_some() && draft.finished().is_some()
    );
    assert!(draft.undo() && !draft.undo() && *draft.position() == Position::START);
}

#[test]
fn a_step_that_would_leave_a_die_unplayable_is_not_offered() {
    let draft = draft("8N4ZAAbg/xMAIA", "62");
    assert_eq!((draft.sources(), draft.targets(8)), (vec![24, 8], vec![2]));
}

#[test]
fn the_last_checker_comes_off_without_stalling() {
    let mut draft = draft("XGID=-----A------------------b-:0:0:1:00:0:0:0:0:10", "61");
    assert!(draft.make(5, OFF).is_some() && draft.finished().is_some());
}

/// Every result that single steps can reach. There must be no dead end.
fn explore(draft: &Draft, results: &mut BTreeSet<Position>) {
    if let Some(Action::Play(candidate)) = draft.finished() {
        results.insert(*candidate.result());
        return;
    }
    assert!(!draft.sources().is_empty());
    for (from, to) in draft
        .sources()
        .into_iter()
        .flat_map(|from| draft.targets(from).into_iter().map(move |to| (from, to)))
    {
        let mut next = draft.clone();
        if next.make(from, to).unwrap().len() == 1 {
            explore(&next, results);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn step_by_step_exactly_the_legal_plays_can_be_made(seed: u64, steps in 1..300u64) {
        let now = *wild_session(seed, steps).situation();
        if let Phase::ToMove(dice) = now.phase() {
            let (mut legal, mut reached) = (BTreeSet::new(), BTreeSet::new());
            now.position().for_each_play(dice, |candidate| _ = legal.insert(*candidate.result()));
            explore(&Draft::new(&now).unwrap(), &mut reached);
            prop_assert_eq!(reached, legal);
        }
    }
}
