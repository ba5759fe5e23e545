//! The player's history, and analysing many files.

use std::io::Read;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use sheshbesh_play::backgammon::formats::{read_record, write_mat, xgid};
use sheshbesh_play::backgammon::game::{DiceSource, Rules, Seat, Session};
use sheshbesh_play::backgammon::players::RandomPlayer;
use sheshbesh_play::internal::backgammon::Kind;
use sheshbesh_store::internal::history::History;

use crate::{Home, assert_has, wait_for};

pub const SLIPS: &str = "; [EventDate \"2026.03.15\"]
 3 point match
 Game 1
 Ann : 0                           Ben : 0
  1) 31: 6/3 6/5                   66: 24/18(2) 13/7(2)
  2)  Doubles => 2                  Drops
      Wins 1 point
";
const SECOND_GAME: &str = " Game 2
 Ann : 1                           Ben : 0
  1)                               42: 8/4 6/4
  2) 61: 24/23 24/18                Doubles => 2
  3)  Drops                         Wins 1 point
";

/// The first moves of a game between two players who know nothing.
fn opening(seed: u64) -> Session {
    let dice = DiceSource::Seed(seed.to_string());
    let mut session = Session::new(["Ann".into(), "Ben".into()], Rules::CUBELESS, dice);
    for _ in 0..12 {
        session.let_act(&mut RandomPlayer { seed }).unwrap();
    }
    session
}

fn history(home: &Home) -> History {
    History::open(&home.file("data/sheshbesh")).unwrap()
}

#[test]
fn a_match_counts_once_in_any_format_with_any_seats_and_a_longer_one_takes_its_place() {
    let home = Home::new();
    assert_eq!(home.json("history")["rating"], Value::Null);
    home.write("short.mat", SLIPS);
    assert_has(&home.refusal("history add short.mat"), "--player");
    let added = home.json("history add short.mat --player ANN");
    assert_eq!([&added["added"], &added["matches"]], [1, 1]);
    assert_eq!(added["rating"], home.json("analyze short.mat")["players"][0]["rating"]);

    home.write("long.mat", [SLIPS, SECOND_GAME].concat());
    home.write("swapped.txt", "3 point match\nGame 1\nB : 0   A : 0\n1)                      31: 6/5 6/3\n2) 66: 13/7(2) 24/18(2)  Doubles => 2\n3) Drops   Wins 1 point");
    home.json("history add long.mat");
    let before = home.json("history");
    assert_eq!(home.json("history add short.mat long.mat swapped.txt")["known"], 3);
    assert_eq!(home.json("history"), before);
    let ann = &home.json("analyze long.mat")["players"][0];
    assert_eq!([&before["matches"], &before["decisions"]], [&json!(1), &ann["decisions"]]);
    assert!((before["rating"].as_f64().unwrap() - ann["rating"].as_f64().unwrap()).abs() < 1e-9);
    assert_eq!(before["months"][0]["month"], "2026-03");

    home.write("game.json", opening(1).save("person"));
    home.text("replay game.json --out game.mat", "");
    assert_eq!(home.json("history add game.json game.mat")["matches"], 2);
}

#[test]
fn mistakes_are_sorted_by_kind_and_leave_with_their_match() {
    let home = Home::new();
    home.write("match.mat", [SLIPS, SECOND_GAME].concat());
    home.json("history add match.mat --player Ann");
    let made = |kind| {
        Vec::from_iter(
            history(&home)
                .mistakes(kind, 9)
                .unwrap()
                .iter()
                .map(|mistake| mistake.made.to_string()),
        )
    };
    assert_eq!([Kind::Opening, Kind::Double, Kind::Pass].map(|kind| made(kind).len()), [2, 1, 1]);
    assert_eq!([made(Kind::Pass), made(Kind::Take)], [vec!["pass"], vec![]]);
    assert_has(&home.text("history", ""), "Wrong passes");

    let id = home.json("history list")["id"].as_i64().unwrap();
    let (file, seat) = history(&home).match_file(id).unwrap();
    assert_eq!(
        (file.record, seat),
        (read_record(&[SLIPS, SECOND_GAME].concat()).unwrap(), Seat::First)
    );
    assert_has(&home.refusal(&format!("history remove {id} 99")), "no match number 99");
    assert_eq!(home.json(&format!("history remove {id} {id}"))["removed"], 1);
    assert_eq!(home.json("history"), Home::new().json("history"));
}

#[test]
fn a_problem_that_is_known_comes_back_later_and_later_and_one_that_is_missed_at_once() {
    let home = Home::new();
    home.write("match.mat", SLIPS);
    home.json("history add match.mat --player Ben");
    let mut history = history(&home);
    let mut now = SystemTime::now();
    let [problem] = history.problems(10, now).unwrap()[..] else {
        panic!("Ben has made one error")
    };
    assert_eq!(problem.to_act(), Seat::Second);
    let mut last = Duration::ZERO;
    for _ in 0..4 {
        let wait = history.practised(&problem, Some(0.0), now).unwrap();
        assert!(
            wait > last && history.problems(10, now + wait / 2).unwrap().is_empty(),
            "{wait:?}"
        );
        now += wait;
        assert_eq!(history.problems(10, now).unwrap(), [problem]);
        last = wait;
    }
    assert!(last > Duration::from_hours(7 * 24));
    assert!(history.practised(&problem, Some(0.1), now).unwrap() < Duration::from_hours(1));
}

#[test]
fn a_bad_file_among_many_stops_neither_analysis_nor_adding() {
    let home = Home::new();
    std::fs::create_dir_all(home.file("all/deeper")).unwrap();
    home.write("all/a.mat", SLIPS);
    home.write("all/b.mat", "no match");
    home.write("all/deeper/c.MAT", write_mat(opening(2).record()).unwrap().replace("Ann", "Cy"));
    home.write("all/photo.jpg", "");
    let ran = home.run("analyze all missing.xg --ply 0 --json", "");
    let files = Vec::from_iter(
        ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["file"].clone()),
    );
    assert_eq!(
        (ran.succeeded, files),
        (false, vec![json!("all/a.mat"), json!("all/deeper/c.MAT")])
    );
    for words in ["b.mat", "missing.xg", "2 of the 4 files"] {
        assert_has(&ran.err, words);
    }

    let ran = home.run("history add all --player Ann", "");
    assert_has(&ran.out, "Added 1 match.");
    assert_has(&ran.err, "c.MAT is between \"Cy\" and \"Ben\"");
    assert!(!ran.succeeded);
}

#[test]
fn adding_that_is_killed_leaves_whole_matches_and_the_same_command_finishes_it() {
    let [killed, calm] = [Home::new(), Home::new()];
    for seed in 0..40 {
        [&killed, &calm]
            .iter()
            .for_each(|home| home.write(&format!("{seed}.json"), opening(seed).save("")));
    }
    let add = format!(
        "history add --player Ben {}",
        String::from_iter((0..40).map(|seed| format!("{seed}.json ")))
    );
    for matches in [1, 10, 20] {
        let mut adding = killed.start(&add);
        wait_for(|| (history(&killed).progress().unwrap().matches >= matches).then_some(()));
        adding.kill().unwrap();
        adding.wait().unwrap();
        let progress = history(&killed).progress().unwrap();
        assert_eq!(
            progress.recent.iter().map(|played| played.decisions).sum::<usize>(),
            progress.decisions
        );
    }
    let [first, second] = [&killed, &calm].map(|home| home.json(&add));
    assert_eq!([&first["matches"], &second["matches"]], [40; 2]);
    assert!((first["rating"].as_f64().unwrap() - second["rating"].as_f64().unwrap()).abs() < 1e-9);
}

#[test]
fn a_match_that_is_finished_in_the_terminal_goes_into_the_history() {
    let home = Home::new();
    home.text("play --text --match 3 --seed 1", "hint\n1\n");
    assert_eq!(home.json("history")["matches"], 0);
    let said =
        home.text("play --text --match 1 --seed 1 --name Eva", "hint\n1\nresign backgammon\n");
    assert_has(&said, "Your PR was 0.0");
    assert_eq!(home.json("history")["names"], json!(["Eva"]));
}

#[test]
fn a_history_of_version_1_opens_whole() {
    let home = Home::new();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&include_bytes!("fixtures/history-v1.db.gz")[..])
        .read_to_end(&mut bytes)
        .unwrap();
    std::fs::create_dir_all(home.file("data/sheshbesh")).unwrap();
    home.write("data/sheshbesh/history.db", bytes);
    home.write("match.mat", SLIPS);
    assert_eq!(home.json("history add match.mat")["known"], 1);
    let progress = home.json("history");
    assert_eq!(
        [&progress["decisions"], &progress["practice"]],
        [&json!(2), &json!({"due": 1, "new": 1})]
    );
    let history = history(&home);
    assert_eq!(history.match_file(1).unwrap().0.record, read_record(SLIPS).unwrap());
    assert_eq!(history.mistakes(Kind::Opening, 9).unwrap()[0].made.to_string(), "6/5 6/3");
    assert_eq!(
        xgid(&history.problems(1, SystemTime::now()).unwrap()[0]),
        "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10"
    );
}
