use std::time::Duration;

use sheshbesh_engine::backgammon::{
    CacheEntry, Dice, Evaluator, Limits, Lookahead, Networks, Position, SHORTLIST, Search, Stakes,
};
use sheshbesh_play::backgammon::game::{Phase, Situation};
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};

use crate::{DEVICE, analyst, wild_session};

fn decisions(count: usize) -> Vec<(Situation, Dice)> {
    let rolled = |now: Situation| {
        if let Phase::ToMove(dice) = now.phase() { Some((now, dice)) } else { None }
    };
    (0..)
        .filter_map(|seed| rolled(*wild_session(seed, 7 + 3 * seed).situation()))
        .take(count)
        .collect()
}

/// Cubeless expectimax as a textbook gives it.
fn expectimax(network: &mut impl Evaluator, position: &Position, ply: u8) -> f64 {
    if ply == 0 || position.ending().is_some() {
        return network.evaluate(position).equity().to_num();
    }
    let branch = |dice: Dice| {
        let (best, _) = network.best_play(position, dice);
        -f64::from(dice.ways()) / 36.0 * expectimax(network, best.result(), ply - 1)
    };
    Dice::ALL.into_iter().map(branch).sum()
}

#[test]
fn without_a_pruner_the_search_is_plain_expectimax() {
    let mut search = Search::new(
        Networks { pruner: None, ..DEVICE.networks() },
        [const { CacheEntry::EMPTY }; 64],
    );
    for (situation, _) in decisions(8) {
        for ply in 0..=2 {
            let found =
                search.judge_cube(situation.position(), Stakes::MONEY.cubeless(), Limits::ply(ply));
            let expected = expectimax(&mut DEVICE.networks().main, situation.position(), ply);
            assert!(
                (found.no_double.to_num::<f64>() - expected).abs() < 1e-5,
                "{found:?} is not {expected}"
            );
        }
    }
}

#[test]
fn threads_and_the_cache_do_not_change_an_answer() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (ply, count) in [(2, 25), (3, 2)] {
        let mut team = pool.install(|| Analyst::new(&*DEVICE, Depth::ply(ply)));
        for (situation, dice) in decisions(count) {
            let position = situation.position();
            let stakes = situation.stakes();
            let alone =
                (analyst(ply).rank(position, dice, stakes, 9), analyst(ply).cube(position, stakes));
            for _ in 0..2 {
                assert_eq!(
                    pool.install(|| (
                        team.rank(position, dice, stakes, 9),
                        team.cube(position, stakes)
                    )),
                    alone
                );
            }
        }
    }
}

#[test]
fn a_search_out_of_work_or_time_answers_with_what_it_has() {
    let dice = "43".parse().unwrap();
    let within = |rolls, time| {
        let mut depth = Depth::ply(3);
        depth.rolls = rolls;
        depth.time = time;
        let mut analyst = Analyst::alone(&*DEVICE, depth);
        (
            analyst.rank(&Position::START, dice, Stakes::MONEY, 1)[0],
            analyst.cube(&Position::START, Stakes::MONEY).ply,
        )
    };
    let at_a_glance = analyst(0).choose(&Position::START, dice, Stakes::MONEY);
    assert_eq!(within(Some(20), None), (at_a_glance, 0));
    assert_eq!(within(None, Some(Duration::ZERO)), (at_a_glance, 0));
    for (rolls, ply) in [(400, 1), (5000, 2)] {
        let (play, cube_ply) = within(Some(rolls), None);
        assert_eq!((play.ply, cube_ply), (ply, ply));
    }
}

#[test]
fn a_full_ranking_has_every_play_once_with_the_choice_first() {
    for (situation, dice) in decisions(20) {
        let position = situation.position();
        let stakes = situation.stakes();
        let mut legal = Vec::new();
        position.for_each_play(dice, |candidate| legal.push(*candidate.result()));
        for ply in [0, 1] {
            let plays = analyst(ply).rank(position, dice, stakes, usize::MAX);
            let mut listed: Vec<_> = plays.iter().map(|play| *play.candidate.result()).collect();
            listed.sort();
            legal.sort();
            assert_eq!(listed, legal);
            assert!(plays.is_sorted_by_key(|play| play.order()) && plays[0].ply == ply);
        }
    }
}

#[test]
fn no_play_that_looks_better_than_the_choice_is_left_unexamined() {
    let mut search = Search::new(DEVICE.networks(), []);
    let mut late_entries = 0;
    for (situation, dice) in decisions(400) {
        let mut rank =
            |limits| search.rank_plays(situation.position(), dice, Stakes::MONEY, limits);
        let favourite = rank(Limits::ply(0))[0];
        let plays = rank(Limits::ply(1).comparing(1));
        assert!(plays.iter().all(|play| play.equity <= plays[0].equity), "{plays:?}");
        let far_behind = rank(Limits::ply(0).comparing(SHORTLIST))
            .into_iter()
            .filter(|play| favourite.equity - play.equity > 0.13);
        let is_examined = |candidate| plays.iter().any(|p| p.candidate == candidate && p.ply == 1);
        late_entries += far_behind.filter(|play| is_examined(play.candidate)).count();
    }
    assert!(late_entries > 0);
}

#[test]
fn the_book_opening_plays_are_found() {
    for (dice, book) in [
        ("31", "8/5 6/5"),
        ("42", "8/4 6/4"),
        ("61", "13/7 8/7"),
        ("53", "8/3 6/3"),
        ("65", "24/13"),
    ] {
        let chosen = analyst(2).choose(&Position::START, dice.parse().unwrap(), Stakes::MONEY);
        assert_eq!(chosen.candidate.play().to_string(), book);
    }
}

#[test]
fn the_shipped_networks_keep_to_their_sizes() {
    assert!(sheshbesh_weights::DEVICE.len() <= 128 << 10);
    for name in sheshbesh_weights::NAMES {
        assert!(
            sheshbesh_play::backgammon::IntegerBrain::shipped(name).unwrap().bytes().len()
                <= 4 << 20
        );
    }
}
