//! Duels against other engines: this program behind each protocol, and some that misbehave.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{Home, Owned, assert_has, first_line};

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

/// Answers in the Gomocup protocol with the next free point of the top rows.
const ROW_FILLER: &str = r#"
import sys, time
habit = sys.argv[1]
taken = set()
deaf_until = 0
def move():
    global deaf_until
    point = next(f"{x},{y}" for y in range(15) for x in range(15) if f"{x},{y}" not in taken)
    taken.add(point)
    deaf_until = time.time() + (0.04 if habit == "deaf" else 0)
    print(f"SUGGEST {point}" if habit == "suggests" else point, flush=True)
for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if time.time() < deaf_until: continue
    elif word == "START": taken.clear(); print("OK", flush=True)
    elif word == "ABOUT": print("A filler of rows", flush=True)
    elif word == "PLAY": print(rest, flush=True)
    elif word == "TURN": taken.add(rest); move()
    elif word == "DONE": move()
    elif "," in word: taken.add(word[:-2])
"#;

#[test]
fn an_engine_may_suggest_its_moves_or_be_deaf_just_after_them() {
    let Some(python) = crate::installed("python3") else { return };
    let home = Home::new();
    home.write("filler.py", ROW_FILLER);
    for habit in ["deaf", "suggests"] {
        let engine =
            format!("gomocup:{} {} {habit}", python.display(), home.file("filler.py").display());
        let result = duel(&home, "gomoku duel --nodes 50 random", &engine);
        assert_eq!(result["forfeits"], json!([[], []]), "{habit}");
    }
}

#[test]
fn a_duel_with_forfeits_says_so_and_gives_the_result_without_them() {
    let home = Home::new();
    let program = env!("CARGO_BIN_EXE_sheshbesh");
    home.write("once", format!("[ -e died ] && exec \"{program}\" gomoku gomocup; touch died"));
    let mut duel = home.command("gomoku duel --nodes 300 --games 4 --threads 1 random");
    let text = String::from_utf8(duel.arg("gomocup:sh once").output().unwrap().stdout).unwrap();
    assert_has(text.lines().next().unwrap(), "4 games (1 of them forfeited)");
    assert_has(&text, "won, drawn, lost  1, 0, 3");
    assert_has(&text, "without forfeits  0, 0, 3");
}

#[test]
fn idle_clients_do_not_keep_gnubg_from_the_external_player() {
    let home = Home::new();
    let mut server = Owned(home.start("external --port 0 --ply 0"));
    let greeting = first_line(server.0.stderr.as_mut(), "Listening");
    let address = greeting.rsplit(' ').next().unwrap();
    let _idle = Vec::from_iter((0..50).map(|_| TcpStream::connect(address).unwrap()));
    let mut link = TcpStream::connect(address).unwrap();
    link.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
    let board = "board:a:b:0:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:1:3:1:3:1:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:0";
    writeln!(link, "{board}").unwrap();
    assert_eq!(first_line(Some(link), ""), "8/5 6/5");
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
