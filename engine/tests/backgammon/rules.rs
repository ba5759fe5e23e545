use std::collections::BTreeSet;

use proptest::prelude::*;
use sheshbesh_engine::backgammon::{Chances, Dice, Ending, Position, PositionError, Win};

use crate::{candidates, position, positions, rolls, seeded};

fn plays(position: &Position, dice: &str) -> Vec<String> {
    let found = candidates(position, dice.parse().unwrap());
    let mut plays: Vec<_> = found.iter().map(|candidate| candidate.play().to_string()).collect();
    plays.sort();
    plays
}

fn id(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn both_dice_are_used_when_they_can_be() {
    assert_eq!(plays(&id("8N4ZAAbg/xMAIA"), "62"), ["24/22 8/2"]);
}

#[test]
fn the_higher_die_is_played_when_only_one_can_be() {
    assert_eq!(plays(&position(&[24], &[12, 12]), "65"), ["24/18"]);
}

#[test]
fn the_lower_die_is_played_when_the_higher_cannot_be() {
    assert_eq!(plays(&position(&[24], &[7, 7, 12, 12]), "65"), ["24/19"]);
}

#[test]
fn a_closed_board_leaves_one_candidate_without_steps() {
    let shut_out = position(&[25, 13], &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]);
    let [only] = candidates(&shut_out, "43".parse().unwrap())[..] else { panic!() };
    assert!(only.play().steps().is_empty());
    assert_eq!(*only.result(), shut_out.turned());
}

#[test]
fn a_double_stops_when_the_last_checker_is_off() {
    let [only] = candidates(&id("vxUAxoADAAAAAA"), "11".parse().unwrap())[..] else { panic!() };
    assert_eq!(only.play().to_string(), "1/off(3)");
    assert!(matches!(only.result().ending(), Some(Ending::Lost(_))));
}

#[test]
fn bearing_off_may_take_either_order_of_the_dice() {
    assert_eq!(plays(&id("4AMAgAgAAAAAAA"), "42"), ["5/1 2/off", "5/off"]);
}

#[test]
fn a_gammon_pays_two_whatever_the_last_roll() {
    for dice in Dice::ALL {
        let [last] = candidates(&id("4P8PAAABAAAAAA"), dice)[..] else { panic!() };
        assert_eq!(Chances::from(last.result().ending().unwrap()).turned().equity(), 2);
    }
}

#[test]
fn a_backgammon_needs_a_checker_on_the_bar_or_in_the_winners_home() {
    let loser_with = |last: u8| position(&[[6; 14].as_slice(), &[last]].concat(), &[]).ending();
    assert_eq!(loser_with(18), Some(Ending::Lost(Win::Gammon)));
    assert_eq!(loser_with(19), Some(Ending::Lost(Win::Backgammon)));
    assert_eq!(loser_with(25), Some(Ending::Lost(Win::Backgammon)));
    assert_eq!(position(&[24; 14], &[]).ending(), Some(Ending::Lost(Win::Single)));
}

#[test]
fn the_opening_rolls_have_447_plays_in_all() {
    assert_eq!(
        Dice::ALL.iter().map(|&dice| candidates(&Position::START, dice).len()).sum::<usize>(),
        447
    );
}

#[test]
fn impossible_positions_are_refused_with_their_cause() {
    let stacks = |stacks: &[(usize, u8)]| {
        let mut counts = [0; 26];
        stacks.iter().for_each(|&(place, count)| counts[place] = count);
        counts
    };
    let closed = stacks(&[(1, 2), (2, 2), (3, 2), (4, 2), (5, 2), (6, 2), (25, 1)]);
    for (on_roll, waiting, cause) in [
        (stacks(&[(6, 200), (7, 200)]), stacks(&[(6, 1)]), PositionError::TooManyOnRoll(400)),
        (stacks(&[(6, 1)]), stacks(&[(6, 16)]), PositionError::TooManyWaiting(16)),
        (stacks(&[(6, 1)]), stacks(&[(19, 1)]), PositionError::SharedPoint(6)),
        (stacks(&[]), stacks(&[]), PositionError::Empty),
        (closed, closed, PositionError::Deadlock),
    ] {
        assert_eq!(Position::new(on_roll, waiting), Err(cause));
    }
}

type Board = ([u8; 26], [u8; 26]);

/// One die by the rulebook, with no cleverness.
fn one_die((own, other): Board, die: usize) -> impl Iterator<Item = Board> {
    (1..=25).filter_map(move |from: usize| {
        let mut own = own;
        let mut other = other;
        let none_above = |point: usize| own[point + 1..].iter().all(|&count| count == 0);
        let to = from.saturating_sub(die);
        let allowed = if to == 0 {
            none_above(6) && (from == die || none_above(from))
        } else {
            other[25 - to] < 2
        };
        if own[from] == 0 || own[25] > 0 && from != 25 || !allowed {
            return None;
        }
        own[from] -= 1;
        own[to] += 1;
        if to > 0 {
            other[25] += std::mem::take(&mut other[25 - to]);
        }
        Some((own, other))
    })
}

/// Every order of every step, keeping the results that use the most pips of the dice.
fn by_the_rulebook(position: &Position, dice: Dice) -> BTreeSet<Board> {
    let high = usize::from(dice.high());
    let low = usize::from(dice.low());
    let orders =
        if dice.is_double() { vec![vec![high; 4]] } else { vec![vec![high, low], vec![low, high]] };
    let start = (position.on_roll().counts(), position.waiting().counts());
    let mut reached = vec![(0, start)];
    for order in orders {
        let mut boards = BTreeSet::from([start]);
        let mut used = 0;
        for die in order {
            boards = boards.into_iter().flat_map(|board| one_die(board, die)).collect();
            used += die;
            reached.extend(boards.iter().map(|&board| (used, board)));
        }
    }
    let most = reached.iter().map(|(used, _)| *used).max();
    reached.into_iter().filter(|(used, _)| Some(*used) == most).map(|(_, board)| board).collect()
}

proptest! {
    #![proptest_config(seeded(30_000))]

    #[test]
    fn every_legal_result_comes_exactly_once(position in positions(), dice in rolls()) {
        let mut found = Vec::new();
        for candidate in candidates(&position, dice) {
            let mover = candidate.result().waiting().counts();
            let other = candidate.result().on_roll().counts();
            // Built afresh, it has the same masks and pips as after the steps.
            prop_assert_eq!(Position::new(other, mover), Ok(*candidate.result()));
            found.push((mover, other));
        }
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(by_the_rulebook(&position, dice)));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_dummy_makes_a_legal_play(position in positions(), dice in rolls()) {
        let result = position.after_dummy(dice);
        prop_assert!(candidates(&position, dice).iter().any(|play| *play.result() == result));
    }
}

#[test]
fn no_checker_moves_once_the_game_is_over() {
    let last = std::array::from_fn(|place| u8::from(place == 1));
    assert!(Position::new(last, [0; 26]).unwrap().step(1, 1).is_none());
}
