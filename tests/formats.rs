//! Files that earlier releases wrote must go on opening. The fixtures are never made again.

use std::io::Read;

use serde_json::json;

use crate::{Home, assert_has, root};

#[test]
fn weights_and_checkpoints_of_version_1_open() {
    let home = Home::new();
    home.write("old.sbw", include_bytes!("fixtures/weights-v1.sbw"));
    home.write("old.safetensors", include_bytes!("fixtures/checkpoint-v1.safetensors"));
    let best = |weights| {
        home.json(&format!("hint 4HPkASjg2+ABMA 61 --ply 0 --cubeless --top 1 --weights {weights}"))
            ["plays"][0]
            .clone()
    };
    assert_eq!(best("old.sbw")["equity"], 0.09612);
    assert!((best("old.safetensors")["equity"].as_f64().unwrap() - 0.09612).abs() < 0.01);
}

#[test]
fn a_run_saved_in_version_1_resumes() {
    let home = Home::new();
    let mut state = Vec::new();
    flate2::read::GzDecoder::new(&include_bytes!("fixtures/run-v1.resume.gz")[..])
        .read_to_end(&mut state)
        .unwrap();
    home.write("old.resume", state);
    home.write("old.toml", include_bytes!("fixtures/run-v1.toml"));
    let ran = home.run("train --recipe old.toml --out old --judge device --json", "");
    assert_has(&ran.err, "Resuming at 50%, after 1 games");
    assert_has(&ran.out, "\"games\":2,");
}

#[test]
fn a_game_saved_in_version_1_opens() {
    let home = Home::new();
    home.write("old.json", include_bytes!("fixtures/game-v1.json"));
    let replayed = home.json("replay old.json");
    assert_eq!([&replayed["games"], &replayed["score"]], [&json!(3), &json!([8, 0])]);
    assert_has(&home.text("play --text --resume old.json", ""), "the casual level");
}

#[test]
fn every_file_of_the_other_games_and_the_original_methods_opens_in_version_1() {
    let home = Home::new();
    for entry in root().join("tests/fixtures/games-v1").read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let mut bytes = std::fs::read(entry.path()).unwrap();
        if name.ends_with(".gz") {
            flate2::read::GzDecoder::new(&std::mem::take(&mut bytes)[..])
                .read_to_end(&mut bytes)
                .unwrap();
        }
        home.write(name.trim_end_matches(".gz"), bytes);
    }
    for (arguments, field, value) in [
        ("hint start 31 --weights classic.sbw --ply 0", "/plays/0/chances/win", json!(0.568819)),
        ("draughts replay game.pdn", "/plies", json!(2)),
        ("gomoku replay gomoku.sgf", "/plies", json!(2)),
        ("connect6 replay connect6.sgf", "/plies", json!(3)),
        ("pikkpakk replay game.pikk", "/plies", json!(2)),
        ("draughts hint --weights draughts.sbw --depth 1", "/score", json!(100)),
        ("draughts hint --weights draughts.safetensors --depth 1", "/score", json!(100)),
        (
            "draughts train --recipe draughts.toml --test-games 4 --out draughts.safetensors",
            "/progress/steps",
            json!(2),
        ),
        ("draughts duel evolved.champion evolved.sbw --games 4", "/score/mean", json!(0.5)),
        (
            "draughts evolve --population 4 --history 1 --layers 2 --generations 2 --out .",
            "/generations/0/against/1",
            json!(0.0),
        ),
        (
            "gomoku evolve --switch --population 4 --games 2 --board 9 --generations 2 --out .",
            "/generations/0/best",
            json!(0.005),
        ),
        ("gomoku duel if.rules switch.rules --games 4", "/games", json!(4)),
        ("connect6 td --games 1 --test-games 4 --out td.safetensors", "/games", json!(1)),
        ("connect6 duel values.txt random --depth 1 --games 4", "/wins", json!(4)),
        ("connect6 book compile book.db --out again.sbw", "/positions", json!(2)),
        ("connect6 hint j10 --weights book.sbw", "/nodes", json!(0)),
        ("pikkpakk knowledge --knowledge knowledge.db", "/learner/positions", json!(2)),
    ] {
        assert_eq!(home.json(arguments).pointer(field), Some(&value), "{arguments}");
    }
}
