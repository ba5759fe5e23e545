//! The commands and JSON fields that scripts rely on.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{Home, assert_has, json_lines};

#[test]
fn moves_lists_plays_with_the_opponent_on_roll() {
    let home = Home::new();
    let plays = home.json("moves 4HPwATDgc/ABMA 31")["plays"].clone();
    assert!(
        plays
            .as_array()
            .unwrap()
            .contains(&json!({ "play": "8/5 6/5", "position_id": "sGfwATDgc/ABMA" }))
    );
    let shut_out = "XGID=------E------------bbbbbbA:0:0:1:43:0:0:0:0:10";
    assert_eq!(home.json(&format!("moves {shut_out}")), json!({ "plays": [] }));
    assert_eq!(home.json(&format!("hint {shut_out}")), json!({ "plays": [] }));
}

#[test]
fn hint_ranks_plays_or_judges_the_cube() {
    let home = Home::new();
    let plays = home.json("hint start 31")["plays"].clone();
    assert_eq!(
        (plays.as_array().unwrap().len(), &plays[0]["play"], &plays[0]["ply"]),
        (16, &json!("8/5 6/5"), &json!(2))
    );
    let last = home.json("hint 4P8PAAABAAAAAA 21 --cubeless --top 1 --ply 0 --weights device");
    assert_eq!(last["plays"][0]["equity"], 2.0);

    let too_good = "XGID=-A-Bb-DBB---bBa---bcbbaA-A:0:0:-1:00:4:0:0:0:8";
    let cube = home.json(&format!("hint {too_good}"))["cube"].clone();
    assert!(
        cube["no_double"].as_f64() > Some(1.0)
            && cube["double_take"].as_f64() > Some(1.0)
            && cube["double_pass"] == 1.0
    );
    assert_has(&home.text(&format!("hint {too_good}"), ""), "Too good to double, pass.");
}

#[test]
fn show_gives_both_ids_and_numbers_the_points_for_the_side_on_roll() {
    let home = Home::new();
    let ids = json!({ "gnubg_id": "4HPwATDgc/ABMA:cAkAAAAAAAAE", "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10" });
    assert_eq!(home.json("show 4HPwATDgc/ABMA"), ids);
    let top_on_roll = home.text("show XGID=-A----------------------b-:0:0:-1:00:0:0:0:0:10", "");
    assert_has(&top_on_roll, " | .  .  .  .  .  . |   | .  .  .  .  .  X |  X on roll\n");
}

#[test]
fn a_bad_line_gets_an_error_and_the_rest_go_on() {
    let input =
        format!("\u{feff}start 31\r\n\nnonsense 31\nstart 71\n{}\nstart 6 5", "x".repeat(50_000));
    let ran = Home::new().run("hint - --json --ply 0 --top 1", &input);
    let answers = json_lines(&ran.out);
    assert!(!ran.succeeded && answers.len() == 5);
    assert_eq!(
        [&answers[0]["plays"][0]["play"], &answers[4]["plays"][0]["play"]],
        ["8/5 6/5", "24/13"]
    );
    for (answer, words) in answers[1..].iter().zip([
        "line 3: bad Position ID",
        "line 4: bad dice",
        "line 5: the line is longer",
    ]) {
        assert_has(answer["error"].as_str().unwrap(), words);
    }
}

#[test]
fn each_answer_comes_before_the_next_question_is_sent() {
    let home = Home::new();
    let mut child = home.start("moves - --json");
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        questions.write_all(b"start 65\n").unwrap();
        assert_has(&answers.next().unwrap().unwrap(), "24/13");
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn bad_input_is_named() {
    let home = Home::new();
    home.write("cut.sbw", &sheshbesh_weights::DEVICE[..5000]);
    home.write("notes.txt", "Dear diary");
    for (arguments, words) in [
        ("moves start", "the dice are missing"),
        ("moves start 70", "a die shows 1 to 6, not 7"),
        ("hint XGID=-b----F-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "has 16 checkers"),
        ("hint start --weights nosuch", "neither a file nor built in"),
        ("hint start --weights cut.sbw", "cannot use cut.sbw: it is truncated: 5000 bytes"),
        ("hint start --weights notes.txt", "not a .sbw weight file"),
        ("replay notes.txt", "notes.txt: it is not a match file"),
        ("analyze nosuch.mat", "cannot read nosuch.mat"),
        ("duel device:7 random", "the ply is at most 3"),
        ("quantize device --out new.sbw", "quantized already"),
        ("play --text --level godlike", "the levels are beginner"),
    ] {
        assert_has(&home.refusal(arguments), words);
    }
}

#[test]
fn bench_gives_one_fingerprint_for_every_kernel() {
    let home = Home::new();
    home.write("small.sbw", include_bytes!("fixtures/weights-v1.sbw"));
    let rows = json_lines(&home.text("bench --weights small.sbw --json", ""));
    assert_eq!(rows[0]["kernel"], "plain");
    // It covers rules, inputs, kernels, cube and search, so it moves only when behaviour does.
    assert!(rows.iter().all(|row| row["fingerprint"] == "0a9439b4"), "{rows:?}");
}

#[test]
fn duel_gives_points_a_game_with_an_interval() {
    let home = Home::new();
    let result = home.json("duel random device:0 --games 100 --luck");
    assert!(result["games"] == 100 && result["plain"]["mean"].as_f64() < Some(-2.0));
    assert!(result["luck_adjusted"]["standard_error"].as_f64() > Some(0.0));
    assert_has(
        &home.text("duel expert beginner --games 20 --match 3", ""),
        "20 matches to 3, mirrored dice, 95% intervals",
    );
}

#[test]
fn a_match_is_analysed_in_the_terminal_as_json_and_as_a_page() {
    let home = Home::new();
    home.json("duel expert beginner --match 3 --save match.mat");
    let analysis = home.json("analyze match.mat --ply 1 --html match.html");
    assert!(analysis["players"][0]["rating"].as_f64() < analysis["players"][1]["rating"].as_f64());
    assert!(
        analysis["moments"]
            .as_array()
            .unwrap()
            .iter()
            .any(|moment| moment["decision"]["grade"] == "blunder")
    );
    assert!(home.read("match.html").starts_with(b"<!doctype html>"));
    assert_has(&home.text("analyze match.mat --ply 0", ""), "blunder");
    assert_has(&home.refusal("analyze match.mat --html match.html"), "exists already");
}

#[test]
fn rollout_compares_plays_or_cube_actions() {
    let home = Home::new();
    let plays = home.json("rollout start 31 --trials 72 --top 2 --cubeless")["lines"].clone();
    assert!(
        plays[0]["line"] == "8/5 6/5" && plays[0]["equity"]["standard_error"].as_f64() > Some(0.0)
    );
    let cube = home.json("rollout start --trials 144")["lines"].clone();
    assert_eq!([&cube[0]["line"], &cube[1]["line"]], ["No double", "Double, take"]);
    assert!(cube[0]["equity"]["mean"].as_f64() > cube[1]["equity"]["mean"].as_f64());
}

#[test]
fn rollout_takes_the_plays_that_are_named_and_can_stop_short() {
    let home = Home::new();
    let named = "rollout start 65 --truncate 2 --trials 720 --stop-early --play 24/18,13/8 --play";
    let lines = home.json(&format!("{named} 24/13 --play 24/18/13"))["lines"].clone();
    assert_eq!([&lines[0]["line"], &lines[1]["line"]], ["24/13", "24/18 13/8"]);
    assert!(lines[2].is_null() && lines[0]["equity"]["samples"].as_u64() < Some(720));
    assert_has(&home.refusal(&format!("{named} 24/12")), "\"24/12\": point 12 is blocked");
    assert_has(&home.refusal("rollout start --play 24/13"), "the dice are missing");
}

#[test]
fn deep_says_which_plays_it_has_rolled_out() {
    let home = Home::new();
    let plays = home.json("hint start 43 --deep --weights device")["plays"].clone();
    assert!(plays[0]["trials"].as_u64() >= Some(36) && plays[16]["trials"].is_null());
    assert_has(&home.refusal("hint start 43 --deep --ply 1"), "cannot be used with");
    home.write("short.mat", "1 point match\n Game 1\n Ann : 0      Ben : 0\n  1) 31: 6/3 6/5\n");
    let analysis = home.json("analyze short.mat --deep --weights device");
    assert!(
        analysis["deep"] == true
            && analysis["moments"][1]["decision"]["plays"][0]["trials"].is_u64()
    );
    assert_has(&home.text("play --text --level champion", ""), "the champion level");
}

#[test]
fn a_cause_is_given_once() {
    assert_eq!(Home::new().refusal("hint 4HPwATDgc 31").matches("14 characters").count(), 1);
}

/// Completion visits every command, and so makes clap check each for flags that clash.
#[test]
fn it_has_a_version_and_completes_every_command() {
    let home = Home::new();
    assert_has(&home.text("--version", ""), env!("CARGO_PKG_VERSION"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&home.text(&format!("completions {shell}"), ""), "spar-pairs");
    }
}

#[test]
fn an_audit_finds_more_to_fault_in_a_weaker_network() {
    let lost = |weights| {
        let findings =
            Home::new().json(&format!("audit {weights} --judge device --games 2"))["findings"]
                .take();
        let lost = |one: &serde_json::Value| {
            one["loss"]["mean"].as_f64().unwrap() * one["decisions"].as_f64().unwrap()
        };
        findings.as_array().unwrap().iter().map(lost).sum::<f64>()
    };
    assert!(lost("classic") > 1.0 + 5.0 * lost("device"));
}

#[test]
fn without_a_cube_no_double_is_advised() {
    let home = Home::new();
    assert_has(&home.text("hint start --cubeless --ply 0", ""), "No cube action");
    assert_eq!(home.json("hint start --cubeless --ply 0")["may_double"], false);
    assert_eq!(home.json("hint start --ply 0")["may_double"], true);
}

#[test]
fn a_position_may_be_given_as_it_was_copied_or_as_an_xgp_file() {
    let home = Home::new();
    home.write("problem.xgp", include_bytes!("fixtures/position.xgp"));
    let wanted = home.json("show XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10");
    for words in [
        "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10",
        "4HPwATDgc/ABMA cInlAAAAAAAE",
        "Position ID: 4HPwATDgc/ABMA Match ID: cAngAAAAAAAE 3 1",
        "problem.xgp",
    ] {
        assert_eq!(home.json(&format!("show {words}")), wanted, "{words}");
        let asked = home.text("show - --json", words);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&asked).unwrap(), wanted, "{words}");
    }
    assert_has(&home.refusal("show 4HPwATDgc/ABMA cAngAAAAAAAE 71"), "error");
}

#[test]
fn analysis_goes_on_past_the_illegal_play_at_which_replay_stops() {
    let home = Home::new();
    home.write("match.mat", include_bytes!("../host/play/tests/play/quirks/illegal-stands.mat"));
    assert_has(
        &home.refusal("replay match.mat"),
        "match.mat: game 1, move 1, line 5: Ben cannot play",
    );
    let analysis = home.json("analyze match.mat --ply 0 --html report.html");
    assert_eq!(analysis["score"], serde_json::json!([2, 0]));
    assert_has(analysis["notices"][0].as_str().unwrap(), "The play stands");
    assert_has(&String::from_utf8(home.read("report.html")).unwrap(), "The play stands");

    home.write("match.xg", include_bytes!("fixtures/match.xg"));
    assert_has(&home.text("replay match.xg", ""), "Zoë 1, Вера 0, in a match to 7.");
}
