use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::duel::{Duel, DuelResult};
use sheshbesh_play::backgammon::game::Rules;
use sheshbesh_play::backgammon::players::{EnginePlayer, Level, Player, RandomPlayer};
use sheshbesh_play::backgammon::{Analyst, Brain, Depth, IntegerBrain};

use crate::DEVICE;

type Made<'a> = Result<Box<dyn Player + Send + 'a>, PlayerError>;

fn engine(brain: &dyn Brain) -> Made<'_> {
    Ok(Box::new(EnginePlayer::new(Analyst::alone(brain, Depth::ply(0)))))
}

fn level(name: &str) -> impl Brain {
    Level::named(name).unwrap().cloud(IntegerBrain::shipped("device").unwrap(), 1)
}

fn duel(
    first: &dyn Brain,
    second: &dyn Brain,
    rules: Rules,
    games: u64,
    judged: bool,
) -> DuelResult {
    let first = || engine(first);
    let second = || engine(second);
    let mut duel = Duel::new(rules, games, 1);
    duel.judge = judged.then_some(&*DEVICE);
    duel.run([&first, &second], &|| ()).unwrap()
}

#[test]
fn mirrored_dice_leave_equal_players_exactly_level() {
    for rules in [Rules::CUBELESS, Rules::MONEY, Rules::match_to(3).unwrap()] {
        let result = duel(&*DEVICE, &*DEVICE, rules, 20, false);
        assert_eq!(
            (result.plain.mean, result.plain.standard_error, result.win_rate),
            (0.0, 0.0, 0.5)
        );
    }
}

#[test]
fn the_network_gammons_a_random_player() {
    let random = || -> Made { Ok(Box::new(RandomPlayer { seed: 1 })) };
    let result =
        Duel::new(Rules::CUBELESS, 200, 1).run([&|| engine(&*DEVICE), &random], &|| ()).unwrap();
    assert!(result.plain.mean > 2.0 && result.win_rate > 0.97, "{result:?}");
}

#[test]
fn taking_luck_out_sharpens_a_result_without_moving_it() {
    for (rules, games) in [(Rules::CUBELESS, 300), (Rules::match_to(3).unwrap(), 150)] {
        let sharp = duel(&*DEVICE, &level("intermediate"), rules, games, true);
        let adjusted = sharp.luck_adjusted.unwrap();
        let many = duel(&*DEVICE, &level("intermediate"), rules, 20 * games, false).plain;
        assert!(adjusted.standard_error < sharp.plain.standard_error / 2.0, "{sharp:?}");
        assert!(
            (adjusted.mean - many.mean).abs()
                < 3.0 * adjusted.standard_error.hypot(many.standard_error),
            "{adjusted:?} {many:?}"
        );
    }
}

#[test]
fn each_weak_level_loses_to_the_next() {
    for pair in ["beginner", "casual", "intermediate", "advanced", "expert"].windows(2) {
        let result = duel(&level(pair[1]), &level(pair[0]), Rules::CUBELESS, 240, true)
            .luck_adjusted
            .unwrap();
        assert!(result.mean > result.margin(), "{pair:?}: {result:?}");
    }
}

#[test]
fn a_duel_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| duel(&*DEVICE, &level("beginner"), Rules::MONEY, 100, false).plain)
    };
    assert_eq!(on(1), on(3));
}
