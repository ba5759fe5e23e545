use proptest::prelude::*;
use sheshbesh_engine::backgammon::Equity;
use sheshbesh_play::backgammon::formats::{gnubg_id, read_position, xgid};
use sheshbesh_play::backgammon::game::{Action, Phase, Seat};

use crate::{analyst, at, seeded, wild_session};

#[test]
fn an_xgid_gives_its_position_dice_and_rules() {
    let situation = at("XGID=-aa---EBB---dDa--c-e----B-:0:0:1:16:0:0:3:0:8");
    assert_eq!(situation.position().to_string(), "4HPkASjg2+ABMA");
    assert_eq!(situation.phase(), Phase::ToMove("61".parse().unwrap()));
    assert!(situation.rules().jacoby && situation.rules().beavers);
}

#[test]
fn both_ids_name_the_state_that_gnu_backgammon_means_by_them() {
    // Pairs that GNU Backgammon 1.07 gives.
    for (gnubg, xg) in [
        ("4HPwATDgc/ABMA:cImqAEAAAAAE", "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:4:0:5:10"),
        ("7p0bAADnXAQIcA:EoFuACAAEAAE", "XGID=c-CDC-CBa-------a--ac-c-c-:2:1:-1:53:2:2:0:3:10"),
        ("d3cMAEDbbgMFAA:AQFpAAAAAAAE", "XGID=-CCCC--B----aa-----bbcbbbA:1:-1:-1:22:0:0:0:3:10"),
    ] {
        assert_eq!((xgid(&at(gnubg)).as_str(), gnubg_id(&at(xg)).as_str()), (xg, gnubg));
    }
    let doubled = at("4HPwATCwZ/ABMA:cBGgAAAAAAAE");
    assert_eq!((doubled.phase(), doubled.to_act()), (Phase::Doubled, Seat::First));
}

#[test]
fn an_id_is_found_in_what_people_paste() {
    let id = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10";
    let gnubg = gnubg_id(&at(id));
    let (position, rest) = gnubg.split_once(':').unwrap();
    for pasted in [
        format!("\"XGID={id}\"."),
        format!("xgid = {}", id.replace(':', " : ")),
        format!(
            "XGID={id}\r\n\r\nX:Ann   O:Ben\r\nScore is X:0 O:0 7 pt.(s) match.\r\n +13-14-15-16"
        ),
        format!("Look at this one:\n{id}\nWhat would you do?"),
        format!("{position} {rest}"),
        format!("{position} : {rest}"),
        format!("GNUbg ID: {gnubg}"),
        format!("Position ID: {position} Match ID: {rest}"),
        format!("Match ID: {rest}, Position ID: {position}"),
        format!(
            " GNU Backgammon  Position ID: {position}\n                 Match ID   : {rest}\n +13-14-15"
        ),
    ] {
        assert_eq!(at(&pasted), at(id), "{pasted}");
    }
    assert!(read_position(&format!("Position ID: {position} Match ID: {}", &rest[1..])).is_err());
}

#[test]
fn the_limit_of_the_cube_is_obeyed_and_written_back() {
    let id = |cube: u32, limit: u32| {
        format!("XGID=-D----------------------d-:{cube}:1:1:00:0:0:0:0:{limit}")
    };
    for (cube, limit, may_double) in
        [(2, 3, true), (3, 3, false), (0, 0, false), (9, 10, true), (10, 10, false), (10, 12, true)]
    {
        let now = at(&id(cube, limit));
        assert_eq!((now.may_double(), now.after(Action::Double).is_ok()), (may_double, may_double));
        assert_eq!(xgid(&now), id(cube, limit));
    }
    // A cube that cannot come back is worth less to the player who takes it.
    let taken = |limit| {
        let now = at(&format!("XGID=-b----E-C---eE---c-e----B-:1:1:1:00:0:0:0:0:{limit}"));
        analyst(1).cube(now.position(), now.stakes()).double_take
    };
    assert!(taken(2) > taken(10) + Equity::lit("0.1"));
}

#[test]
fn a_bad_id_is_refused_with_its_cause() {
    for (id, words) in [
        ("4HPwATDgc/ABM", "14 characters"),
        ("4HPwATDgc/ABMA:cImq", "12 characters"),
        ("4HPwATDgc/ABMA:cImqAEAAAA==", "only letters"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1", "ten fields"),
        ("XGID=-b----F-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "16 checkers"),
        ("XGID=-b----E-C---eE---c-e----B!:0:0:1:00:0:0:0:0:10", "character 26"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:71:0:0:0:0:10", "not 7"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:5:0:0:5:10", "already over"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:27:10", "at most 25"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:1:1:1:5:10", "Crawford"),
        ("XGID=-b----E-C---eE---c-e----B-:1:-1:1:D:0:0:0:0:10", "owns the cube"),
    ] {
        let message = read_position(id).unwrap_err().to_string();
        assert!(message.contains(words), "{id}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn ids_read_back_as_what_was_written(seed: u64, steps in 1..300u64) {
        let now = *wild_session(seed, steps).situation();
        prop_assume!(now.outcome().is_none() && now.phase() != Phase::Opening);
        let from_xgid = at(&xgid(&now));
        prop_assert_eq!((from_xgid.position(), from_xgid.stakes(), from_xgid.phase()), (now.position(), now.stakes(), now.phase()));
        prop_assert_eq!(gnubg_id(&at(&gnubg_id(&now))), gnubg_id(&from_xgid));
    }

    #[test]
    fn whatever_is_accepted_can_be_used(
        id in "4HPwATDgc/ABMA:[A-Za-z0-9+/]{3}[AQgw][AB][AE]AAAAA[AE]|XGID=-b----E-C---eE---c-e----B-(:(-1|0|1|1|2|13|31|D|4294967295)){9}|\\PC{0,30}",
    ) {
        if let Ok(situation) = read_position(&id) {
            prop_assert_eq!(at(&xgid(&situation)).stakes(), situation.stakes());
        }
    }
}
