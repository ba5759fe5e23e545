use sheshbesh_engine::backgammon::{OFF, Position};
use sheshbesh_play::backgammon::game::{Action, Draft};

use crate::at;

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
