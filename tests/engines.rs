//! Duels against other engines: this program behind each protocol, and some that misbehave.

use serde_json::{Value, json};

use crate::{Home, assert_has};

/// `other` is one argument, though it has spaces.
fn duel(home: &Home, arguments: &str, other: &str) -> Value {
    let output =
        home.command(&format!("{arguments} --games 4 --json")).arg(other).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn it_beats_the_random_player_through_each_protocol() {
    let home = Home::new();
    let program = env!("CARGO_BIN_EXE_sheshbesh");
    std::os::unix::fs::symlink(program, home.file("pbrain-sheshbesh")).unwrap();
    for (game, other) in [
        ("draughts", format!("hub:\"{program}\" draughts hub")),
        ("gomoku", "gomocup:./pbrain-sheshbesh".into()),
        ("connect6", format!("cloudict:\"{program}\" connect6 cloudict --nodes 300")),
    ] {
        let result = duel(&home, &format!("{game} duel --nodes 300 random"), &other);
        assert_eq!(
            (&result["losses"], &result["forfeits"]),
            (&json!(4), &json!([[], []])),
            "{game}"
        );
    }
}

#[test]
fn an_engine_that_hangs_dies_or_cheats_forfeits_and_the_duel_goes_on() {
    let home = Home::new();
    home.write(
        "rogue",
        "while read -r line; do case $line in\nhub) echo wait;; init) echo ready;; ping) echo pong;; START*) echo OK;; name) echo name rogue;;\n\
         go*|DONE*|next) case $1 in die) exit;; cheat) printf 'done move=1-50\\nmove ZZ\\n';; esac;;\nesac; done",
    );
    for (game, protocol, vice, cause) in [
        ("draughts", "hub", "die", "has ended"),
        ("draughts", "hub", "cheat", "illegal move"),
        ("gomoku", "gomocup", "die", "has ended"),
        ("gomoku", "gomocup", "cheat", "illegal move"),
        ("gomoku", "gomocup", "hang", "no answer"),
        ("connect6", "cloudict", "die", "has ended"),
        ("connect6", "cloudict", "cheat", "illegal move"),
    ] {
        let result = duel(
            &home,
            &format!("{game} duel --ms 1 random"),
            &format!("{protocol}:sh rogue {vice}"),
        );
        assert_eq!(result["wins"], 4, "{game} {vice}");
        assert_has(result["forfeits"][1][3].as_str().unwrap(), cause);
    }
    let hung = duel(&home, "draughts duel --ms 1 --option patience=1 random", "hub:sh rogue hang");
    assert_has(hung["forfeits"][1][0].as_str().unwrap(), "no answer in 1.0s");
    assert_has(&home.refusal("draughts duel random hub:./absent"), "cannot start ./absent");
}

#[test]
fn an_engine_of_hub_1_is_asked_in_its_own_words() {
    let home = Home::new();
    home.write("old", "while read -r line; do echo \"$line\" >> heard; case $line in\nhub) printf 'name Old\\nwait\\n';; init) echo ready;; go) exit;;\nesac; done");
    let flags = "--ms 7 --option book=false --option patience=9 --threads 1";
    duel(&home, &format!("draughts duel {flags} random"), "hub:sh old");
    let heard = String::from_utf8(home.read("heard")).unwrap();
    assert!(heard.starts_with("hub\nset book false\ninit\npos bb"), "{heard}");
    assert_has(&heard, "w\ntime 7\ngo\n");
}
