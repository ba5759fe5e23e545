//! One decision against the best, for the tutor and for analysis.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;
use sheshbesh_engine::backgammon::{Candidate, CubeVerdict, Dice, JudgedPlay};

use super::Decision;
use crate::backgammon::Analyst;
use crate::backgammon::game::{Action, Phase, Situation};

/// The plays that a review lists, besides the one that was made.
const PLAYS_SHOWN: usize = 4;

/// How bad a mistake is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// It loses 0.02 of equity or more.
    Doubtful,
    /// It loses 0.04 or more.
    Error,
    /// It loses 0.08 or more.
    Blunder,
}

impl Grade {
    /// From the mildest up.
    pub const ALL: [Self; 3] = [Self::Doubtful, Self::Error, Self::Blunder];

    /// The grade for giving up so much equity, unless that is too little to count.
    pub fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|grade| loss >= grade.least_loss())
    }

    /// The equity from which a mistake has this grade.
    pub const fn least_loss(self) -> f64 {
        [0.02, 0.04, 0.08][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["doubtful", "error", "blunder"][*self as usize])
    }
}

/// What there was to choose from.
#[derive(Clone, Debug)]
pub enum Choice {
    /// The best plays of these dice, best first, with the one that was made among them.
    Checker(Dice, Vec<JudgedPlay>),
    /// To double or roll, or the answer to a double.
    Cube(CubeVerdict),
}

/// A decision, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The alternatives.
    pub choice: Choice,
    /// What was done.
    pub decision: Decision,
    /// What was best.
    pub best_decision: Decision,
    /// [`decision`](Self::decision), in words or notation.
    pub made: String,
    /// [`best_decision`](Self::best_decision), likewise.
    pub best: String,
    /// The normalized equity given up.
    pub loss: f64,
    /// The equity of the player on roll after what was done.
    pub equity: f64,
    /// Whether it was a real decision, which counts towards a performance rating: a play that was
    /// not forced or meaningless, or a cube action that was not obvious.
    pub counts: bool,
}

impl Review {
    fn new(choice: Choice, [decision, best]: [Decision; 2], loss: f64, equity: f64) -> Self {
        Self {
            choice,
            decision,
            best_decision: best,
            made: decision.to_string(),
            best: best.to_string(),
            loss,
            equity,
            counts: true,
        }
    }

    /// How bad the decision was, unless it was good enough.
    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss)
    }
}

/// Judges a legal `action`, unless it involved no decision. A roll counts as not doubling.
pub fn review(analyst: &mut Analyst, situation: &Situation, action: Action) -> Option<Review> {
    let is_cube_decision = match (situation.phase(), action) {
        (Phase::ToMove(dice), Action::Play(made)) if situation.forced_play().is_none() => {
            return Some(review_play(analyst, situation, dice, &made));
        }
        (Phase::ToRoll, Action::Roll(_) | Action::Double) => situation.may_double(),
        (Phase::Doubled, Action::Take | Action::Pass | Action::Beaver) => true,
        _ => false,
    };
    is_cube_decision.then(|| {
        review_cube(analyst.cube(situation.position(), situation.stakes()), situation, action)
    })
}

/// Judges a cube action by a verdict that is known already.
pub(crate) fn review_cube(verdict: CubeVerdict, situation: &Situation, action: Action) -> Review {
    match situation.phase() {
        Phase::Doubled => review_answer(verdict, action, situation.may_beaver()),
        _ => review_double(verdict, action),
    }
}

fn review_play(
    analyst: &mut Analyst,
    situation: &Situation,
    dice: Dice,
    made: &Candidate,
) -> Review {
    let mut plays = analyst.compare(situation.position(), dice, situation.stakes(), made);
    let is_made = |play: &JudgedPlay| play.candidate.result() == made.result();
    let counts = analyst.is_a_decision(situation.position(), dice, situation.stakes(), &plays);
    plays[1..].sort_by_key(|play| Reverse(play.equity));
    let place = plays.iter().position(is_made).unwrap_or(0);
    let best = plays[0];
    let equity: f64 = plays[place].equity.to_num();
    let loss = (best.equity.to_num::<f64>() - equity).max(0.0);
    let is_shown = |&(index, _): &(usize, JudgedPlay)| index < PLAYS_SHOWN || index == place;
    let shown = plays.into_iter().enumerate().filter(is_shown).map(|(_, play)| play).collect();
    let decisions = [*made, best.candidate].map(|play| Decision::Act(Action::Play(play)));
    Review { counts, ..Review::new(Choice::Checker(dice, shown), decisions, loss, equity) }
}

fn review_double(verdict: CubeVerdict, made: Action) -> Review {
    let rolling: f64 = verdict.no_double.to_num();
    let doubling: f64 = verdict.doubled().to_num();
    let doubled = made == Action::Double;
    let decision = |doubles| if doubles { Decision::Act(Action::Double) } else { Decision::Roll };
    let equity = if doubled { doubling } else { rolling };
    let loss = rolling.max(doubling) - equity;
    // Not doubling counts as a decision only if a double was near and the game is not hopeless.
    let is_obvious = doubling - rolling <= -0.2 || rolling <= -0.9;
    let decisions = [doubled, verdict.doubles()].map(decision);
    let counts = doubled || !is_obvious;
    Review { counts, ..Review::new(Choice::Cube(verdict), decisions, loss, equity) }
}

fn review_answer(verdict: CubeVerdict, answer: Action, may_beaver: bool) -> Review {
    let taken: f64 = verdict.double_take.to_num();
    let equity = |answer| match answer {
        Action::Pass => 1.0,
        Action::Beaver => 2.0 * taken,
        _ => taken,
    };
    let allowed =
        [Action::Take, Action::Pass].into_iter().chain(may_beaver.then_some(Action::Beaver));
    let best = allowed.min_by(|&a, &b| equity(a).total_cmp(&equity(b))).unwrap_or(answer);
    let loss = equity(answer) - equity(best);
    Review::new(Choice::Cube(verdict), [answer, best].map(Decision::Act), loss, equity(answer))
}
