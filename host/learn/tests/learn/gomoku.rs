//! Evolved gomoku strategies, their files and their pruning.

use sheshbesh_engine::gomoku::Gomoku;
use sheshbesh_learn::gomoku::{Baseline, Evolution, Kind, Settings, Strategy};
use sheshbesh_play::strategy::{Game, Player, random_openings};

#[test]
fn both_kinds_improve_resume_exactly_and_prune_to_the_same_moves() {
    for kind in [Kind::If, Kind::Switch] {
        let mut settings = Settings::default();
        settings.kind = kind;
        settings.population = 24;
        settings.games = 8;
        settings.size = 11;
        let mut run = Evolution::new(settings).unwrap();
        let means: Vec<_> = (0..15).map(|_| run.generation().mean).collect();
        assert!(means[14] > means[0] + 0.1, "{kind:?}: {means:?}");
        let mut resumed = Evolution::resume(&run.state()).unwrap();
        [&mut run, &mut resumed].into_iter().for_each(|run| _ = run.generation());
        assert_eq!(run.state(), resumed.state());

        let mut champion = run.champion();
        assert_eq!(champion.to_string().parse(), Ok(champion.clone()));
        let mut pruned = champion.pruned(run.board(), 10, 1);
        assert!(
            pruned.short.nodes() <= pruned.exact.nodes() && pruned.exact.nodes() < champion.nodes()
        );
        for mut game in random_openings(&Gomoku::default(), None, 4, 7) {
            while game.outcome().is_none() {
                let chosen = champion.choose(&game).unwrap().chosen;
                assert_eq!(pruned.exact.choose(&game).unwrap().chosen, chosen);
                game.push(chosen).unwrap();
            }
        }
    }
}

#[test]
fn pruning_merges_equal_conditions_and_drops_what_cannot_be_reached() {
    let long = "rule own if L3 >= 1 add 5 else add 0\nrule own if L3 >= 1 if L3 < 1 add 99 else add 2 else add 0";
    let pruned = long.parse::<Strategy>().unwrap().pruned(&Gomoku::default(), 0, 1);
    assert_eq!(Ok(pruned.exact), "rule own if L3 >= 1 add 7 else add 0".parse());
}

#[test]
fn written_rules_and_the_baseline_block_a_four() {
    let game = Gomoku::default().read_position("h8 g8 i8 a1 j8 a3 k8").unwrap();
    for text in [
        "My rules\r\nRULE Their\r\n  IF d4>=1 ADD 9 # a note\r\n  ELSE ADD 0",
        "case their * D4 * * add 9",
    ] {
        assert_eq!(
            text.parse::<Strategy>().unwrap().choose(&game).unwrap().chosen.to_string(),
            "l8"
        );
    }
    assert_eq!(Baseline { seed: 1 }.choose(&game).unwrap().chosen.to_string(), "l8");
}

#[test]
fn a_mistake_in_a_rule_file_is_reported_by_line() {
    let deep = format!("rule own\n{}", "if L1 = 1 ".repeat(100_000));
    for (text, fault) in [
        ("rule own\n\n if L6 >= 1 add 1 else add 0", "line 3: \"l6\" is not one of L1"),
        ("rule own\n if L2 >= 1 add 1", "line 2: `else` is missing"),
        ("case own L3 * * * add 1\ncase own L3 * add 2", "line 2: \"add\" is not a run"),
        (&deep, "line 2: a rule may be at most 100 tests deep"),
    ] {
        let refusal = text.parse::<Strategy>().unwrap_err().0;
        assert!(refusal.starts_with(fault), "{refusal}");
    }
}
