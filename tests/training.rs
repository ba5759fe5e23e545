//! From `train` to a network that plays.

use std::io::{BufRead, BufReader};
use std::process::Child;

use crate::{Home, assert_has};

const RECIPE: &str = "layers = [32, 16]\n[[stage]]\ngames = 240\nlabels = 'played-roll'\nrivals = 0\nround = 8\npasses = 1\n";
const TRAIN: &str = "train --recipe small.toml --threads 1 --judge judge.sbw --save-every 0";

fn home() -> Home {
    let home = Home::new();
    home.write("small.toml", RECIPE);
    home.write("judge.sbw", include_bytes!("fixtures/weights-v1.sbw"));
    home
}

#[test]
fn two_commands_make_a_network_that_plays() {
    let home = Home::new();
    home.text("train --minutes 0.02 --out mine.safetensors", "");
    assert!(home.read("mine.svg").starts_with(b"<svg"));
    let made = home.json("quantize mine.safetensors --out mine.sbw");
    assert!(
        made["bytes"] == home.read("mine.sbw").len() && made["bytes"].as_u64() <= Some(128 << 10)
    );
    assert!(made["rounding"]["equity_error"].as_f64() > Some(0.0));
    for weights in ["mine.sbw", "mine.safetensors"] {
        assert!(
            home.json(&format!("hint start 31 --ply 0 --weights {weights}"))["plays"][0]["equity"]
                .is_f64()
        );
    }
    assert_has(&home.refusal("quantize mine.safetensors --out mine.sbw"), "exists already");
    assert_has(&home.refusal("train --minutes 1 --out mine.safetensors"), "other settings");
    assert_has(&home.refusal("train --minutes 1 --out mine.sbw"), "exists already");
}

/// Stops a run after a few checkpoints, resumes it, and compares it with one that never stopped.
fn stop_and_resume(stop: fn(&mut Child)) {
    let home = home();
    let mut child = home.start(&format!("{TRAIN} --out stopped"));
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert_has(&progress.nth(2).unwrap().unwrap(), "24 games");
    stop(&mut child);
    assert!(!child.wait().unwrap().success());

    let resumed = home.run(&format!("{TRAIN} --out stopped"), "");
    assert!(
        resumed.succeeded
            && resumed.err.starts_with("Resuming at")
            && !resumed.err.contains(" 24 games, ")
    );
    home.text(&format!("{TRAIN} --out straight"), "");
    assert!(home.read("stopped") == home.read("straight"));
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    stop_and_resume(|child| child.kill().unwrap());
}

#[test]
#[cfg(unix)]
fn ctrl_c_saves_and_the_run_resumes_to_the_same_bytes() {
    stop_and_resume(|child| {
        let interrupt = format!("kill -INT {}", child.id());
        assert!(
            std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success()
        );
    });
}

#[test]
fn a_bad_recipe_is_named_with_its_line() {
    let home = home();
    home.write("small.toml", "\u{feff}seed = 1\r\nlayres = [32]\r\n");
    let message = home.refusal(&format!("{TRAIN} --out net"));
    assert!(
        message.contains("small.toml") && message.contains("line 2") && !home.file("net").exists(),
        "{message}"
    );
}

#[test]
fn the_shipped_weights_are_their_checkpoints_rounded_and_their_recipes_parse() {
    use sheshbesh_learn::backgammon::{FloatBrain, Recipe, quantize};
    let read = |name: String| std::fs::read(crate::root().join("weights").join(name)).unwrap();
    for name in ["desktop", "device"] {
        let brain = FloatBrain::from_checkpoint(&read(format!("{name}.safetensors"))).unwrap();
        assert!(Some(&*quantize(&brain)) == sheshbesh_weights::by_name(name), "{name}");
        for run in 1..=2 {
            Recipe::parse(str::from_utf8(&read(format!("{name}-{run}.toml"))).unwrap()).unwrap();
        }
    }
    let home = Home::new();
    for name in ["draughts", "gomoku", "connect6", "connect6-td", "pikkpakk"] {
        home.write(name, read(format!("{name}.safetensors")));
        home.json(&format!("{} quantize {name} --out {name}.sbw", name.trim_end_matches("-td")));
        assert!(home.read(&format!("{name}.sbw")) == read(format!("{name}.sbw")), "{name}");
    }
}
