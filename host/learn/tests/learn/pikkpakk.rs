//! The Pikk Pakk learner and its store.

use sheshbesh_engine::pikkpakk::{Move, PikkPakk};
use sheshbesh_engine::strategy::{Board, Colour, Outcome};
use sheshbesh_learn::pikkpakk::{Learner, School, Schooling, Store, Temper};
use sheshbesh_play::pikkpakk::PlainSearch;
use sheshbesh_play::strategy::{Game, Network, Player, Record};

fn store(folder: &tempfile::TempDir, name: &str) -> Store {
    Store::open(&folder.path().join(name)).unwrap()
}

/// A person has Light, and plays `line` for as long as it is legal; and then by search, or gives up.
fn play(learner: &mut Learner, line: &[Move]) -> Record<PikkPakk> {
    let mut game = Record::new(PikkPakk::default());
    while game.outcome().is_none() {
        let chosen = match game.now().to_move() {
            Colour::Black => learner.choose(&game).unwrap().chosen,
            _ if line.is_empty() => PlainSearch { depth: 3, seed: 1 }.choose(&game).unwrap().chosen,
            _ => line
                .get(game.moves().len())
                .copied()
                .filter(|made| game.now().moves().contains(made))
                .unwrap_or(game.now().moves()[0]),
        };
        game.push(chosen).unwrap();
    }
    learner.game_over(&game).unwrap();
    game
}

#[test]
fn a_memorised_win_stops_working_at_once_and_for_good() {
    for seed in 0..4 {
        let folder = tempfile::tempdir().unwrap();
        let mut learner =
            Learner::new(store(&folder, "known"), Temper::Learner, Network::shipped(), seed)
                .unwrap();
        let won = play(&mut learner, &[]);
        assert_eq!(won.outcome(), Some(Outcome::Won(Colour::White)));
        for _ in 0..20 {
            assert_ne!(play(&mut learner, won.moves()).moves(), won.moves());
        }
    }
}

#[test]
fn it_uses_a_person_s_winning_line_itself() {
    let folder = tempfile::tempdir().unwrap();
    let mut learner =
        Learner::new(store(&folder, "known"), Temper::Learner, Network::shipped(), 1).unwrap();
    let mut won = play(&mut learner, &[]);
    let last = won.moves()[won.moves().len() - 1];
    won.truncate(won.moves().len() - 1);
    assert_eq!(learner.choose(&won).unwrap().chosen, last);
    let opinions = learner.opinions(&PikkPakk::default()).unwrap();
    assert!(
        opinions.iter().all(|&(legal, q)| q.is_some_and(|q| q > 0.0) == (legal == won.moves()[0])),
        "{opinions:?}"
    );
}

#[test]
fn a_game_is_learned_once_and_knowledge_moves_between_files() {
    let folder = tempfile::tempdir().unwrap();
    let [own, other, scratch] = ["own", "other", "scratch"].map(|name| store(&folder, name));
    let game =
        play(&mut Learner::new(scratch, Temper::Learner, Network::shipped(), 1).unwrap(), &[]);
    (0..2).for_each(|_| own.learn(Some("one"), &game).unwrap());
    let known = own.knowledge(Temper::Learner).unwrap();
    assert!(known.games == 1 && known.positions > 2);
    own.export(&folder.path().join("copy")).unwrap();
    (0..2).for_each(|_| other.import(&folder.path().join("copy")).unwrap());
    own.reset().unwrap();
    assert_eq!(
        (
            other.knowledge(Temper::Learner).unwrap(),
            own.knowledge(Temper::Learner).unwrap().positions
        ),
        (known, 0)
    );
    std::fs::write(folder.path().join("text"), "not a database, but long enough to have been one")
        .unwrap();
    assert!(other.import(&folder.path().join("text")).is_err());
    assert_eq!(other.knowledge(Temper::Learner).unwrap(), known);
}

#[test]
fn the_schooled_player_beats_the_random_one() {
    let mut schooling = Schooling::new(School::AgainstRandom, 1);
    (0..100).for_each(|_| schooling.play());
    let report = schooling.report(200);
    assert!(report.with_tactics.mean >= 0.85 && report.positions > 1000, "{report:?}");
}
