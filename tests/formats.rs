//! Files that earlier releases wrote must go on opening. The fixtures are never made again.

use std::io::Read;

use serde_json::json;

use crate::{Home, assert_has};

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
    let (home, mut state) = (Home::new(), Vec::new());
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
