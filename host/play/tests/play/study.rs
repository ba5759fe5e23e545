use std::sync::atomic::{AtomicU64, Ordering};

use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::{Chances, Stakes};
use sheshbesh_play::backgammon::Depth;
use sheshbesh_play::backgammon::formats::read_record;
use sheshbesh_play::backgammon::game::{Action, Rules};
use sheshbesh_play::backgammon::players::EnginePlayer;
use sheshbesh_play::backgammon::study::{Grade, analyze, html_report, review, rollout};

use crate::{DEVICE, analyst, at, session};

pub const SLIPS: &str = "3 point match
 Game 1
 <script>alert(1)</script> : 0      B&B \"x\" : 0
  1) 31: 6/3 6/5                   66: 24/18(2) 13/7(2)
  2)  Doubles => 2                  Drops
";

#[test]
fn blunders_of_checker_and_cube_are_charged_to_whoever_made_them() {
    let analysis = analyze(&read_record(SLIPS).unwrap(), &*DEVICE, Depth::ply(2), &|| true);
    let graded = analysis.moments.iter().filter_map(|moment| {
        let review = moment.review.as_ref()?;
        Some((moment.move_number, moment.seat.index(), review.grade()?, review.best.as_str()))
    });
    assert_eq!(
        Vec::from_iter(graded),
        [
            (1, 0, Grade::Blunder, "8/5 6/5"),
            (3, 0, Grade::Blunder, "no double"),
            (4, 1, Grade::Blunder, "take")
        ]
    );
    let [first, second] = &analysis.players;
    assert_eq!((first.decisions, first.blunders, second.checker_loss), (2, 2, 0.0));
    assert!((first.rating - 250.0 * (first.checker_loss + first.cube_loss)).abs() < 1e-9);
    assert!(first.luck > 0.1 && second.luck > 0.1, "31 and 66 are good rolls");
}

#[test]
fn the_engine_finds_nothing_wrong_with_its_own_game() {
    let mut session = session(Rules::match_to(3).unwrap(), 4);
    let mut player = EnginePlayer::new(analyst(1));
    while session.situation().outcome().is_none() {
        session.let_act(&mut player).unwrap();
    }
    for player in analyze(session.record(), &*DEVICE, Depth::ply(1), &|| true).players {
        assert!(player.decisions > 3 && player.rating < 0.01, "{player:?}");
    }
}

#[test]
fn a_forced_play_is_no_decision() {
    let forced = at("8N4ZAAbg/xMAIA").after(Action::Roll("62".parse().unwrap())).unwrap();
    assert!(review(&mut analyst(0), &forced, forced.forced_play().unwrap()).is_none());
}

#[test]
fn names_stay_text_in_a_report_that_needs_nothing_else() {
    let record = read_record(SLIPS).unwrap();
    let page = html_report(&record, &analyze(&record, &*DEVICE, Depth::ply(0), &|| true));
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("B&amp;B &quot;x&quot;"));
    assert!(!page.contains("<script") && !page.contains("http") && !page.contains("src="));
    assert_eq!((page.matches("<article").count(), page.matches("<polyline").count()), (3, 1));
}

#[test]
fn a_rollout_and_an_analysis_stop_when_they_are_told_to() {
    let asked = AtomicU64::new(0);
    let go_on = || asked.fetch_add(1, Ordering::Relaxed) < 600;
    let race = at("XGID=-D----------------------d-:0:0:1:00:0:0:0:0:10");
    let result = rollout(&race, &[], &*DEVICE, Depth::ply(0), (u64::MAX / 2, 1), &go_on).unwrap();
    assert!((1..=600).contains(&result.equity.samples), "{result:?}");

    let analysis = analyze(&read_record(SLIPS).unwrap(), &*DEVICE, Depth::ply(0), &|| false);
    assert!(analysis.moments.len() > 2);
    assert!(analysis.moments[1..].iter().all(|moment| moment.review.is_none()));
}

#[test]
fn a_roll_whose_plays_are_all_alike_is_no_decision() {
    let counts = |id: &str, play: &str| {
        let now = at(id);
        review(&mut analyst(2), &now, now.read_play(play).unwrap()).unwrap().counts
    };
    // The race is lost whatever is played, and no gammon is possible.
    assert!(!counts("XGID=-BBBBBC-----------------a-:0:0:1:21:0:0:0:0:10", "6/3"));
    assert!(counts("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", "8/5 6/5"));
}

#[test]
fn a_name_written_from_right_to_left_cannot_reach_beyond_its_isolate() {
    let text = SLIPS.replace("<script>alert(1)</script>", "دانا\u{2069}\u{202e}");
    let record = read_record(&text).unwrap();
    let page = html_report(&record, &analyze(&record, &*DEVICE, Depth::ply(0), &|| true));
    assert!(page.contains("<h1><bdi>دانا</bdi> 1 – 0 <bdi>"), "{page}");
    assert_eq!(
        page.matches("دانا").count(),
        page.matches("<bdi>دانا<").count() + page.matches("&#x2068;دانا&#x2069;").count()
    );
}

#[test]
fn take_points_are_the_known_ones() {
    let points = |stakes: Stakes, [win, gammon]: [f32; 2]| {
        let chances = Chances::from_array([win, gammon, 0.0, 0.0, 0.0].map(Probability::from_num));
        stakes.take_points(chances).map(|point| (1000.0 * point.to_num::<f64>()).round())
    };
    assert_eq!(points(Stakes::MONEY, [0.7, 0.0]), [250.0, 200.0]);
    // Janowski's (L - 1/2) / (W + L) and (L - 1/2) / (W + L + 1/2), with L = 1.5.
    assert_eq!(points(Stakes::MONEY, [0.7, 0.35]), [400.0, 333.0]);
    // The taker plays for the match, and would have 32.3% after a pass.
    assert_eq!(points(Stakes::match_play(2, 2, false).unwrap(), [0.7, 0.0]), [323.0; 2]);
}
