//! A full disk, a folder that cannot be written to, a closed pipe, a kill, and two copies at once.

use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::{Home, Owned, assert_has, first_line, wait_for};

/// Each game, the extension of its saved games, and a first move.
const GAMES: [(&str, &str, &str); 5] = [
    ("backgammon", "json", "\nhint\n1"),
    ("draughts", "pdn", "32-28"),
    ("gomoku", "sgf", "h8"),
    ("connect6", "sgf", "j10"),
    ("pikkpakk", "pikk", "7>"),
];

fn names(home: &Home, folder: &str) -> Vec<String> {
    let entries = home.file(folder).read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The program, unable to write more than 512 bytes to a file. With `trap` the write then fails, and
/// without it the system kills the program in the middle of that write.
fn cramped(home: &Home, trap: &str, arguments: &str) -> String {
    let script = format!("ulimit -c 0; ulimit -f 1; {trap} exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_sheshbesh")]).current_dir(home.file(""));
    let output = shell.output().unwrap();
    assert!(!output.status.success(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_save_that_fails_or_is_killed_leaves_the_old_file() {
    let home = Home::new();
    home.write("game.json", include_bytes!("fixtures/game-v1.json"));
    home.write("float", include_bytes!("fixtures/checkpoint-v1.safetensors"));
    for arguments in [
        "replay game.json --out kept --force",
        "quantize float --out kept --force",
        "device hex classic --address 0 --out kept --force",
        "draughts duel random random --games 4 --save kept --force",
    ] {
        home.write("kept", "old");
        assert_has(&cramped(&home, "trap '' XFSZ;", arguments), "error: cannot write kept: ");
        assert_eq!(names(&home, ""), ["float", "game.json", "kept"]);
        cramped(&home, "", arguments);
        assert_eq!(home.read("kept"), b"old");
        // The next run clears away what the killed one has left.
        assert!(names(&home, "").len() > 3);
        home.text(arguments, "");
        assert_eq!(names(&home, ""), ["float", "game.json", "kept"]);
    }
}

#[test]
fn a_game_that_cannot_be_saved_goes_on_and_can_be_saved_elsewhere() {
    let home = Home::new();
    home.write("data", "a file, where the data folder should be");
    for (game, extension, first) in GAMES {
        let file = format!("Þórð {game} 棋.{extension}");
        let typed = format!("{first}\nsave \"{file}\"\n");
        let ran = home.run(&format!("{game} play --text --level beginner --seed 1"), &typed);
        assert_has(&ran.err, "warning: cannot write ");
        assert!(!ran.succeeded && !ran.out.contains("Sorry"), "{}", ran.out);
        assert!(home.command(&format!("{game} replay")).arg(&file).status().unwrap().success());
    }
}

#[test]
fn output_that_nobody_takes_is_no_panic_and_loses_no_file() {
    let home = Home::new();
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let full = || Stdio::from(File::create("/dev/full").unwrap());
    for arguments in
        ["hint start 31 --ply 0", "draughts moves", "completions bash", "gomoku play --text"]
    {
        let complaint = |output| home.command(arguments).stdout(output).output().unwrap().stderr;
        assert_eq!(complaint(closed()), b"");
        assert_has(str::from_utf8(&complaint(full())).unwrap(), "cannot write to standard output");
    }
    let evolve = "draughts evolve --population 4 --layers 2 --generations 2 --out run";
    assert!(home.command(evolve).stderr(closed()).output().unwrap().status.success());
    let mut duel = home.command("gomoku duel random random --games 4 --save duel.sgf");
    assert_eq!(duel.stdout(closed()).stderr(full()).status().unwrap().code(), Some(1));
    assert_eq!(home.json("gomoku replay duel.sgf")["games"], 4);
}

#[test]
fn two_copies_never_write_to_one_file() {
    let home = Home::new();
    for (game, _, first) in GAMES {
        let play = format!("{game} play --text --level beginner");
        let mut one = Owned(home.start(&play));
        first_line(one.0.stdout.as_mut(), "You ");
        let shelf = format!("data/sheshbesh/{}", game.replace("backgammon", "games"));
        wait_for(|| {
            names(&home, &shelf).iter().any(|name| name.starts_with("game-1")).then_some(())
        });
        assert_has(
            &home.refusal(&format!("{play} --resume")),
            "another copy of the program is using it",
        );
        assert_has(&home.text(&play, first), "game-2.");
        one.0.stdin.take().unwrap().write_all(b"quit\n").unwrap();
        assert!(one.0.wait().unwrap().success() && names(&home, &shelf).len() == 2);
    }
    for (run, state) in [
        ("draughts train --minutes 9 --out mine", "mine.resume"),
        ("connect6 td --games 9999999 --out td", "td"),
        ("gomoku evolve --generations 9999 --out bred", "bred/evolution.json"),
    ] {
        let _one = Owned(home.start(&format!("{run} --threads 1")));
        wait_for(|| home.file(state).exists().then_some(()));
        assert_has(&home.refusal(run), "another copy of the program is using it");
    }
}

#[test]
fn a_link_and_a_device_are_written_through() {
    let home = Home::new();
    home.write("game.json", include_bytes!("fixtures/game-v1.json"));
    home.write("real.mat", "old");
    std::os::unix::fs::symlink("real.mat", home.file("link.mat")).unwrap();
    home.text("replay game.json --out link.mat --force", "");
    assert!(home.file("link.mat").is_symlink());
    let written = String::from_utf8(home.read("real.mat")).unwrap();
    assert_has(&written, "point match");
    assert_has(&home.text("replay game.json --out /proc/self/fd/1", ""), &written);
}

#[test]
fn damaged_knowledge_is_set_aside_and_the_game_goes_on() {
    let home = Home::new();
    let file = "data/sheshbesh/pikkpakk.db";
    home.text("pikkpakk duel schooled random --games 4", "");
    let mut half_zeroed = home.read(file);
    half_zeroed[20_000..].fill(0);
    for (damage, command, kept) in [
        (half_zeroed, "pikkpakk play --text --level learner", "damaged"),
        (b"no database at all".repeat(9), "pikkpakk knowledge reset --force", "damaged-2"),
    ] {
        home.write(file, &damage);
        let ran = home.run(command, "");
        assert!(ran.succeeded, "{}", ran.err);
        assert_has(&ran.err, &format!("kept as {}.{kept},", home.file(file).display()));
        assert!(home.read(&format!("{file}.{kept}")) == damage);
    }
    home.write("letter.txt", "Dear Ann, this is not a database.");
    assert_has(&home.refusal("pikkpakk knowledge --knowledge letter.txt"), "not a database");
    assert!(home.file("letter.txt").exists());
}

#[test]
fn import_leaves_an_empty_file_empty() {
    let home = Home::new();
    home.write("empty", "");
    assert_has(&home.refusal("pikkpakk knowledge import empty"), "empty: it is empty");
    assert!(home.read("empty").is_empty());
}

#[test]
fn control_characters_from_a_file_or_its_name_do_not_reach_the_terminal() {
    let home = Home::new();
    let name = "\u{1b}]0;title\u{7}";
    home.write(name, "[White \"\u{1b}[2J\u{9b}\"] 1. 32-28 *");
    for command in
        ["replay", "draughts replay", "draughts play --text --resume", "hint --weights", "bench"]
    {
        let ran = home.run(&format!("{command} {name}"), "");
        assert!(!(ran.out + &ran.err).contains(['\u{1b}', '\u{7}', '\u{9b}']), "{command}");
    }
}
