//! What is known of one decision, from a search and perhaps from a rollout.

use sheshbesh_engine::backgammon::{Basis, Candidate, Chances, CubeVerdict, Equity, JudgedPlay};

use crate::backgammon::game::{Action, Situation};
use crate::backgammon::study::{Decision, Rollout, RolloutPlan, review_cube};

/// One play.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// What the search makes of it. Every row is searched equally deep.
    pub searched: JudgedPlay,
    /// Its rollout, or as much of that as there is so far.
    pub rollout: Option<Rollout>,
    /// Whether it goes into the next rollout.
    pub is_ticked: bool,
}

impl Row {
    /// The play and its result.
    pub fn candidate(&self) -> &Candidate {
        &self.searched.candidate
    }

    /// Whether this is that play, in whatever order its steps were made.
    pub fn is(&self, play: Option<&Candidate>) -> bool {
        play.is_some_and(|play| play.result() == self.candidate().result())
    }

    /// The best estimate of its equity.
    pub fn equity(&self) -> f64 {
        self.rollout.map_or(self.searched.equity.to_num(), |rollout| rollout.equity.mean)
    }

    /// The best estimate of its chances.
    pub fn chances(&self) -> Chances {
        self.rollout.map_or(self.searched.chances, |rollout| rollout.mean_chances())
    }

    /// How far it is behind `best`, by the best method that has judged both.
    pub fn behind(&self, best: &Self) -> f64 {
        match self.rollout.and(best.rollout) {
            Some(_) => best.equity() - self.equity(),
            None => best.searched.equity.to_num::<f64>() - self.searched.equity.to_num::<f64>(),
        }
    }
}

/// A cube decision.
#[derive(Clone, Debug)]
pub struct CubeFindings {
    /// The best estimates, for the player on roll.
    pub verdict: CubeVerdict,
    /// If they are from a rollout: that of rolling on and, if a double is possible, of being taken.
    pub rollouts: Vec<Rollout>,
}

/// The alternatives of a decision.
#[derive(Clone, Debug)]
pub enum Findings {
    /// The plays that have been rolled out and then the others, each best first.
    Plays(Vec<Row>),
    /// To double or roll, or the answer to a double.
    Cube(CubeFindings),
}

/// How good a decision was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// What is best.
    pub best: Decision,
    /// The equity that was given up.
    pub loss: f64,
}

impl Findings {
    /// From a search. The plays keep the ticks and rollouts that they had `earlier`.
    pub(super) fn of_plays(
        plays: &[JudgedPlay],
        made: Option<&Candidate>,
        earlier: &[Row],
    ) -> Self {
        let row = |(rank, &searched): (usize, &JudgedPlay)| {
            let mut row = Row { searched, rollout: None, is_ticked: false };
            match earlier.iter().find(|earlier| earlier.is(Some(&searched.candidate))) {
                Some(earlier) => row = Row { searched, ..*earlier },
                None if earlier.is_empty() => {
                    row.is_ticked = rank < RolloutPlan::USUAL_PLAYS || row.is(made);
                }
                None => {}
            }
            row
        };
        let mut rows: Vec<Row> = plays.iter().enumerate().map(row).collect();
        sort(&mut rows);
        Self::Plays(rows)
    }

    /// The plays, or none for a cube decision.
    pub fn rows(&self) -> &[Row] {
        if let Self::Plays(rows) = self { rows } else { &[] }
    }

    /// The actions that begin each line of a rollout.
    pub(super) fn lines(&self, situation: &Situation) -> Vec<Vec<Action>> {
        match self {
            Self::Plays(rows) => {
                let ticked = rows.iter().filter(|row| row.is_ticked);
                ticked.map(|row| vec![Action::Play(*row.candidate())]).collect()
            }
            Self::Cube(_) if situation.stakes().may_double() => {
                vec![Vec::new(), vec![Action::Double, Action::Take]]
            }
            Self::Cube(_) => vec![Vec::new()],
        }
    }

    /// The fewest trials that any of those lines has had.
    pub fn trials(&self) -> u64 {
        let trials =
            |rollout: Option<&Rollout>| rollout.map_or(0, |rollout| rollout.equity.samples);
        match self {
            Self::Plays(rows) => {
                let ticked = rows.iter().filter(|row| row.is_ticked);
                ticked.map(|row| trials(row.rollout.as_ref())).min().unwrap_or(0)
            }
            Self::Cube(cube) => trials(cube.rollouts.first()),
        }
    }

    /// Takes in the figures of a rollout of these lines, except where those of a longer one stand.
    pub(super) fn update(
        &mut self,
        situation: &Situation,
        lines: &[Vec<Action>],
        results: Vec<Rollout>,
    ) {
        let is_as_long = |new: &Rollout, old: &Rollout| new.equity.samples >= old.equity.samples;
        match self {
            Self::Plays(rows) => {
                for (line, result) in lines.iter().zip(results) {
                    let is_its_row = |row: &&mut Row| line[..] == [Action::Play(*row.candidate())];
                    if let Some(row) = rows.iter_mut().find(is_its_row)
                        && row.rollout.is_none_or(|old| is_as_long(&result, &old))
                    {
                        row.rollout = Some(result);
                    }
                }
                sort(rows);
            }
            Self::Cube(cube) => {
                let rolling = results[0];
                if cube.rollouts.first().is_some_and(|old| !is_as_long(&rolling, old)) {
                    return;
                }
                let taken = results[results.len() - 1];
                let equities =
                    [rolling, taken].map(|line| Equity::saturating_from_num(line.equity.mean));
                let chances = rolling.mean_chances();
                cube.verdict =
                    CubeVerdict::reported(situation.stakes(), equities, chances, cube.verdict.ply);
                cube.verdict.basis =
                    Basis::Rollout(rolling.equity.samples.try_into().unwrap_or(u16::MAX));
                cube.rollouts = results;
            }
        }
    }

    /// How good `made` was, if it is one of the alternatives.
    pub(super) fn verdict(&self, situation: &Situation, made: Decision) -> Option<Verdict> {
        match self {
            Self::Plays(rows) => {
                let own = rows.iter().find(|row| row.is(made.play()))?;
                // A play that has not been rolled out is measured against the best of the search.
                let rivals =
                    rows.iter().filter(|row| own.rollout.is_none() || row.rollout.is_some());
                let lead = |row: &Row| own.behind(row);
                let best = rivals.rev().max_by(|a, b| lead(a).total_cmp(&lead(b)))?;
                Some(Verdict {
                    best: Decision::Act(Action::Play(*best.candidate())),
                    loss: lead(best),
                })
            }
            Self::Cube(cube) => situation.stakes().may_double().then(|| {
                let review = review_cube(cube.verdict, situation, made.as_action());
                Verdict { best: review.best_decision, loss: review.loss }
            }),
        }
    }
}

fn sort(rows: &mut [Row]) {
    rows.sort_by(|a, b| {
        let by_method = b.rollout.is_some().cmp(&a.rollout.is_some());
        by_method.then(b.equity().total_cmp(&a.equity()))
    });
}
