use sheshbesh_engine::backgammon::{Basis, Candidate, Position, Stakes};
use sheshbesh_play::backgammon::game::{Action, Situation};
use sheshbesh_play::backgammon::study::{RolloutPlan, review, rollout};
use sheshbesh_play::backgammon::{Analyst, Depth};

use crate::{DEVICE, analyst, at};

#[test]
fn a_rollout_of_an_ending_that_can_be_counted_gives_its_exact_value() {
    let two_rolls = at("XGID=-D----------------------d-:0:0:1:00:0:0:0:0:10");
    let result =
        rollout(&two_rolls.cubeless(), &[], &*DEVICE, Depth::ply(1), (200, 1), &|| true).unwrap();
    assert!(
        (result.equity.mean - 26.0 / 36.0).abs() < 1e-4 && result.equity.standard_error < 1e-4,
        "{result:?}"
    );
    assert!((result.chances[0].mean - 31.0 / 36.0).abs() < 1e-4);
    let taken = rollout(
        &two_rolls,
        &[Action::Double, Action::Take],
        &*DEVICE,
        Depth::ply(1),
        (200, 1),
        &|| true,
    )
    .unwrap();
    assert!((taken.equity.mean - 52.0 / 36.0).abs() < 0.02, "{taken:?}");
}

#[test]
fn a_rollout_repeats_for_a_seed_and_is_sharper_than_its_bare_results() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            rollout(&at("start").cubeless(), &[], &*DEVICE, Depth::ply(0), (120, seed), &|| true)
                .unwrap()
        })
    };
    let result = on(1, 1);
    assert_eq!(result.equity, on(3, 1).equity);
    assert_ne!(result.equity, on(1, 2).equity);
    assert!(result.equity.standard_error < result.plain_equity.standard_error / 4.0, "{result:?}");
    assert!(
        (result.equity.mean - result.plain_equity.mean).abs()
            < 3.0 * result.plain_equity.standard_error
    );
}

fn opening(dice: &str, plays: &[&str]) -> (Situation, Vec<Candidate>) {
    let dice = dice.parse().unwrap();
    let plays = plays.iter().map(|text| Position::START.read_play(dice, text).unwrap());
    (at("start").after(Action::Roll(dice)).unwrap(), plays.collect())
}

#[test]
fn thirty_six_trials_of_one_roll_are_two_plies() {
    let mut plan = RolloutPlan::new(36, 5);
    plan.truncation = Some(1);
    for id in ["4HPkASjg2+ABMA", "XGID=-A-Bb-DBB---bBa---bcbbaA-A:0:0:-1:00:4:1:0:7:10"] {
        let situation = at(id).cubeless();
        let (_, result) = plan.lines(&situation, 1, &*DEVICE, &|_| true)[0];
        let searched = analyst(2).cube(situation.position(), situation.stakes());
        assert!((result.equity.mean - searched.no_double.to_num::<f64>()).abs() < 1e-4, "{id}");
        assert!(
            (result.chances[0].mean - searched.chances.win.to_num::<f64>()).abs() < 1e-4,
            "{id}"
        );
    }
}

#[test]
fn stopping_early_drops_a_bad_play_and_goes_on_with_the_close_ones() {
    let (situation, plays) = opening("43", &["6/2 6/3", "24/21 13/9", "13/9 13/10"]);
    let mut plan = RolloutPlan::new(216, 1);
    plan.truncation = Some(3);
    plan.stop_early = true;
    let lines = plan.plays(&situation, &plays, &*DEVICE, &|| true).unwrap();
    assert_eq!(lines[2].0.to_string(), "6/3 6/2");
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line.1.equity.samples)), [216, 216, 144]);

    plan.trials = u64::MAX;
    let cube = plan.lines(&at("start"), 1, &*DEVICE, &|_| true);
    assert!(cube.len() == 2 && cube.iter().all(|line| line.1.equity.samples == 144));
}

#[test]
fn deep_rolls_out_only_what_is_close_and_answers_alike_on_any_threads() {
    let rank = |threads, dice: &str| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let dice = dice.parse().unwrap();
        pool.install(|| {
            Analyst::new(&*DEVICE, Depth::DEEP).rank(&Position::START, dice, Stakes::MONEY, 99)
        })
    };
    let close = rank(1, "43");
    assert!(close[..2].iter().all(|play| matches!(play.basis, Basis::Rollout(36..))));
    assert!(close.len() == 17 && close[16].basis == Basis::Search);
    assert!(close.is_sorted_by_key(|play| play.order()) && close == rank(3, "43"));
    assert_eq!(
        rank(1, "31")[0],
        analyst(2).rank(&Position::START, "31".parse().unwrap(), Stakes::MONEY, 2)[0]
    );

    let mut deep = Analyst::alone(&*DEVICE, Depth::DEEP);
    assert_eq!(deep.cube(&Position::START, Stakes::MONEY).basis, Basis::Search);
    let race = at("XGID=---BBBCB-B-B--b-b-bcbbb---:0:0:1:00:0:0:0:0:10");
    let race = (0..8)
        .map(|away| Stakes::match_play(2 + away / 4, 2 + away % 4, false).unwrap())
        .map(|stakes| deep.cube(race.position(), stakes));
    assert!(
        Vec::from_iter(race).iter().any(|verdict| matches!(verdict.basis, Basis::Rollout(36..)))
    );
}

#[test]
fn a_deep_review_rolls_out_the_play_that_was_made_however_bad() {
    let (situation, plays) = opening("31", &["6/3 6/5"]);
    let mut deep = Analyst::alone(&*DEVICE, Depth::DEEP);
    let deeply = review(&mut deep, &situation, Action::Play(plays[0])).unwrap();
    let searched = review(&mut analyst(2), &situation, Action::Play(plays[0])).unwrap();
    assert!(deeply.loss != searched.loss && (deeply.loss - searched.loss).abs() < 0.06);
    assert_eq!(deeply.best, "8/5 6/5");
}
