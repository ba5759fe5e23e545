use std::collections::HashMap;

use proptest::prelude::*;
use sheshbesh_engine::backgammon::{Basis, Chances, Cube, Dice, Equity, Owner, Position, Stakes};
use sheshbesh_play::backgammon::game::Phase;
use sheshbesh_play::backgammon::{Analyst, Depth, IntegerBrain};

use crate::{analyst, at, seeded};

/// The rules of the game and of the cube, tried out in every way.
#[derive(Default)]
struct BruteForce(HashMap<(Position, Stakes), f64>);

impl BruteForce {
    /// The equity of the player on roll, who has not yet thought about the cube.
    fn turn(&mut self, position: &Position, stakes: Stakes) -> f64 {
        if let Some(ending) = position.ending() {
            return Chances::from(ending).equity().to_num();
        }
        let rolling = self.rolling(position, stakes);
        if stakes.may_double() {
            rolling.max(self.taken(position, stakes).min(1.0))
        } else {
            rolling
        }
    }

    fn taken(&mut self, position: &Position, stakes: Stakes) -> f64 {
        let chance = |stakes: Stakes, equity: f64| {
            stakes.match_chance(Equity::from_num(equity)).unwrap().to_num::<f64>()
        };
        let with = |value| stakes.with_cube(Cube::new(value, Owner::Waiting).unwrap());
        if stakes.away().is_none() {
            return 2.0 * self.rolling(position, with(2));
        }
        let doubled = with(2 * stakes.cube().value());
        let reached = chance(doubled, self.rolling(position, doubled));
        (reached - chance(stakes, 0.0)) / (chance(stakes, 1.0) - chance(stakes, 0.0))
    }

    fn rolling(&mut self, position: &Position, stakes: Stakes) -> f64 {
        if let Some(&known) = self.0.get(&(*position, stakes)) {
            return known;
        }
        let mut mean = 0.0;
        for dice in Dice::ALL {
            mean += f64::from(dice.ways()) / 36.0 * self.best(position, dice, stakes);
        }
        self.0.insert((*position, stakes), mean);
        mean
    }

    fn best(&mut self, position: &Position, dice: Dice, stakes: Stakes) -> f64 {
        let mut best = f64::MIN;
        position.for_each_play(dice, |play| {
            best = best.max(-self.turn(play.result(), stakes.turned()))
        });
        best
    }
}

fn race(on_roll: &[usize], waiting: &[usize]) -> Position {
    let counts = |points: &[usize]| {
        std::array::from_fn(|place| points.iter().filter(|&&point| point == place).count() as u8)
    };
    Position::new(counts(on_roll), counts(waiting)).unwrap()
}

fn stakes() -> impl Strategy<Value = Stakes> {
    let owners = prop::sample::select(vec![Owner::Centre, Owner::OnRoll, Owner::Waiting]);
    (0..12u32, 1..12u32, owners).prop_map(|(own, other, owner)| {
        let stakes = if own < 4 {
            Stakes::MONEY
        } else {
            Stakes::match_play(own - 3, other, false).unwrap()
        };
        stakes.with_cube(Cube::new(if owner == Owner::Centre { 1 } else { 2 }, owner).unwrap())
    })
}

fn points(
    highest: usize,
    count: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(1..=highest, count)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_short_bear_off_is_exact_at_any_stakes(own in points(7, 1..=3), other in points(6, 1..=3), stakes in stakes(), roll in 0..21usize) {
        let position = race(&own, &other);
        let mut truth = BruteForce::default();
        let verdict = analyst(1).cube(&position, stakes);
        let play = analyst(1).choose(&position, Dice::ALL[roll], stakes);
        prop_assert_eq!(verdict.basis, Basis::Exact);
        for (found, expected) in [
            (verdict.no_double, truth.rolling(&position, stakes)),
            (verdict.double_take, truth.taken(&position, stakes)),
            (verdict.chances.equity(), truth.rolling(&position, stakes.cubeless())),
        ] {
            prop_assert!((found.to_num::<f64>() - expected).abs() < 2e-4, "{} is not {}", found, expected);
        }
        let made = -truth.turn(play.candidate.result(), stakes.turned());
        prop_assert!(truth.best(&position, Dice::ALL[roll], stakes) - made < 2e-4);
    }

    #[test]
    fn gammons_and_backgammons_are_saved_as_well_as_they_can_be(outside in points(16, 1..=2), other in points(2, 2..=4), roll in 0..21usize) {
        let mut own: Vec<usize> = outside.iter().map(|point| point + 6).collect();
        own.extend([6, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 2, 1].iter().take(15 - outside.len()));
        let position = race(&own, &other);
        let stakes = Stakes::MONEY.cubeless();
        let mut truth = BruteForce::default();
        let play = analyst(2).rank(&position, Dice::ALL[roll], stakes, 1)[0];
        let made = -truth.turn(play.candidate.result(), stakes);
        prop_assert!(truth.best(&position, Dice::ALL[roll], stakes) - made < 0.002);
        prop_assert!((play.equity.to_num::<f64>() - made).abs() < 0.01, "{:?} is not {}", play, made);
    }
}

#[test]
fn endings_in_which_one_side_is_not_home_are_played_right() {
    for (id, best) in [
        ("XGID=-ADB--------a------a------:0:0:1:61:0:0:0:1:10", "3/off 1/off"),
        ("XGID=-B-DCAB--B-----A------ba--:1:-1:1:52:0:0:0:0:10", "15/8"),
    ] {
        let situation = at(id);
        let Phase::ToMove(dice) = situation.phase() else { panic!() };
        let play = analyst(2).choose(situation.position(), dice, situation.stakes());
        assert_eq!(play.candidate.play().to_string(), best);
    }
}

#[test]
fn a_long_race_needs_no_network_and_does_not_depend_on_what_was_asked_before() {
    let position = race(
        &[11, 9, 6, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 2],
        &[13, 8, 6, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 2],
    );
    let desktop = IntegerBrain::shipped("desktop").unwrap();
    let mut used = Analyst::alone(&desktop, Depth::ply(2));
    for dice in Dice::ALL {
        used.choose(&position.turned(), dice, Stakes::MONEY);
    }
    let verdict = used.cube(&position, Stakes::MONEY);
    assert_eq!(verdict, analyst(2).cube(&position, Stakes::MONEY));
    assert!(
        (verdict.chances.win - analyst(0).cube(&position, Stakes::MONEY).chances.win).abs() < 0.015
    );
}
