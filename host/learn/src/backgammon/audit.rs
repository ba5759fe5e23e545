//! Where a backgammon network loses its equity, by the kind of position.

use rand::RngExt;
use rayon::prelude::*;
use serde::Serialize;
use sheshbesh_engine::backgammon::{Dice, Evaluator, Position, Stakes};
use sheshbesh_play::Estimate;
pub use sheshbesh_play::backgammon::study::Theme;
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};

use super::train::{MOST_TURNS, odd_start};
use crate::random::stream;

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
    Theme::ALL.iter().copied().map(finding).collect()
}
