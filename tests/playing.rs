//! `play --text`, typed at.

use crate::{Home, assert_has};

const QUICK: &str = "play --text --level master --save game.json";

#[test]
fn a_whole_match_can_be_played_exported_and_its_dice_checked() {
    let home = Home::new();
    // Whatever is asked, one of these answers it.
    let input = "hint\n1\n\ntake\n".repeat(300) + "export game.mat\nanalyze game.html\n";
    let shown = home.text(&format!("{QUICK} --match 2 --seed pepper"), &input);
    assert_has(&shown, "wins the match to 2.");
    assert_eq!(home.json("replay game.mat"), home.json("replay game.json"));
    assert!(home.file("game.html").exists());

    let fixed = home.json("dice pepper --rolls 6");
    assert!(
        shown.find(fixed["sha256"].as_str().unwrap()).unwrap()
            < shown.find("opening roll").unwrap()
    );
    let mat = String::from_utf8(home.read("game.mat")).unwrap();
    let rolled = mat
        .split_whitespace()
        .filter_map(|word| word.strip_suffix(':'))
        .filter(|dice| dice.len() == 2);
    assert_eq!(serde_json::json!(rolled.take(6).collect::<Vec<_>>()), fixed["rolls"]);
}

#[test]
fn real_dice_are_typed_and_undo_keeps_them() {
    let shown = Home::new()
        .text(&format!("{QUICK} --real-dice"), "44\n54\n24/19 13/9\n24-20, 13-8\n31\nundo\nid\n");
    for words in [
        "never a double",
        "point 19 is blocked",
        "You play 24/20 13/8.",
        "sheshbesh rolls 31 and plays",
    ] {
        assert_has(&shown, words);
    }
    assert_has(&shown, "XGID=-b----E-C---eE---c-e----B-:0:0:1:54:0:0:0:5:10");
}

#[test]
fn the_tutor_warns_once_before_a_blunder() {
    let shown = Home::new().text(&format!("{QUICK} --real-dice --tutor"), "31\n6/3 6/5\n6/3 6/5\n");
    assert_eq!(shown.matches("is a blunder").count(), 1);
    assert!(shown.find("is a blunder").unwrap() < shown.find("You play 6/5 6/3.").unwrap());
}

#[test]
fn the_cube_beavers_and_resignation_are_at_hand() {
    let start = "--position XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:2:0:10";
    let shown =
        Home::new().text(&format!("{QUICK} --real-dice {start}"), "d\ndouble\nresign gammon\n");
    for words in [
        "\"d\" is not a move",
        "You double to 2.",
        "beavers: the cube is at 4.",
        "wins 8 points by resignation.",
    ] {
        assert_has(&shown, words);
    }
}

#[test]
fn a_turn_without_a_choice_plays_itself() {
    let shown = Home::new().text(&format!("{QUICK} --position 4P8PAAABAAAAAA --cubeless"), "");
    assert_has(&shown, "1/off is forced.");
    assert_has(&shown, "Player wins 2 points with a gammon.");
}

#[test]
fn a_game_is_saved_after_every_move_and_resumed_after_a_kill() {
    use std::io::{BufRead, BufReader, Write};
    let home = Home::new();
    let mut child = home.start("play --text --level casual --save game.json --seed 3");
    child.stdin.as_ref().unwrap().write_all(b"24/13\nid\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let id = lines.find(|line| line.starts_with("XGID=")).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = home.text("play --text --resume game.json", "id\n");
    assert_has(&resumed, &id);
    assert_has(&resumed, "the casual level");
    assert_has(&home.refusal(QUICK), "game.json exists already");
}

#[test]
#[cfg(unix)]
fn without_a_file_name_the_latest_game_is_resumed() {
    let home = Home::new();
    assert_has(&home.refusal("play --text --resume"), "no saved game");
    home.text("play --text --real-dice --name Noor", "62\n");
    assert_has(&home.text("play --text --resume", ""), "X Noor");
}

#[test]
fn a_mistyped_roll_of_real_dice_can_be_typed_again() {
    let home = Home::new();
    home.text(
        "play --text --level master --real-dice --save game.json",
        "31\n8/5 6/5\n66\nretype\n61\n",
    );
    let saved = String::from_utf8(home.read("game.json")).unwrap();
    assert!(
        saved.contains("8/5 6/5") && saved.contains("roll 61") && !saved.contains("66"),
        "{saved}"
    );
    assert_has(&home.text("play --text --seed 1", "retype\n"), "no real dice");
}

#[test]
fn a_game_between_two_people_is_not_handed_to_the_computer() {
    let home = Home::new();
    let saved = include_str!("fixtures/game-v1.json").replace("casual", "person");
    home.write("game.json", &saved);
    assert_has(&home.refusal("play --text --resume game.json"), "two people");
    assert!(home.read("game.json") == saved.as_bytes());
}

#[test]
fn the_command_to_go_on_keeps_the_opponent() {
    let home = Home::new();
    home.write("own.sbw", include_bytes!("fixtures/games-v1/draughts.sbw"));
    home.json("device flash device --sim one");
    home.json("device flash draughts --sim other");
    for (game, flags, file, opponent) in [
        ("", "--weights classic", "a.json", "with the network classic."),
        ("", "--sim one --ply 0", "b.json", "against the device."),
        ("draughts", "--weights own.sbw", "a.pdn", "with the network own.sbw."),
        ("draughts", "--nodes 10", "b.pdn", "against strong."),
        ("draughts", "--opponent material:1", "c.pdn", "against material:1."),
        ("draughts", "--nodes 10 --sim other", "d.pdn", "against the device."),
    ] {
        let first = home.text(&format!("{game} play --text {flags} --save {file}"), "");
        assert_has(&first, &format!("{file}\" {flags}\n"));
        let (_, rest) = first.split_once("To go on later: sheshbesh").unwrap();
        let again = home.text(&rest.lines().next().unwrap().replace('"', ""), "");
        assert_has(&again, opponent);
    }
}
