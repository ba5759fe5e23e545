//! Against the real GNU Backgammon. Without it these tests say that they are skipped, or fail in CI.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use sheshbesh_engine::backgammon::Dice;
use sheshbesh_play::backgammon::formats::{gnubg_id, read_record};
use sheshbesh_play::backgammon::game::{Action, Phase, Situation};

use crate::{Home, assert_has, installed, json_lines};

/// What gnubg prints for these commands.
fn script(program: &Path, home: &Home, commands: &str) -> String {
    home.write("commands.txt", format!("set threads 1\nset confirm new off\n{commands}\n"));
    let mut command = Command::new(program);
    command.args(["-t", "-q", "-r"]).current_dir(home.0.path());
    command.env("HOME", home.0.path()).env("LC_ALL", "C");
    // On standard input, because it plays no turns by itself while it runs a file with `-c`.
    command.stdin(std::fs::File::open(home.file("commands.txt")).unwrap());
    String::from_utf8_lossy(&command.output().unwrap().stdout).into_owned()
}

/// The score in gnubg's last report of it.
fn score(output: &str) -> serde_json::Value {
    let line = output
        .lines()
        .rfind(|line| line.contains("The score"))
        .unwrap_or_else(|| panic!("{output}"));
    let players = line.rsplit_once("is: ").unwrap().1.split(" (").next().unwrap();
    players
        .split(", ")
        .map(|player| player.rsplit(' ').next().unwrap().parse::<u32>().unwrap())
        .collect()
}

#[test]
fn the_legal_plays_are_those_of_gnubg() {
    let Some(program) = installed("gnubg") else { return };
    let home = Home::new();
    home.json("duel random beginner --games 10 --save games.mat");
    let record = read_record(&String::from_utf8(home.read("games.mat")).unwrap()).unwrap();
    let turns = record
        .games()
        .iter()
        .flat_map(|game| game.history())
        .filter(|(before, _)| before.phase() == Phase::ToRoll);
    let rolled = |((before, _), dice): (&(Situation, Action), Dice)| {
        (Situation::from(*before.position()).after(Action::Roll(dice)).unwrap(), dice)
    };
    let questions: Vec<_> = turns.zip(Dice::ALL.into_iter().cycle()).map(rolled).collect();
    assert!(questions.len() > 400);

    let ask = |(situation, _): &(Situation, Dice)| {
        format!("set gnubgid {}\nhint 4000\nshow score\n", gnubg_id(situation))
    };
    let settings =
        "set player 0 human\nset player 1 human\nset evaluation chequerplay evaluation plies 0\n";
    let theirs = script(
        &program,
        &home,
        &(settings.to_owned() + &questions.iter().map(ask).collect::<String>()),
    );
    let ours = home.text(
        "moves - --json",
        &questions.iter().map(|(situation, _)| gnubg_id(situation) + "\n").collect::<String>(),
    );
    let theirs = theirs.split("The score").collect::<Vec<_>>();
    let ours = json_lines(&ours);
    assert_eq!((theirs.len(), ours.len()), (questions.len() + 1, questions.len()));
    for (((situation, dice), theirs), ours) in questions.iter().zip(theirs).zip(ours) {
        let plays = theirs
            .lines()
            .filter_map(|line| Some(line.split_once("0-ply")?.1.split_once("Eq.")?.0));
        let result =
            |play| situation.position().read_play(*dice, play).unwrap().result().to_string();
        let theirs: BTreeSet<_> = plays.map(result).collect();
        let mut ours: Vec<_> = ours["plays"]
            .as_array()
            .unwrap()
            .iter()
            .map(|play| play["position_id"].as_str().unwrap())
            .collect();
        ours.sort();
        assert_eq!(ours, Vec::from_iter(&theirs), "{} with {dice}", situation.position());
    }
}

#[test]
fn gnubg_imports_our_exports_and_we_read_its_files_to_the_same_score() {
    let Some(program) = installed("gnubg") else { return };
    let matches = (1..=9).map(|length| format!("--match {length} --seed {length}"));
    let money = ["--cube --games 12", "--jacoby --beavers --games 30"].map(String::from);
    let mut passes = String::new();
    for terms in matches.chain(money) {
        let home = Home::new();
        let ours = home.json(&format!("duel beginner casual {terms} --save ours.mat"));
        let output = script(
            &program,
            &home,
            "import mat ours.mat\nshow score\nsave match theirs.sgf\nexport match mat theirs.mat",
        );
        assert_eq!(score(&output), ours["score"], "{terms}: {output}");
        passes.extend(
            String::from_utf8(home.read("ours.mat"))
                .unwrap()
                .lines()
                .filter(|line| line.contains("Drops")),
        );
        for file in ["theirs.sgf", "theirs.mat"] {
            let read = home.json(&format!("replay {file}"));
            assert_eq!(
                [&read["games"], &read["score"]],
                [&ours["games"], &ours["score"]],
                "{terms}: {file}"
            );
        }
    }
    assert!(passes.contains(")  Drops") && passes.contains("   Drops"), "both sides should pass");
}

#[test]
fn gnubg_imports_resignations_and_an_unfinished_game() {
    let Some(program) = installed("gnubg") else { return };
    let home = Home::new();
    home.write("saved.json", include_bytes!("fixtures/game-v1.json"));
    let ours = home.json("replay saved.json --out ours.mat");
    assert_eq!(score(&script(&program, &home, "import mat ours.mat\nshow score")), ours["score"]);
}

#[test]
fn we_play_a_whole_match_as_gnubgs_external_player_in_either_seat() {
    let Some(program) = installed("gnubg") else { return };
    for seat in [0, 1] {
        let home = Home::new();
        let mut server = home.start("external --port 0 --once --ply 1 --weights device");
        let mut messages = BufReader::new(server.stderr.take().unwrap()).lines();
        let invitation = messages.next().unwrap().unwrap();
        let address = invitation.rsplit(' ').next().unwrap();
        let other = 1 - seat;
        assert!(address.starts_with("127.0.0.1:"));
        let commands = format!(
            "set display off\nset seed {seat}\nset player {other} gnubg\nset player {other} chequerplay evaluation plies 0\n\
             set player {other} cubedecision evaluation plies 0\nset player {seat} external {address}\n\
             new match 7\nshow score\nexport match mat match.mat"
        );
        let output = script(&program, &home, &commands);
        assert!(server.wait().unwrap().success(), "{:?}", messages.next());

        // Reading the file checks every move, so a forfeited one would show.
        let analysis = home.json("analyze match.mat --ply 1 --weights device");
        assert_eq!(analysis["score"], score(&output));
        assert!(
            analysis["score"].as_array().unwrap().iter().any(|points| points.as_u64() >= Some(7))
        );
        // Having understood every board, cube and score, we agree with our own analysis.
        let ours = &analysis["players"][seat];
        assert!(
            ours["decisions"].as_u64() > Some(20) && ours["rating"].as_f64() < Some(0.05),
            "{ours}"
        );
    }
}

#[test]
fn gnubg_can_be_duelled_with_and_without_the_cube() {
    let Some(_) = installed("gnubg") else { return };
    let home = Home::new();
    assert!(home.json("duel gnubg:0 random --games 40")["plain"]["mean"].as_f64() > Some(2.0));
    // Had it been told the wrong score or cube, it would lose by far more.
    for terms in ["--cube --games 120", "--match 5 --games 40"] {
        let result = home.json(&format!("duel gnubg:0 device:0 --luck {terms}"));
        assert!(result["luck_adjusted"]["mean"].as_f64() > Some(-0.12), "{result}");
    }
    assert_has(
        &home.text("duel device:0 gnubg:0 --games 10 --jacoby --beavers", ""),
        "points a game",
    );
}
