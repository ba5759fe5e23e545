//! How much equity the shipped networks give up, as GNU Backgammon judges it. The limits leave
//! room for the judge's own errors, and a network or a search that gets clearly weaker breaks them.

use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::backgammon::{Analyst, Depth, IntegerBrain};

use crate::{DEVICE, at};

/// The performance rating over a table: 500 times the mean loss.
fn rating(table: &str, mut loss: impl FnMut([&str; 3]) -> f64) -> f64 {
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    let fields = rows.map(|row| Vec::from_iter(row.split('\t')).try_into().unwrap());
    let losses: Vec<f64> = fields.map(&mut loss).collect();
    assert!(losses.len() >= 150);
    500.0 * losses.iter().sum::<f64>() / losses.len() as f64
}

fn checker_rating(analyst: &mut Analyst) -> f64 {
    rating(include_str!("gnubg_plays.tsv"), |[id, dice, plays]| {
        let now = at(id).cubeless();
        let chosen = analyst.choose(now.position(), dice.parse().unwrap(), now.stakes());
        let result = chosen.candidate.result().to_string();
        let equity = |play: &str| play.split_once(':').unwrap().1.parse::<f64>().unwrap();
        let best = plays.split(' ').next().map(equity).unwrap();
        let made = plays.split(' ').find(|play| play.starts_with(&result));
        // A play that is not listed loses at least as much as the last one that is.
        best - made.or(plays.split(' ').next_back()).map(equity).unwrap()
    })
}

fn cube_rating(analyst: &mut Analyst) -> f64 {
    rating(include_str!("gnubg_cubes.tsv"), |[id, no_double, taken]| {
        let now = at(id);
        let verdict = analyst.cube(now.position(), now.stakes());
        let [no_double, taken] = [no_double, taken].map(|equity| equity.parse::<f64>().unwrap());
        let doubled = taken.min(1.0);
        let doubler = no_double.max(doubled) - if verdict.doubles() { doubled } else { no_double };
        let taker = if verdict.takes() { taken } else { 1.0 } - doubled;
        doubler + taker
    })
}

#[test]
fn the_shipped_networks_keep_their_strength() {
    let mut too_weak = Vec::new();
    for (name, ply, limits) in [
        ("desktop", 0, [1.6, 4.5]),
        ("desktop", 2, [0.8, 0.8]),
        ("device", 0, [1.6, 4.5]),
        ("device", 2, [0.8, 1.4]),
    ] {
        let brain = IntegerBrain::shipped(name).unwrap();
        let mut analyst = Analyst::alone(&brain, Depth::ply(ply));
        let ratings = [checker_rating(&mut analyst), cube_rating(&mut analyst)];
        if ratings[0] > limits[0] || ratings[1] > limits[1] {
            too_weak.push(format!("{name} at {ply}-ply rates {ratings:.2?}, over {limits:?}"));
        }
    }
    assert!(too_weak.is_empty(), "{too_weak:#?}");
}

#[test]
fn the_same_measure_tells_the_expert_level_from_full_strength() {
    let expert = Level::named("expert").unwrap();
    let brain = expert.cloud(IntegerBrain::shipped("device").unwrap(), 1);
    let noisy = checker_rating(&mut Analyst::alone(&brain, Depth::ply(0)));
    let full = checker_rating(&mut Analyst::alone(&*DEVICE, Depth::ply(0)));
    assert!(noisy > 2.0 * full, "{noisy} {full}");
}
