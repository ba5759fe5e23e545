use proptest::prelude::*;
use sheshbesh_engine::backgammon::{Cube, CubeAction, CubeVerdict, Equity, Owner, Stakes, Win};

use crate::{analyst, at, seeded, wild_session};

const START: &str = "-b----E-C---eE---c-e----B-";
/// Both sides have four checkers on their ace points: two rolls each, or one double.
const TWO_ROLLS: &str = "-D----------------------d-";

fn verdict(board: &str, rest: &str, ply: u8) -> CubeVerdict {
    let situation = at(&format!("XGID={board}:{rest}:10"));
    analyst(ply).cube(situation.position(), situation.stakes())
}

fn assert_close(found: Equity, expected: f64) {
    assert!((found.to_num::<f64>() - expected).abs() < 0.001, "{found} is not {expected}");
}

#[test]
fn a_last_roll_is_doubled_by_any_favourite() {
    // Checkers on the 5 and 2 points come off with 19 throws of 36.
    let verdict = verdict("--A--A------------------a-", "0:0:1:00:0:0:0:0", 2);
    assert_close(verdict.no_double, 2.0 / 36.0);
    assert_close(verdict.double_take, 4.0 / 36.0);
    assert_eq!(verdict.action(), CubeAction::DoubleTake);
}

#[test]
fn a_two_roll_position_is_a_pass() {
    let verdict = verdict(TWO_ROLLS, "0:0:1:00:0:0:0:0", 3);
    assert_close(verdict.chances.win, 31.0 / 36.0);
    assert_close(verdict.double_take, 2.0 * 26.0 / 36.0);
    assert_eq!(verdict.action(), CubeAction::DoublePass);
}

#[test]
fn a_position_can_be_too_good_to_double_except_under_the_jacoby_rule() {
    let board = "-A-Bb-DBB---bBa---bcbbaA-A";
    assert_eq!(verdict(board, "0:0:-1:00:4:0:0:0", 2).action(), CubeAction::TooGoodPass);
    assert_eq!(verdict(board, "0:0:-1:00:4:0:1:0", 2).action(), CubeAction::DoublePass);
}

#[test]
fn a_sure_win_is_never_too_good_unless_a_gammon_would_count() {
    let no_gammon = "-CC-----------------ccc---";
    let sure_gammon = "-CC---------o-------------";
    for ply in 0..=3 {
        for (board, rest) in [
            (no_gammon, "0:0:1:00:0:0:0:0"),
            (no_gammon, "1:1:1:00:0:0:1:0"),
            (no_gammon, "0:0:1:00:2:1:0:7"),
            (sure_gammon, "0:0:1:00:0:0:1:0"),
        ] {
            assert_eq!(
                verdict(board, rest, ply).action(),
                CubeAction::DoublePass,
                "{rest} at {ply}"
            );
        }
        assert_eq!(verdict(sure_gammon, "1:1:1:00:0:0:1:0", ply).action(), CubeAction::TooGoodPass);
    }
}

#[test]
fn an_underdogs_double_is_beavered_only_where_that_is_allowed() {
    assert_eq!(verdict(START, "0:0:1:00:0:0:2:0", 1).action(), CubeAction::NoDoubleBeaver);
    assert_eq!(verdict(START, "0:0:1:00:0:0:0:0", 1).action(), CubeAction::NoDoubleTake);
}

#[test]
fn a_cube_is_dead_for_whoever_needs_no_more_than_it_shows() {
    let may_double = |rest: &str| at(&format!("XGID={START}:{rest}:10")).may_double();
    assert!(!may_double("1:1:1:00:3:0:0:5"));
    assert!(may_double("1:1:1:00:2:0:0:5"));
    assert!(!may_double("0:0:1:00:4:0:0:5"));
    // With both cubes dead, only winning counts.
    let last_game = verdict(START, "1:1:1:00:3:3:0:5", 1);
    assert_close(last_game.no_double, 2.0 * last_game.chances.win.to_num::<f64>() - 1.0);
}

#[test]
fn after_the_crawford_game_the_trailer_doubles_at_once_and_the_leader_has_a_free_drop() {
    // The trailer is on roll, having made the 5 point against 24/23 13/11, or the other way round.
    let ahead = "-aa--BD-B---dEa--c-e----B-";
    let behind = "-b----E-C--AeD---b-db--AA-";
    for ply in 0..=2 {
        assert_eq!(verdict(ahead, "0:0:1:00:1:4:0:5", ply).action(), CubeAction::DoublePass);
        assert_eq!(verdict(behind, "0:0:1:00:1:4:0:5", ply).action(), CubeAction::DoubleTake);
        // When the trailer needs an odd number, the drop is not free.
        assert_eq!(verdict(ahead, "0:0:1:00:2:4:0:5", ply).action(), CubeAction::DoubleTake);
    }
}

#[test]
fn the_match_equities_are_the_published_ones() {
    let after_winning = |own, other| {
        Stakes::match_play(own, other, false).unwrap().match_chance(Equity::ONE).unwrap()
    };
    assert_close(after_winning(2, 2), 0.6774);
    assert_close(after_winning(3, 4), 0.6687);
    assert_close(after_winning(5, 5), 0.5773);
    assert_close(after_winning(3, 1), 0.4880);
    assert_close(after_winning(1, 7), 1.0);
    // At 2 away with the cube at 2, a gammon is worth no more than a win.
    let stakes =
        Stakes::match_play(2, 4, false).unwrap().with_cube(Cube::new(2, Owner::Waiting).unwrap());
    assert_eq!(stakes.equity_of(Win::Gammon), 1);
}

#[test]
fn the_score_changes_the_checker_play() {
    let opening_43 = |rest: &str| {
        let situation = at(&format!("XGID={START}:0:0:1:43:{rest}:10"));
        analyst(2)
            .choose(situation.position(), "43".parse().unwrap(), situation.stakes())
            .candidate
            .play()
            .to_string()
    };
    // Builders when a gammon wins the match, and a split when one loses it.
    assert_eq!(opening_43("3:4:1:5"), "13/10 13/9");
    assert!(opening_43("4:3:1:5").starts_with("24/2"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn owning_the_cube_never_hurts_at_any_score(
        seed: u64,
        steps in 2..160u64,
        away in prop::option::of((1..=25u32, 1..=25u32)),
        doublings in 0..=12u32,
    ) {
        let position = *wild_session(seed, steps).situation().position();
        let stakes = away.map_or(Stakes::MONEY, |(own, other)| Stakes::match_play(own, other, false).unwrap());
        let [owned, given] = [Owner::OnRoll, Owner::Waiting].map(|owner| {
            analyst(1).cube(&position, stakes.with_cube(Cube::new(1 << doublings, owner).unwrap()))
        });
        prop_assert!(owned.no_double >= given.no_double.saturating_sub(Equity::lit("0.001")), "{owned:?} {given:?}");
        prop_assert!(stakes.match_chance(Equity::ONE).is_none_or(|chance| chance > 0 && chance <= 1));
    }
}
