//! Nackgammon and tavla, through a whole match.

use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::Depth;
use sheshbesh_play::backgammon::formats::{read_record, write_mat};
use sheshbesh_play::backgammon::game::{Action, Rules, Seat, Session, Variant};
use sheshbesh_play::backgammon::players::RandomPlayer;
use sheshbesh_play::backgammon::study::{analyze, rollout};

use crate::{DEVICE, analyst, at, session};

fn whole_match(variant: Variant) -> Session {
    let mut rules = Rules::match_to(5).unwrap();
    rules.variant = variant;
    let mut session = session(rules, 3);
    while session.situation().match_winner().is_none() {
        if session.next_game().is_err() {
            session.let_act(&mut RandomPlayer { seed: 1 }).unwrap();
        }
    }
    session
}

#[test]
fn each_variant_holds_in_every_game_and_in_both_kinds_of_file() {
    for (variant, pips, has_cube) in
        [(Variant::Nackgammon, 194, true), (Variant::Tavla, 167, false)]
    {
        let session = whole_match(variant);
        let record = session.record();
        assert!(record.games().len() > 1);
        for start in record.games().iter().map(|game| game.start()) {
            assert_eq!(Seat::BOTH.map(|seat| start.side(seat).pips()), [pips; 2]);
            assert_eq!(start.rules().cube, has_cube);
        }
        assert_eq!(Session::open(&session.save("")).unwrap().0, session);
        assert_eq!(&read_record(&write_mat(record).unwrap()).unwrap(), record);
        assert!(analyze(record, &*DEVICE, Depth::ply(0), &|| true).players[0].decisions > 20);
    }
}

#[test]
fn gnu_backgammons_nackgammon_is_read() {
    let record =
        read_record("(;FF[4]GM[6]RU[Nackgammon]MI[length:0][game:0][ws:0][bs:0];W[21wuwv])")
            .unwrap();
    assert_eq!(record.now().side(Seat::First).counts()[21..25], [1, 1, 0, 2]);
}

#[test]
fn in_tavla_a_backgammon_pays_two_in_play_in_the_search_and_in_a_rollout() {
    let mut setup = at("XGID=-Ao-----------------------:0:0:1:00:0:0:0:0:0").setup();
    for (variant, points) in [(Variant::Backgammon, 3), (Variant::Tavla, 2)] {
        setup.rules.variant = variant;
        let now = setup.checked().unwrap();
        let rolled = now.after(Action::Roll("21".parse().unwrap())).unwrap();
        assert_eq!(
            rolled.after(rolled.forced_play().unwrap()).unwrap().outcome().unwrap().points,
            points
        );
        assert_eq!(now.points_for(Win::Backgammon), points);
        let searched: f64 = analyst(2).cube(now.position(), now.stakes()).no_double.to_num();
        let rolled_out =
            rollout(&now, &[], &*DEVICE, Depth::ply(0), (36, 1), &|| true).unwrap().equity.mean;
        assert!(
            [searched, rolled_out].iter().all(|equity| (equity - f64::from(points)).abs() < 0.001)
        );
    }
}
