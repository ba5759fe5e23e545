//! One decision against the best, for the tutor and for analysis.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;
use sheshbesh_engine::backgammon::{Candidate, CubeVerdict, Dice, Equity, JudgedPlay};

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
    /// What was done, in words or notation.
    pub made: String,
    /// What was best.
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
    /// How bad the decision was, unless it was good enough.
    pub fn grade(&self) -> Option<Grade> {
        let limits = [(0.08, Grade::Blunder), (0.04, Grade::Error), (0.02, Grade::Doubtful)];
        limits.into_iter().find_map(|(limit, grade)| (self.loss >= limit).then_some(grade))
    }
}

/// Judges a legal `action`, unless it involved no decision. A roll counts as not doubling.
pub fn review(analyst: &mut Analyst, situation: &Situation, action: Action) -> Option<Review> {
    match (situation.phase(), action) {
        (Phase::ToMove(dice), Action::Play(made)) if situation.forced_play().is_none() => {
            Some(review_play(analyst, situation, dice, &made))
        }
        (Phase::ToRoll, Action::Roll(_) | Action::Double) if situation.may_double() => {
            Some(review_double(
                analyst.cube(situation.position(), situation.stakes()),
                action == Action::Double,
            ))
        }
        (Phase::Doubled, Action::Take | Action::Pass | Action::Beaver) => Some(review_answer(
            analyst.cube(situation.position(), situation.stakes()),
            action,
            situation.may_beaver(),
        )),
        _ => None,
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
    let shallow = plays.iter().any(|play| play.depth() != plays[0].depth());
    let counts = shallow
        || plays[0].equity.saturating_sub(plays[plays.len() - 1].equity) > Equity::lit("0.001");
    plays[1..].sort_by_key(|play| Reverse(play.equity));
    let place = plays.iter().position(is_made).unwrap_or(0);
    let (best, equity) = (plays[0], plays[place].equity.to_num::<f64>());
    let shown =
        plays.into_iter().enumerate().filter(|&(index, _)| index < PLAYS_SHOWN || index == place);
    Review {
        choice: Choice::Checker(dice, shown.map(|(_, play)| play).collect()),
        made: made.play().to_string(),
        best: best.candidate.play().to_string(),
        loss: (best.equity.to_num::<f64>() - equity).max(0.0),
        equity,
        counts,
    }
}

fn review_double(verdict: CubeVerdict, doubled: bool) -> Review {
    let [rolling, doubling] =
        [verdict.no_double, verdict.doubled()].map(|equity| equity.to_num::<f64>());
    let word = |doubles| if doubles { "double" } else { "no double" }.to_owned();
    let equity = if doubled { doubling } else { rolling };
    Review {
        choice: Choice::Cube(verdict),
        made: word(doubled),
        best: word(verdict.doubles()),
        loss: rolling.max(doubling) - equity,
        equity,
        counts: doubled || doubling - rolling > -0.2 && rolling > -0.9,
    }
}

fn review_answer(verdict: CubeVerdict, answer: Action, may_beaver: bool) -> Review {
    let taken = verdict.double_take.to_num::<f64>();
    let answers = [
        (Action::Take, "take", taken),
        (Action::Pass, "pass", 1.0),
        (Action::Beaver, "beaver", 2.0 * taken),
    ];
    let allowed = &answers[..2 + usize::from(may_beaver)];
    let made = answers.iter().find(|(action, ..)| *action == answer).unwrap_or(&answers[0]);
    let best = allowed.iter().min_by(|a, b| a.2.total_cmp(&b.2)).unwrap_or(made);
    let (loss, equity) = (made.2 - best.2, made.2);
    Review {
        choice: Choice::Cube(verdict),
        made: made.1.into(),
        best: best.1.into(),
        loss,
        equity,
        counts: true,
    }
}
