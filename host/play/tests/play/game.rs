use proptest::prelude::*;
use sheshbesh_engine::backgammon::{Dice, Position, Win};
use sheshbesh_play::backgammon::game::{
    Action, DiceSource, FairDice, GameError, Phase, Rules, SaveError, Seat, Session, SessionError,
    Situation,
};
use sheshbesh_play::backgammon::players::{EnginePlayer, RandomPlayer};

use crate::{analyst, at, seeded, session, wild_session};

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

fn after(situation: Situation, actions: &[Action]) -> Situation {
    actions.iter().fold(situation, |now, &action| now.after(action).unwrap())
}

/// The second seat bears off its last checker for a gammon, under the given tail of an XGID.
fn gammon(cube_and_owner: &str, rest: &str) -> Situation {
    let rolled = at(&format!("XGID=-A-----------------o------:{cube_and_owner}:1:21:{rest}"));
    after(rolled, &[rolled.forced_play().unwrap()])
}

#[test]
fn a_gammon_pays_twice_the_cube_unless_jacoby_and_a_centred_cube() {
    assert_eq!(gammon("0:0", "0:0:0:0:10").score(), [0, 2]);
    assert_eq!(gammon("2:-1", "0:0:0:0:10").score(), [0, 8]);
    assert_eq!(gammon("0:0", "0:0:1:0:10").score(), [0, 1]);
    assert_eq!(gammon("1:1", "0:0:1:0:10").score(), [0, 4]);
}

#[test]
fn the_crawford_game_comes_once_and_has_no_cube() {
    let crawford = gammon("0:0", "2:1:0:5:10").next_game().unwrap();
    assert!(crawford.is_crawford_game());
    let opened = after(crawford, &[Action::Open(Seat::Second, dice("31"))]);
    let to_roll = after(opened, &[opened.read_play("8/5 6/5").unwrap()]);
    assert_eq!(
        to_roll.after(Action::Double),
        Err(GameError::MayNotDouble("this is the Crawford game"))
    );

    // The trailer reaching match point as well does not bring another.
    for points in [1, 3] {
        assert!(
            !after(to_roll, &[Action::Resign(Seat::Second, points)])
                .next_game()
                .unwrap()
                .is_crawford_game()
        );
    }
    let won = after(to_roll, &[Action::Resign(Seat::First, 1)]);
    assert_eq!((won.match_winner(), won.next_game()), (Some(Seat::Second), None));
}

#[test]
fn the_taker_owns_the_cube_and_a_beaver_turns_it_twice() {
    let doubled =
        after(at("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:2:0:10"), &[Action::Double]);
    assert_eq!(doubled.to_act(), Seat::First);
    for (answer, cube) in [(Action::Take, 2), (Action::Beaver, 4)] {
        let taken = after(doubled, &[answer]);
        assert_eq!(
            (taken.cube(), taken.cube_owner(), taken.to_act()),
            (cube, Some(Seat::First), Seat::Second)
        );
        assert_eq!(
            taken.after(Action::Double),
            Err(GameError::MayNotDouble("the opponent owns the cube"))
        );
    }
    assert_eq!(after(doubled, &[Action::Pass]).score(), [0, 1]);
    assert_eq!(
        after(at("start"), &[Action::Double]).after(Action::Beaver),
        Err(GameError::NoBeavers)
    );
}

#[test]
fn actions_out_of_turn_are_refused() {
    let start = Situation::start(Rules::MONEY);
    assert_eq!(start.after(Action::Open(Seat::First, dice("33"))), Err(GameError::OpeningDouble));
    let rolled = after(start, &[Action::Open(Seat::First, dice("31"))]);
    for action in [Action::Double, Action::Take, Action::Roll(dice("66"))] {
        assert!(matches!(rolled.after(action), Err(GameError::OutOfTurn(_))));
    }
    let of_another_roll = Position::START.read_play(dice("65"), "24/13").unwrap();
    assert!(matches!(rolled.after(Action::Play(of_another_roll)), Err(GameError::Play(_))));
    assert!(matches!(
        rolled.after(Action::Resign(Seat::First, 4)),
        Err(GameError::Resignation { .. })
    ));
}

#[test]
fn undo_leaves_the_same_roll_to_be_played() {
    let mut session = Session::new(["Ann".into(), "Ben".into()], Rules::MONEY, DiceSource::Typed);
    session.act(Action::Open(Seat::Second, dice("54"))).unwrap();
    assert!(!session.undo(&[Seat::Second]));
    session.act(session.situation().read_play("24/20 13/8").unwrap()).unwrap();
    assert!(session.undo(&[Seat::Second]));
    assert_eq!(
        (*session.situation().position(), session.situation().phase()),
        (Position::START, Phase::ToMove(dice("54")))
    );
}

#[test]
fn the_rolls_are_those_of_the_seed_whatever_is_played_or_undone() {
    let rolls = |player: u64| {
        let mut session = session(Rules::CUBELESS, 5);
        for step in 0..70 {
            session.let_act(&mut RandomPlayer { seed: player + step }).unwrap();
            if step % 17 == 16 {
                assert!(session.undo(&[Seat::First]));
            }
        }
        let actions = session.record().games()[0].history().iter().map(|(_, action)| *action);
        actions.filter(|action| !matches!(action, Action::Play(_))).take(20).collect::<Vec<_>>()
    };
    let fixed: Vec<_> = (1..=20).map(|roll| FairDice("5").action(1, roll)).collect();
    assert_eq!([rolls(1), rolls(1000)], [fixed.clone(), fixed]);
    let chosen = session(Rules::MONEY, 5).act(Action::Open(Seat::First, dice("66")));
    assert!(matches!(chosen, Err(SessionError::FixedDice)));
}

#[test]
fn the_dice_follow_the_documented_recipe_and_are_fair() {
    // `printf abc | sha256sum`, and `printf abc:1:2 | sha256sum`, which starts b464.
    assert!(FairDice("abc").commitment().starts_with("ba7816bf8f01cfea"));
    assert_eq!(FairDice("abc").action(1, 2), Action::Roll(dice("15")));
    let rolls: Vec<_> = (2..36_002).map(|roll| FairDice("abc").action(1, roll)).collect();
    let deviation = |dice: &Dice| {
        let seen = rolls.iter().filter(|&&roll| roll == Action::Roll(*dice)).count() as f64;
        let expected = 1000.0 * f64::from(dice.ways());
        (seen - expected).powi(2) / expected
    };
    // Chi-squared with 20 degrees of freedom passes 45.3 once in a thousand.
    assert!(Dice::ALL.iter().map(deviation).sum::<f64>() < 45.3);
}

#[test]
fn the_engine_accepts_only_a_resignation_that_is_worth_what_it_expects() {
    let accepts = |id: &str, win| {
        let mut session =
            Session::starting_at(["Ann".into(), "Ben".into()], at(id), DiceSource::Typed);
        session.offer_resignation(Seat::First, win, &mut EnginePlayer::new(analyst(1))).unwrap()
    };
    assert!(accepts("start", Win::Single));
    assert!(!accepts("XGID=-A-----------------o------:0:0:1:00:0:0:0:0:10", Win::Single));
    assert!(accepts("XGID=-A-----------------o------:0:0:1:00:0:0:0:0:10", Win::Gammon));
    // One point is all that it needs.
    assert!(accepts("XGID=-A-----------------o------:0:0:1:00:4:0:1:5:10", Win::Single));
}

#[test]
fn a_saved_game_with_other_dice_or_a_later_version_is_refused() {
    let saved = wild_session(3, 12).save("master");
    let at = saved.find("\"roll ").unwrap() + 6;
    let other_dice = if &saved[at..at + 2] == "66" { "55" } else { "66" };
    let message = Session::open(&format!("{}{other_dice}{}", &saved[..at], &saved[at + 2..]))
        .unwrap_err()
        .to_string();
    assert!(message.starts_with("game 1, action 3") && message.contains("seed"), "{message}");
    assert!(matches!(
        Session::open(&saved.replace("\"version\": 1", "\"version\": 2")),
        Err(SaveError::Newer(2))
    ));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_session_saved_at_any_moment_opens_the_same(seed: u64, steps in 0..900u64) {
        let session = wild_session(seed, steps);
        prop_assert_eq!(Session::open(&session.save("casual")).unwrap(), (session, "casual".into()));
    }
}
