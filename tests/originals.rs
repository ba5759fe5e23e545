//! The commands of the original experiments in draughts, gomoku, Connect6 and Pikk Pakk.

use crate::{Home, assert_has, json_lines};

#[test]
fn a_draughts_champion_is_saved_by_hash_bred_from_rounded_and_played() {
    let home = Home::new();
    let small = "draughts evolve --population 8 --layers 8";
    let first = home.json(&format!("{small} --generations 2 --out run"))["champion"]
        .as_str()
        .unwrap()
        .to_owned();
    let longer = home.run(&format!("{small} --generations 3 --out run"), "");
    assert_has(&longer.err, "Resuming after 2 generations");
    assert_has(&home.refusal("draughts evolve --out run"), "other settings");
    assert_has(
        &home
            .run(
                &format!("{small} --generations 1 --out bred --champions run/champions --breed"),
                "",
            )
            .err,
        "Breeding from",
    );
    home.json(&format!("draughts quantize {first} --out champion.sbw"));
    assert_eq!(
        home.json(&format!("draughts duel {first} champion.sbw --games 4"))["score"]["mean"],
        0.5
    );
    assert_has(str::from_utf8(&home.read("run/strength.svg")).unwrap(), "against depth 2");
}

#[test]
fn gomoku_rules_are_evolved_compared_and_played_and_their_faults_named() {
    let home = Home::new();
    let small = "--population 6 --games 2 --generations 2 --board 9";
    let saved = home.json(&format!("gomoku evolve {small} --out run"))["strategies"].clone();
    assert!(saved[2]["nodes"].as_u64() < saved[0]["nodes"].as_u64());
    assert_eq!(
        home.json("gomoku duel run/evolved-2.rules run/pruned-2.rules --games 4")["score"]["mean"],
        0.5
    );
    assert_eq!(
        json_lines(&home.text(
            &format!("gomoku compare {small} --switch --seeds 2 --out chart.svg --json"),
            ""
        ))
        .len(),
        12
    );
    home.write("bad.rules", "rule own\nadd many");
    assert_has(&home.refusal("gomoku duel bad.rules baseline"), "bad.rules: line 2");
}

#[test]
fn connect6_counts_passes_learns_by_td_and_keeps_a_book() {
    let home = Home::new();
    let rows = json_lines(&home.text("connect6 passes --depth 2 --positions 4 --json", ""));
    assert!(
        rows[1]["same_value"] == 1.0 && rows[2]["passes"].as_f64() < rows[1]["passes"].as_f64(),
        "{rows:?}"
    );
    home.json("connect6 td --games 2 --test-games 4 --out td");
    assert_eq!(
        home.json("connect6 td --games 4 --test-games 4 --against static --depth 1 --out td")["games"],
        4
    );
    home.json("connect6 quantize td --out td.sbw");
    home.write("values", home.text("connect6 values", ""));
    assert_eq!(home.json("connect6 duel values static --depth 1 --games 4")["score"]["mean"], 0.5);
    assert_eq!(
        home.json("connect6 duel td.sbw random --depth 1 --games 4 --option step=adaptive")["losses"],
        0
    );
    let grown = [(); 2].map(|()| home.json("connect6 book grow book --games 2")["turns"].as_u64());
    assert!(grown[0] < grown[1], "{grown:?}");
    home.json("connect6 book add book j10a1b1");
    home.json("connect6 book compile book --out book.sbw");
    home.json("connect6 book compile book --weights book.sbw --out again.sbw");
    assert!(home.read("again.sbw") == home.read("book.sbw"));
    home.json("device flash book.sbw --sim flash");
    assert_has(&home.text("connect6 book list book", ""), "known  j10  ->  a1 b1");
    assert_eq!(home.json("connect6 hint j10a1 --sim flash")["nodes"], 0);
}

#[test]
fn pikk_pakk_is_schooled_learns_in_the_terminal_and_moves_its_knowledge() {
    let home = Home::new();
    assert_eq!(
        json_lines(&home.text("pikkpakk train --games 27 --test-games 4 --json", "")).len(),
        4
    );
    assert_has(&home.text("pikkpakk play --text", "7>\nresign\n"), "against schooled");
    home.json("pikkpakk duel learner random --games 4");
    let known = home.json("pikkpakk knowledge export copy");
    assert_eq!([&known["learner"]["games"], &known["schooled"]["schooling"]], [1, 27]);
    assert_has(&home.refusal("pikkpakk knowledge reset"), "--force");
    assert_eq!(home.json("pikkpakk knowledge reset --force")["schooled"]["positions"], 0);
    assert_eq!(home.json("pikkpakk knowledge import copy"), known);
}

#[cfg(unix)]
#[test]
fn knowledge_is_exported_through_a_link() {
    let home = Home::new();
    home.json("pikkpakk knowledge reset --force");
    home.write("real", "old");
    std::os::unix::fs::symlink("real", home.file("link")).unwrap();
    home.json("pikkpakk knowledge export link --force");
    assert!(home.file("link").is_symlink() && home.read("real").starts_with(b"SQLite"));
}

#[test]
fn a_stored_evolution_of_patterns_goes_on_and_soon_takes_points_from_depth_2() {
    let home = Home::new();
    home.write("patterns.champion", include_bytes!("fixtures/games-v1/patterns.champion"));
    home.write("patterns.sbw", include_bytes!("fixtures/games-v1/patterns.sbw"));
    for player in ["patterns.champion", "patterns.sbw"] {
        let duel = home.json(&format!("draughts duel {player} random --games 40"));
        assert!(duel["score"]["mean"].as_f64() > Some(0.9), "{duel}");
    }
    home.write("patterns.resume", include_bytes!("fixtures/games-v1/patterns.resume"));
    let run = home.json("draughts evolve-patterns --out . --generations 7");
    let duel = home.json(&format!(
        "draughts duel {} material:2 --games 200",
        run["champion"].as_str().unwrap()
    ));
    assert!(duel["score"]["mean"].as_f64() > Some(0.2), "{duel}");
}
