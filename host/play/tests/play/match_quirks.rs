//! The habits of the programs and people that write match files. `quirks` has a small file for each.

use proptest::prelude::*;
use regex_lite::Regex;
use sheshbesh_play::backgammon::formats::{Extent, MatchFile, read_record, write_mat, xgid};
use sheshbesh_play::backgammon::game::{Action, Finish, Record, Seat};

use crate::{seeded, wild_session};

fn quirk(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/play/quirks/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn lenient(text: &str) -> MatchFile {
    MatchFile::from_bytes(text.as_bytes()).unwrap()
}

fn results(record: &Record) -> Vec<Option<(Seat, u32)>> {
    let outcomes = record.games().iter().map(|game| game.now().outcome());
    outcomes.map(|outcome| outcome.map(|won| (won.winner, won.points))).collect()
}

/// One game of a match to 5, with these rows after the first.
fn game_with(rows: &str) -> String {
    format!(
        "5 point match\n Game 1\n Ann : 0{0:24}Ben : 0\n  1) 31: 8/5 6/5{0:16}42: 8/4 6/4\n{rows}\n",
        ""
    )
}

#[test]
fn each_quirk_gives_its_score_and_is_written_back() {
    for (name, score) in [
        ("automatic-double.sgf", [0, 2]),
        ("capped.mat", [0, 7]),
        ("cash-jacoby.mat", [1, 0]),
        ("dropped-beaver.mat", [2, 0]),
        ("half-play.mat", [0, 1]),
        ("huge-resign.mat", [5, 2]),
        ("indented.mat", [1, 0]),
        ("missing-game.mat", [2, 2]),
        ("named-winner.mat", [1, 0]),
        ("no-dice.mat", [0, 1]),
        ("raccoon.mat", [0, 8]),
        ("repeated-number.mat", [0, 3]),
        ("resign-gammon.mat", [0, 2]),
        ("resigned-marker.mat", [0, 1]),
        ("set-pos.mat", [1, 0]),
        ("wrong-winner.mat", [3, 2]),
    ] {
        let record = read_record(&quirk(name)).unwrap_or_else(|fault| panic!("{name}: {fault}"));
        assert_eq!(record.now().score(), score, "{name}");
        let again = read_record(&write_mat(&record).unwrap()).unwrap();
        assert_eq!(results(&again), results(&record), "{name}");
    }
}

#[test]
fn beavers_and_raccoons_are_kept_as_they_were_made() {
    let last_actions = |name| {
        let record = read_record(&quirk(name)).unwrap();
        let actions = record.games()[0]
            .history()
            .iter()
            .map(|(before, action)| (before.actor(*action), *action));
        (Vec::from_iter(actions.skip(2).take(3)), record.now().outcome().unwrap().finish)
    };
    let start = [(Seat::Second, Action::Double), (Seat::First, Action::Beaver)];
    let then = |action| [&start[..], &[(Seat::Second, action)]].concat();
    assert_eq!(last_actions("dropped-beaver.mat"), (then(Action::Pass), Finish::Passed));
    assert_eq!(last_actions("raccoon.mat"), (then(Action::Raccoon), Finish::Resigned));
}

#[test]
fn what_is_unusual_is_remarked_on() {
    let doubled = quirk("raccoon.mat").replace("Wins 8", "Wins 64");
    for (text, words) in [
        (quirk("missing-game.mat"), "Game 2, line 10: games are missing before this one."),
        (quirk("cash-jacoby.mat"), "for money with the Jacoby rule"),
        (doubled, "began with the cube at 4"),
        (
            game_with("      Wins 1 point\nSo Ben lost again"),
            "line 6: \"So Ben lost again\" is taken for a remark",
        ),
    ] {
        let read = lenient(&text);
        assert!(
            read.skipped.is_empty() && read.notices().concat().contains(words),
            "{:?}",
            read.notices()
        );
    }
}

#[test]
fn a_result_or_a_move_that_is_not_understood_is_never_passed_over() {
    for (text, words) in [
        (quirk("tabs.mat"), "spacing of the columns"),
        (game_with("The game was won by Ben"), "who has won"),
        (game_with("  2) Resigned Game"), "who has won"),
        (game_with(" Losses 1 point"), "who has won"),
        (game_with("      Wins"), "how many points"),
        (game_with("then 13/7 8/7"), "cannot read \"then 13/7 8/7\""),
        (game_with("      Wins 1 point\n  1) 61: 13/7 8/7"), "after the result"),
        (
            game_with("  2)  Doubles => 2      Drops\n Ben wins 1 point"),
            "given for Ben, but Ann has won",
        ),
        (
            game_with("  2) 61: 13/7 8/7\n  3) 53: 8/3 6/3   65: 24/13"),
            "by Ann, but it is Ben's turn",
        ),
        (game_with("").replace(" Game 1\n", ""), "before the first line like \"Game 1\""),
        (quirk("wrong-winner.mat").replace("Ann : 2", "Ann : 0"), "only Ben could win the match"),
    ] {
        let message = read_record(&text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_next_heading_outweighs_a_column_and_then_no_column_is_believed() {
    let second = " Game 2\n Ann : 0        Ben : 1\n  1) 31: 8/5 6/5     42: 8/4 6/4";
    let text = game_with(&format!("      Wins 1 point\n{second}"));
    assert_eq!(results(&read_record(&text).unwrap()), [Some((Seat::Second, 1)), None]);
    assert!(read_record(&(text + "      Wins 1 point")).is_err());
    assert_eq!(read_record(&game_with(second)).unwrap().now().score(), [0, 1]);
}

#[test]
fn players_may_change_columns_between_games() {
    let second =
        " Game 2\n Ben : 0        Ann : 1\n  1) 31: 8/5 6/5     42: 8/4 6/4\n      Wins 2 points";
    assert_eq!(
        read_record(&game_with(&format!("      Wins 1 point\n{second}"))).unwrap().now().score(),
        [1, 2]
    );
}

#[test]
fn an_illegal_play_stands_and_a_damaged_game_keeps_its_result() {
    let text = quirk("illegal-stands.mat");
    assert_eq!(read_record(&text).unwrap_err().game, Some(1));
    let board = "5;0;0;0;0;Ann;Ben;0;0;0;1;0;0;-2;0;0;0;2;4;0;2;0;0;0;-5;5;0;0;0;-2;0;-4;0;-1;-1;0;2;0;6;1;";
    for (text, extent, actions) in [
        (text.clone(), Extent::Play, 9),
        (text.replace("8/4 6/3", &format!("Illegal play ({board})")), Extent::Play, 9),
        (text.replace("8/4 6/3", "9/4 6/4"), Extent::RestOfGame, 4),
    ] {
        let read = lenient(&text);
        assert_eq!(Vec::from_iter(read.skipped.iter().map(|skipped| skipped.extent)), [extent]);
        assert_eq!(
            (read.record.games()[0].history().len(), read.record.now().score()),
            (actions, [2, 0])
        );
        let again = read_record(&write_mat(&read.record).unwrap()).unwrap();
        assert_eq!(again.games()[0].now(), read.record.games()[0].now());
    }
}

#[test]
fn a_turn_against_a_closed_board_may_be_left_out() {
    let text = "0 point match\nGame 1\nAnn : 0      Ben : 0\n; Set Pos=aBBBBBB-----C-------------/0\n\
                1) 21: 12/9\n2) 21: 12/9\n3) Doubles => 2    Drops\n";
    assert_eq!(read_record(text).unwrap().now().score(), [1, 0]);
}

#[test]
fn a_position_that_was_set_up_in_gnu_backgammon_is_read() {
    let text = "(;FF[4]GM[6]MI[length:0];PL[W]DI[43];PL[W]AE[a:y]AW[a][a][y][y]AB[x][x][x][v][y];CV[4];CP[b];PL[W]DI[65])";
    let position = lenient(text).position().unwrap();
    assert_eq!(xgid(&position), "XGID=bC-A--------------------bA:2:1:-1:65:0:0:0:0:10");
}

/// What editors, mail and web pages do to a text.
fn respaced(text: &str, way: usize) -> String {
    let (pattern, replacement) = [
        (r" +", " "),
        (r"(?m)^ +", ""),
        (r"  +", "\t"),
        (r" {8}", "\t"),
        (r" {4}", "\t"),
        (r"(?m)^", "> > "),
        (r"(?m)^", "\t\t\t"),
        (r" ", "  "),
    ][way];
    Regex::new(pattern).unwrap().replace_all(text, replacement).into()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_spacing_gives_the_right_results_or_a_message(seed: u64, steps in 2..500u64) {
        let session = wild_session(seed, steps);
        let text = write_mat(session.record()).unwrap();
        let last = session.situation().outcome();
        for way in 0..8 {
            match read_record(&respaced(&text, way)) {
                Ok(record) => prop_assert_eq!(results(&record), results(session.record()), "{}", respaced(&text, way)),
                Err(fault) => {
                    // Only a resignation that ends the file needs its column.
                    prop_assert!(way < 5 && last.is_some_and(|won| won.finish == Finish::Resigned), "{way}: {fault}\n{text}");
                    prop_assert!(fault.cause.contains("spacing"), "{}", fault);
                }
            }
        }
    }
}
