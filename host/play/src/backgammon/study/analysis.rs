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
    /// Those of them that were cube actions.
    pub cube_decisions: usize,
    /// The rating of the checker play alone.
    pub checker_rating: f64,
    /// The rating of the cube actions alone.
    pub cube_rating: f64,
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

impl Moment {
    /// How bad the decision was, unless there was none or it was good enough.
    pub fn grade(&self) -> Option<Grade> {
        self.review.as_ref()?.grade()
    }

    /// The equity that was given up.
    pub fn loss(&self) -> f64 {
        self.review.as_ref().map_or(0.0, |review| review.loss)
    }
}

/// The performance rating of so much equity lost in so many decisions.
pub fn rating(loss: f64, decisions: usize) -> f64 {
    500.0 * loss / decisions.max(1) as f64
}

impl Performance {
    /// The figures of one seat over these moments, such as those of one game.
    pub fn of<'m>(seat: Seat, moments: impl IntoIterator<Item = &'m Moment>) -> Self {
        let mut player = Self::default();
        for moment in moments.into_iter().filter(|moment| moment.seat == seat) {
            player.add(moment);
        }
        player.rating = rating(player.checker_loss + player.cube_loss, player.decisions);
        player.checker_rating =
            rating(player.checker_loss, player.decisions - player.cube_decisions);
        player.cube_rating = rating(player.cube_loss, player.cube_decisions);
        player
    }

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
            Choice::Cube(_) => {
                self.cube_loss += review.loss;
                self.cube_decisions += usize::from(review.counts);
            }
        }
        match review.grade() {
            Some(Grade::Doubtful) => self.doubtful += 1,
            Some(Grade::Error) => self.errors += 1,
            Some(Grade::Blunder) => self.blunders += 1,
            None => {}
        }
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
    analyze_within(record, Scope::All, brain, depth, go_on)
}

/// How much of a record has to be judged.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// Every decision and roll.
    All,
    /// What has happened since this analysis of the same match, at the same depth.
    Since(&'a Analysis),
    /// The decisions of one seat, and no luck.
    Decisions(Seat),
}

/// [`analyze`], for a part of the record.
pub fn analyze_within(
    record: &Record,
    scope: Scope,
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
    let mut known = 0;
    if let Scope::Since(earlier) = scope {
        for (moment, judged) in moments.iter_mut().zip(&earlier.moments) {
            if moment.situation != judged.situation || moment.action != judged.action {
                break;
            }
            moment.clone_from(judged);
            known += 1;
        }
    }
    let judge = |analyst: &mut Analyst, moment: &mut Moment| {
        match scope {
            Scope::Decisions(seat) if seat != moment.seat => {}
            Scope::Decisions(_) => judge_decision(analyst, moment),
            Scope::All | Scope::Since(_) => {
                judge_decision(analyst, moment);
                let luck = Luck::of(analyst, &moment.situation, moment.action);
                moment.luck = luck.map(|luck| luck.equity);
            }
        }
        go_on().then_some(())
    };
    moments[known..].par_chunks_mut(STRETCH).try_for_each_init(
        || Analyst::alone(brain, depth),
        |analyst, stretch| stretch.iter_mut().try_for_each(|moment| judge(analyst, moment)),
    );
    let players = Seat::BOTH.map(|seat| Performance::of(seat, &moments));
    Analysis { ply: depth.ply, deep: depth.rolls_out(), moments, players }
}

fn judge_decision(analyst: &mut Analyst, moment: &mut Moment) {
    moment.review = review(analyst, &moment.situation, moment.action);
    moment.standing =
        moment.review.as_ref().map(|review| standing(&moment.situation, review.equity));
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
