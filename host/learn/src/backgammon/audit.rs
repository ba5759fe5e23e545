//! Where a backgammon network loses its equity, by the kind of position.

use rand::RngExt;
use rayon::prelude::*;
use serde::Serialize;
use sheshbesh_engine::backgammon::{BAR, Dice, Evaluator, OFF, Position, Side, Stakes};
use sheshbesh_play::Estimate;
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};

use super::train::{MOST_TURNS, odd_start};
use crate::random::stream;

/// A kind of position, whichever side has which part in it. The first that fits counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// The sides have passed each other.
    Race,
    /// A side that has borne off has been hit.
    Containment,
    /// A side holds two points of the other's home, and is at least 40 pips behind.
    BackGame,
    /// A side is all home, and there is still contact.
    BearingOff,
    /// A side has five points in a row in front of a checker.
    Prime,
    /// Any other.
    Contact,
}

impl Theme {
    const ALL: [Self; 6] = [
        Self::Race,
        Self::Containment,
        Self::BackGame,
        Self::BearingOff,
        Self::Prime,
        Self::Contact,
    ];

    /// For people.
    pub fn name(self) -> &'static str {
        [
            "races",
            "containment",
            "back games",
            "bearing off against contact",
            "primes",
            "other contact",
        ][self as usize]
    }

    fn of(position: &Position) -> Self {
        let fits = |theme, side: &Side, other: &Side| match theme {
            Self::Race => position.is_race(),
            Self::Containment => side.on(OFF) > 0 && side.rearmost() > 6,
            Self::BackGame => {
                (19..BAR).filter(|&point| side.on(point) > 1).count() >= 2
                    && side.pips() >= other.pips() + 40
            }
            Self::BearingOff => side.rearmost() <= 6,
            Self::Prime => (BAR - other.rearmost() + 1..=20)
                .any(|first| (first..first + 5).all(|point| side.on(point) > 1)),
            Self::Contact => true,
        };
        let one = position.on_roll();
        let other = position.waiting();
        Self::ALL
            .into_iter()
            .find(|&theme| fits(theme, one, other) || fits(theme, other, one))
            .unwrap_or(Self::Contact)
    }
}

/// How a network does in one kind of position.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The kind.
    pub theme: Theme,
    /// The unforced decisions of that kind.
    pub decisions: usize,
    /// The equity that it loses on each.
    pub loss: Estimate,
}

/// Has `judge` mark at 2-ply what `brain` would play without lookahead. The games are the judge's
/// own, so every network gets the same questions; half start with checkers sent back.
pub fn audit(
    brain: &dyn Brain,
    judge: &dyn Brain,
    games: u64,
    seed: u64,
    advance: &(dyn Fn() + Sync),
) -> Vec<Finding> {
    let game = |number: u64| {
        let rng = &mut stream(!seed, number);
        let stakes = Stakes::MONEY.cubeless();
        let mut pupil = brain.networks().main;
        let mut analyst = Analyst::alone(judge, Depth::ply(2));
        let mut position = if rng.random() { odd_start(rng) } else { Position::START };
        let mut losses = Vec::new();
        while position.ending().is_none() && losses.len() < MOST_TURNS {
            let dice = Dice::roll(rng);
            let mut plays = 0;
            position.for_each_play(dice, |_| plays += 1);
            let best = analyst.choose(&position, dice, stakes).candidate;
            let chosen = pupil.best_play(&position, dice).0;
            if plays > 1 {
                let mut equity = |play| analyst.judge(play, stakes).equity.to_num::<f64>();
                let loss = if best.result() == chosen.result() {
                    0.0
                } else {
                    equity(&best) - equity(&chosen)
                };
                losses.push((Theme::of(&position), loss.max(0.0)));
            }
            position = *best.result();
        }
        advance();
        losses
    };
    let losses: Vec<_> = (0..games).into_par_iter().flat_map_iter(game).collect();
    let finding = |theme| {
        let own = losses.iter().filter(|loss| loss.0 == theme).map(|loss| loss.1);
        Finding { theme, decisions: own.clone().count(), loss: Estimate::of(own) }
    };
    Theme::ALL.map(finding).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_theme_is_seen_from_both_sides() {
        let side = |places: &[(usize, u8)]| {
            let mut counts = [0; 26];
            places.iter().for_each(|&(place, checkers)| counts[place] = checkers);
            counts
        };
        let home = side(&[(6, 8), (5, 7)]);
        let anchored = side(&[(24, 2), (6, 13)]);
        for (theme, one, other) in [
            (Theme::Race, home, home),
            (Theme::Containment, side(&[(25, 1), (2, 4)]), home),
            (Theme::BackGame, side(&[(24, 2), (22, 2), (6, 11)]), home),
            (Theme::BearingOff, home, anchored),
            (Theme::Prime, side(&[(8, 3), (7, 3), (6, 3), (5, 3), (4, 3)]), anchored),
            (Theme::Contact, side(&[(8, 3), (7, 3), (6, 6), (5, 3)]), anchored),
        ] {
            let position = Position::new(one, other).unwrap();
            assert_eq!([position, position.turned()].each_ref().map(Theme::of), [theme; 2]);
        }
    }
}
