//! The verbs that the games without dice share: on the PC, in the terminal and on a device.

use serde_json::json;
use sheshbesh_engine::strategy::Entry;
use sheshbesh_engine::{connect6, draughts, gomoku, pikkpakk};
use sheshbesh_play::strategy::{Engine, Game, Limit, Network};

use crate::device::with_qemu;
use crate::{Home, assert_has, json_lines, root};

/// Each game, a first turn in it, and the name of its files.
const GAMES: [(&str, &str, &str); 4] = [
    ("draughts", "32-28", "game.pdn"),
    ("gomoku", "h8", "game.sgf"),
    ("connect6", "j10", "game.sgf"),
    ("pikkpakk", "7>", "game.pikk"),
];

#[test]
fn scripts_get_one_answer_a_line() {
    let home = Home::new();
    let ran = home.run("draughts moves - --json", "W:W28:B23\nW:W55:B1\nW:W46:B\n");
    let answers = json_lines(&ran.out);
    assert_eq!(
        (&answers[0], &answers[2], ran.succeeded),
        (&json!({ "moves": ["28x19x23"] }), &json!({ "moves": ["46-41"] }), false)
    );
    assert_has(answers[1]["error"].as_str().unwrap(), "55");
    assert_eq!(
        [home.json("draughts perft 4"), home.json("pikkpakk perft 2")],
        [json!({ "nodes": 4265 }), json!({ "nodes": 180 })]
    );
    let hints = json_lines(
        &home.text("gomoku hint - --nodes 500 --json", "h8 g8 i8 a1 j8 a3 k8 a5\nh8 g8\n"),
    );
    assert_eq!(
        [&hints[0]["move"], &hints[0]["proven"], &hints[1]["proven"]],
        [&json!("l8"), &json!("win"), &json!(null)]
    );
}

#[test]
fn a_game_in_the_terminal_has_hints_and_undo_and_is_resumed() {
    for (game, first, file) in GAMES {
        let home = Home::new();
        let said = home.text(
            &format!("{game} play --text --level casual --save {file}"),
            &format!("nonsense\n{first}\nundo\nhint\n{first}\nquit\n"),
        );
        assert_has(&said, "\"nonsense\"");
        assert_has(&said, "% of the points");
        let plies = home.json(&format!("{game} replay {file}"))["plies"].clone();
        assert_eq!(plies, if game == "connect6" { 3 } else { 2 }, "{said}");
        let said = home.text(&format!("{game} play --text --resume {file}"), "resign\n");
        assert_has(&said, "against casual");
        assert_has(&said, "has won.");
        assert_has(&home.refusal(&format!("{game} play --text --save {file}")), "exists already");
    }
}

#[test]
fn a_saved_game_s_own_opponent_is_neither_run_nor_silently_replaced() {
    let home = Home::new();
    home.text("draughts play --text --opponent material:1 --save game.pdn", "32-28\n");
    let saved = home.read("game.pdn");
    assert_has(&home.refusal("draughts play --text --resume game.pdn"), "against \"material:1\"");
    home.text("draughts play --text --resume game.pdn --opponent material:1", "");
    assert_eq!(home.read("game.pdn"), saved);
    assert_has(
        &home.refusal("connect6 duel static td --option stp=fixed"),
        "no player takes the option stp",
    );
}

#[test]
fn a_flag_that_can_have_no_effect_is_not_taken_in_silence() {
    let home = Home::new();
    home.write("network.sbw", connect6::Connect6::WEIGHTS);
    home.json("device flash draughts --sim flash");
    assert_eq!(home.json("draughts hint start --sim flash --depth 11")["depth"], 11);
    home.text("gomoku play --text --level casual --board 9 --save game.sgf", "");
    for (command, cause) in [
        ("gomoku play --text --resume game.sgf --board 15", "its own rules"),
        ("connect6 duel network.sbw random --option step=fixed", "no player takes"),
        ("pikkpakk duel schooled:typo.db random", "no file of knowledge typo.db"),
        ("draughts evolve --out run --spar-pairs 2", "--spar"),
    ] {
        assert_has(&home.refusal(command), cause);
    }
    for (command, is_idle) in [
        ("draughts duel beginner random --nodes 9", true),
        ("draughts duel strong random --nodes 9", false),
        ("draughts duel sim:flash random --ms 9", true),
        ("draughts duel sim:flash random --nodes 9", false),
    ] {
        let ran = home.run(&format!("{command} --games 4"), "");
        assert!(ran.succeeded && ran.err.contains("no player here") == is_idle, "{command}");
    }
    let resumed = home.run("gomoku play --text --resume game.sgf --nodes 9", "");
    assert_has(&resumed.out, "against casual");
    assert_has(&resumed.err, "no player here keeps to --nodes 9");
}

#[test]
fn an_opponent_plays_with_the_given_weights_or_says_that_it_cannot() {
    let home = Home::new();
    home.write("recipe", "layers = [32]\n[[stage]]\ngames = 4\nnodes = 10\nround = 4");
    home.json("pikkpakk train --recipe recipe --test-games 4 --out mine");
    let again = home.run("pikkpakk train --recipe recipe --test-games 4 --out mine", "");
    assert_has(&again.err, "nothing more is learned");
    let play = "pikkpakk play --text --seed 1 --second --save game.pikk --force";
    let replies = |flags: &str| {
        let positions = ["3<", "3>", "5<", "b^", "dv", "f^"].map(|first| {
            home.text(&format!("{play} --position {first} {flags}"), "");
            home.read("game.pikk")
        });
        positions.concat()
    };
    for level in ["club", "strong-learner"] {
        let level = format!("--level {level}");
        assert!(replies(&level) == replies(&level), "{level}");
        assert!(replies(&level) != replies(&format!("{level} --weights mine")), "{level}");
    }
    assert_has(&home.text(&format!("{play} --weights mine"), ""), "against club");
    for opponent in ["--level schooled", "--level random", "--level mine"] {
        assert_has(
            &home.refusal(&format!("{play} {opponent} --weights mine")),
            "no use for --weights",
        );
    }
}

#[test]
fn a_network_is_trained_rounded_flashed_and_played_against() {
    for (game, _, file) in GAMES {
        let home = Home::new();
        home.write("recipe", "layers = [32]\n[[stage]]\ngames = 4\nnodes = 10\nround = 4");
        home.json(&format!("{game} train --recipe recipe --test-games 4 --out mine"));
        home.json(&format!("{game} quantize mine --out mine.sbw"));
        home.json("device flash mine.sbw --sim flash");
        let result =
            home.json(&format!("{game} duel strong sim:flash --nodes 300 --games 4 --save {file}"));
        assert!(
            result["wins"].as_u64() >= Some(3) && result["forfeits"] == json!([[], []]),
            "{result}"
        );
        assert_eq!(home.json(&format!("{game} replay {file}"))["games"], 4);
        assert_has(&home.refusal("hint start --weights mine.sbw"), "not for backgammon");
        assert_has(&home.refusal("device hint start 31 --sim flash"), "the device has weights for");
    }
}

#[test]
fn a_cortex_m7_makes_the_moves_of_the_pc_within_its_ram() {
    fn check<G: Game>(most_ram: u64) {
        let Some((home, qemu)) = with_qemu("games") else { return };
        home.json(&format!("device flash {} {qemu}", G::NAME));
        home.json(&format!("{} duel casual casual --games 4 --save games", G::NAME));
        let mut game =
            G::read_games(str::from_utf8(&home.read("games")).unwrap()).next().unwrap().unwrap();
        let mut questions = String::new();
        for length in (0..game.moves().len()).rev().step_by(game.moves().len().div_ceil(8)) {
            game.truncate(length);
            questions += &(G::write_position(&game) + "\n");
        }
        let flashed = std::fs::read(root().join(format!("weights/{}.sbw", G::NAME))).unwrap();
        let mut engine = Engine::<G>::new(Network::new(&flashed).unwrap(), Limit::nodes(3000));
        for (question, there) in questions.lines().zip(json_lines(
            &home.text(&format!("{} hint - --nodes 3000 {qemu} --json", G::NAME), &questions),
        )) {
            engine.set_memory(512 * size_of::<Entry>());
            let here = engine.analyse(G::default().read_position(question).unwrap().now()).unwrap();
            assert_eq!(
                [&there["score"], &there["nodes"], &there["depth"]],
                [&json!(here.score), &json!(here.nodes), &json!(here.depth)],
                "{question}"
            );
            assert!((10_000..=most_ram).contains(&there["ram_bytes"].as_u64().unwrap()), "{there}");
        }
    }
    // These lines are short. The deepest have to fit too: draughts in 64 KiB, the others in 128.
    check::<draughts::Draughts>(44 << 10);
    check::<gomoku::Gomoku>(56 << 10);
    check::<connect6::Connect6>(44 << 10);
    check::<pikkpakk::PikkPakk>(48 << 10);
}

#[test]
fn stored_endgame_tables_know_a_win_and_are_made_again_byte_for_byte() {
    let home = Home::new();
    home.write("network.sbw", include_bytes!("fixtures/games-v1/draughts.sbw"));
    home.write("stored.sbw", include_bytes!("fixtures/games-v1/endgames.sbw"));
    home.text("draughts endgames --pieces 2 --weights network.sbw --out made.sbw", "");
    assert!(home.read("made.sbw") == home.read("stored.sbw"));
    let score = |weights| {
        home.json(&format!("draughts hint W:WK46:B6 --depth 1 --weights {weights}"))["score"]
            .as_i64()
    };
    assert!(score("stored.sbw") >= Some(1536) && score("network.sbw") < Some(1536));
    assert_has(&home.refusal("draughts endgames --weights stored.sbw --out more.sbw"), "already");
}

/// A change to those inputs would spoil every network that has learned them.
#[test]
fn a_stored_network_that_sees_places_gives_the_score_that_it_gave() {
    let stored =
        Network::<gomoku::Gomoku>::new(include_bytes!("fixtures/games-v1/places.sbw")).unwrap();
    let game =
        gomoku::Gomoku::default().read_position("h8 i9 i7 g9 h7 j7 j6 k5 g6 c3 i5 d2").unwrap();
    assert_eq!(stored.valuer().value_of(game.now()), -8);
}
