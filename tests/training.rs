//! From `train` to a network that plays.

use std::io::{BufRead, BufReader};

use crate::{Home, Owned, assert_has};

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

/// A stream that takes no more, and its other end. A program that writes to it stands still.
#[cfg(unix)]
fn blocked_stream() -> (std::os::fd::OwnedFd, impl std::io::Read) {
    use std::io::Write;
    let (mut writer, reader) = std::os::unix::net::UnixStream::pair().unwrap();
    writer.set_nonblocking(true).unwrap();
    while writer.write(b"\n").is_ok() {}
    writer.set_nonblocking(false).unwrap();
    (writer.into(), reader)
}

/// Stops a run with a signal, resumes it, and compares it with one that never stopped. The run is
/// held at its first line of progress until the signal has been sent.
#[cfg(unix)]
fn stop_and_resume(signal: &str) {
    let home = home();
    let (blocked, mut progress) = blocked_stream();
    let command = format!("{TRAIN} --out stopped");
    let mut run = Owned(home.command(&command).stderr(blocked).spawn().unwrap());
    let log = || std::fs::read_to_string(home.file("stopped.log.csv")).ok();
    crate::wait_for(|| log().filter(|log| log.contains("\n8,")));
    run.signal(signal);
    std::thread::spawn(move || std::io::copy(&mut progress, &mut std::io::sink()));
    assert!(!crate::wait_for(|| run.0.try_wait().unwrap()).success());

    let resumed = home.run(&command, "");
    assert!(resumed.succeeded && resumed.err.starts_with("Resuming at"), "{}", resumed.err);
    assert!(!resumed.err.contains("  8 games, ") && resumed.err.contains("  232 games, "));
    home.text(&format!("{TRAIN} --out straight"), "");
    assert!(home.read("stopped") == home.read("straight"));
}

#[test]
#[cfg(unix)]
fn a_killed_run_resumes_to_the_same_bytes() {
    stop_and_resume("KILL");
}

#[test]
#[cfg(unix)]
fn ctrl_c_saves_and_the_run_resumes_to_the_same_bytes() {
    stop_and_resume("INT");
}

/// Trains for a moment, and gives the command that did it.
fn brief_run(home: &Home, flags: &str) -> String {
    let command = format!("{TRAIN} {flags}");
    home.text(&command, "");
    command
}

#[test]
fn each_save_draws_the_chart_and_adds_the_strength_to_the_log() {
    let home = home();
    let mut child = Owned(home.start(&format!("{TRAIN} --games 100000 --out net")));
    let mut progress = BufReader::new(child.0.stderr.take().unwrap()).lines();
    assert_has(&progress.nth(1).unwrap().unwrap(), ", PR ");
    assert!(home.read("net.svg").starts_with(b"<svg"));
    let log = String::from_utf8(home.read("net.log.csv")).unwrap();
    let rows: Vec<Vec<&str>> = log.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0], ["games", "seconds", "cpu_seconds", "error", "loss", "judge"]);
    assert_eq!([rows[1][0], rows[2][0]], ["8", "16"]);
    assert!(rows[2][4].parse::<f64>().unwrap() > 0.0 && rows[2][5].ends_with("at 1-ply\""));
}

#[test]
fn a_run_is_extended_and_a_finished_copy_leaves_it_as_it_is() {
    let home = home();
    home.write("small.toml", format!("{RECIPE}rate = [0.01, 0.01]\n"));
    assert_has(
        &home.refusal(&format!("{TRAIN} --games 16 --extend --out net")),
        "no run to extend",
    );
    brief_run(&home, "--games 16 --out net");
    assert_has(&home.refusal(&format!("{TRAIN} --games 32 --out net")), "other settings");
    assert_has(
        &home.refusal(&format!("{TRAIN} --minutes 1 --extend --out net")),
        "give more games",
    );
    for _ in 0..2 {
        assert_eq!(
            home.json(&format!("{TRAIN} --games 32 --extend --out net"))["progress"]["games"],
            32
        );
    }
    let original = [home.read("net"), home.read("net.resume")];
    for _ in 0..2 {
        assert_eq!(
            home.json("train --finish net --judge judge.sbw --out copy")["progress"]["games"],
            8
        );
    }
    assert!(
        original == [home.read("net"), home.read("net.resume")] && home.read("copy") != original[0]
    );
    assert_has(&home.refusal("train --finish net --games 16 --out copy"), "other settings");
    assert_has(&home.refusal("train --finish net --out net"), "another name");
    assert_has(&home.refusal("train --finish copy --out again"), "finished already");
}

#[test]
fn resuming_notices_another_start_or_teacher() {
    let home = home();
    assert_has(&home.refusal("train --from first --out net"), "no checkpoint \"first\"");
    brief_run(&home, "--games 8 --out first");
    brief_run(&home, "--games 8 --seed 2 --out second");
    assert_has(
        &home.refusal(&format!("{TRAIN} --games 8 --from second --out first")),
        "without --from",
    );
    home.write("small.toml", RECIPE.replace("played-roll", "teacher"));
    let command = brief_run(&home, "--games 8 --from first --teacher device --out net");
    home.text(&command, "");
    assert_has(&home.refusal(&command.replace("device", "desktop")), "another --teacher");
    home.write("first", home.read("second"));
    assert_has(&home.refusal(&command), "another --from");
}

#[test]
fn a_checkpoint_that_was_put_in_the_place_of_a_runs_own_is_kept() {
    let home = home();
    brief_run(&home, "--games 8 --seed 2 --out other");
    let command = brief_run(&home, "--games 8 --out net");
    let own = home.read("net");
    home.write("net", home.read("other"));
    assert_has(&home.refusal(&command), "not the checkpoint that this run wrote");
    assert!(home.read("net") == home.read("other"));
    std::fs::remove_file(home.file("net")).unwrap();
    home.text(&command, "");
    assert!(home.read("net") == own);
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
    for (name, runs) in [("desktop", 7), ("device", 3)] {
        let brain = FloatBrain::from_checkpoint(&read(format!("{name}.safetensors"))).unwrap();
        assert!(Some(&*quantize(&brain)) == sheshbesh_weights::by_name(name), "{name}");
        for run in 1..=runs {
            Recipe::parse(str::from_utf8(&read(format!("{name}-{run}.toml"))).unwrap()).unwrap();
        }
    }
    let home = Home::new();
    let others = "draughts draughts-desktop gomoku gomoku-desktop connect6 connect6-desktop \
        connect6-td pikkpakk";
    for name in others.split(' ') {
        home.write(name, read(format!("{name}.safetensors")));
        home.json(&format!("{} quantize {name} --out {name}.sbw", name.split('-').next().unwrap()));
        assert!(home.read(&format!("{name}.sbw")) == read(format!("{name}.sbw")), "{name}");
    }
}

#[test]
fn a_network_is_trained_to_fit_a_budget() {
    let home = Home::new();
    let command = "train --fit 20KiB --games 300 --out small.safetensors";
    let said = String::from_utf8(home.command(command).output().unwrap().stderr).unwrap();
    assert_has(said.lines().next().unwrap(), "[32, 32, 16] and no pruner");
    let rounded = home.json("quantize small.safetensors --out small.sbw");
    assert!((16_000..=20 << 10).contains(&rounded["bytes"].as_u64().unwrap()), "{rounded}");
    home.json("device flash small.sbw --sim flash");
    assert_eq!(home.json("device hint start 31 --ply 1 --sim flash")["plays"][0]["ply"], 1);
    assert_has(&home.refusal("train --fit 10kB --out none.safetensors"), "the smallest takes");
    assert_has(&home.refusal("train --fit 16kB --from small.safetensors --out x"), "cannot shrink");
}
