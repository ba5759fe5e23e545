//! Every game's rules, search, files and protocols; and backgammon's cube and study.

mod boards;
mod connect6;
mod controller;
mod cube;
mod desk;
mod draft;
mod draughts;
mod duels;
mod game;
mod gomoku;
mod ids;
mod lookahead;
mod match_files;
mod match_quirks;
mod pikkpakk;
mod protocols;
mod races;
mod rollouts;
mod strategy_controller;
mod strength;
mod study;
mod variants;
mod xg;

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::formats::read_position;
use sheshbesh_play::backgammon::game::{Action, DiceSource, Phase, Rules, Session, Situation};
use sheshbesh_play::backgammon::players::RandomPlayer;
use sheshbesh_play::backgammon::{Analyst, Depth, IntegerBrain};

static DEVICE: LazyLock<IntegerBrain> = LazyLock::new(|| IntegerBrain::shipped("device").unwrap());

fn analyst(ply: u8) -> Analyst<'static> {
    Analyst::alone(&*DEVICE, Depth::ply(ply))
}

fn at(id: &str) -> Situation {
    read_position(id).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn session(rules: Rules, seed: u64) -> Session {
    Session::new(["Ann".into(), "Bén".into()], rules, DiceSource::Seed(seed.to_string()))
}

/// A session of `steps` random actions, with doubles, passes, beavers and resignations among them.
fn wild_session(seed: u64, steps: u64) -> Session {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut rules = Rules::match_to([0, 0, 1, 3, 7, 25][rng.random_range(0..6)]).unwrap();
    rules.jacoby = rng.random();
    rules.beavers = rng.random();
    rules.crawford = !rules.is_match() || rng.random_bool(0.8);
    let mut session = session(rules, seed);
    for _ in 0..steps {
        let now = *session.situation();
        let done = match (now.phase(), rng.random_range(0..200)) {
            (Phase::Over(_), _) if now.match_winner().is_some() => break,
            (Phase::Over(_), _) => session.next_game(),
            (Phase::Doubled, 0..40) if now.may_beaver() => session.act(Action::Beaver),
            (Phase::Doubled, 0..100) => session.act(Action::Pass),
            (Phase::ToRoll, 0..5) if now.may_double() => session.act(Action::Double),
            (Phase::ToRoll, 5) => {
                session.act(Action::Resign(now.on_roll(), now.points_for(Win::Gammon)))
            }
            _ => session.let_act(&mut RandomPlayer { seed }).map(drop),
        };
        done.unwrap();
    }
    session
}
