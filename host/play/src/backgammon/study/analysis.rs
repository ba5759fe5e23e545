//! Going over a whole match.

use rayon::prelude::*;
use serde::Serialize;

use super::{Choice, Grade, Luck, Review, review};
use crate::backgammon::game::{Action, Record, Seat, Situation, value_of};
use crate::backgammon::{Analyst, Brain, Depth};

/// Actions that one thread takes in a row. A turn often starts from a position that the last one
/// judged, which is then still in that thread's cache.
const STRETCH: usize = 24;

/// One action of a match, with what is known about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The game, counted from 1.
    pub game: usize,
    /// The move of that game, counted from 1.
    pub move_number: usize,
    /// Who acted.
    pub seat: Seat,
    /// The situation before.
    pub situation: Situation,
    /// What was done.
    pub action: Action,
    /// The verdict, if there was a decision.
    pub review: Option<Review>,
    /// For a roll, its normalized equity above the average roll's.
    pub luck: Option<f64>,
    /// Where the first seat stands after a decision: its chance of winning the match, or its
    /// expected points so far in a money session.
    pub standing: Option<f64>,
}

/// One player's figures for a match.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// The performance rating: 500 times the equity lost per decision. Lower is better.
    pub rating: f64,
    /// Plays and cube actions that were real decisions.
    pub decisions: usize,
    /// Equity lost by checker play.
    pub checker_loss: f64,
    /// Equity lost by cube actions.
    pub cube_loss: f64,
    /// Decisions graded doubtful.
    pub doubtful: usize,
    /// Decisions graded as errors.
    pub errors: usize,
    /// Decisions graded as blunders.
    pub blunders: usize,
    /// The luck of all rolls together, in normalized equity.
    pub luck: f64,
}

impl Performance {
    /// The usual word for the rating.
    pub fn class(&self) -> &'static str {
        let classes = [
            (2.5, "world champion"),
            (5.0, "world class"),
            (7.5, "expert"),
            (12.5, "advanced"),
            (17.5, "intermediate"),
            (22.5, "casual"),
        ];
        let class = classes
            .iter()
            .find(|(limit, _)| self.rating < *limit)
            .map_or("beginner", |class| class.1);
        if self.decisions == 0 { "unrated" } else { class }
    }

    fn add(&mut self, moment: &Moment) {
        self.luck += moment.luck.unwrap_or(0.0);
        let Some(review) = &moment.review else { return };
        self.decisions += usize::from(review.counts);
        match review.choice {
            Choice::Checker(..) => self.checker_loss += review.loss,
            Choice::Cube(_) => self.cube_loss += review.loss,
        }
        match review.grade() {
            Some(Grade::Doubtful) => self.doubtful += 1,
            Some(Grade::Error) => self.errors += 1,
            Some(Grade::Blunder) => self.blunders += 1,
            None => {}
        }
        self.rating = 500.0 * (self.checker_loss + self.cube_loss) / self.decisions.max(1) as f64;
    }
}

/// A match with every decision and roll judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The plies of lookahead used.
    pub ply: u8,
    /// Whether close decisions were settled by truncated rollouts.
    pub deep: bool,
    /// Every action, in order.
    pub moments: Vec<Moment>,
    /// By seat.
    pub players: [Performance; 2],
}

/// Judges a record on the threads of the rayon pool. `go_on` is asked after each action. If it says
/// no, the rest are left unjudged.
pub fn analyze(
    record: &Record,
    brain: &dyn Brain,
    depth: Depth,
    go_on: &(dyn Fn() -> bool + Sync),
) -> Analysis {
    let mut moments = Vec::new();
    for (game, played) in (1..).zip(record.games()) {
        moments.extend(played.history().iter().zip(played.move_numbers()).map(
            |(&(situation, action), move_number)| Moment {
                game,
                move_number,
                seat: situation.actor(action),
                situation,
                action,
                review: None,
                luck: None,
                standing: None,
            },
        ));
    }
    let judge = |analyst: &mut Analyst, moment: &mut Moment| {
        moment.review = review(analyst, &moment.situation, moment.action);
        moment.luck = Luck::of(analyst, &moment.situation, moment.action).map(|luck| luck.equity);
        moment.standing =
            moment.review.as_ref().map(|review| standing(&moment.situation, review.equity));
        go_on().then_some(())
    };
    moments.par_chunks_mut(STRETCH).try_for_each_init(
        || Analyst::alone(brain, depth),
        |analyst, stretch| stretch.iter_mut().try_for_each(|moment| judge(analyst, moment)),
    );
    let mut players = [Performance::default(), Performance::default()];
    moments.iter().for_each(|moment| players[moment.seat.index()].add(moment));
    Analysis { ply: depth.ply, deep: depth.rolls_out(), moments, players }
}

fn standing(situation: &Situation, equity: f64) -> f64 {
    let value =
        value_of(situation, equity) * if situation.on_roll() == Seat::First { 1.0 } else { -1.0 };
    let [first, second] = situation.score().map(f64::from);
    if situation.rules().is_match() {
        ((value + 1.0) / 2.0).clamp(0.0, 1.0)
    } else {
        first - second + value
    }
}
