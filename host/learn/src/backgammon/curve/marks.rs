//! What one judge thinks of the answers to an exam.

use rayon::prelude::*;
use sheshbesh_engine::backgammon::{Candidate, Dice, Equity, Position, Stakes};
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};

use super::CurvePoint;
use super::exam::{Exam, Sitting, plays};
use crate::Progress;

const STAKES: Stakes = Stakes::MONEY.cubeless();

/// The judge's equities, each worked out when it is first needed.
pub(crate) struct Marks {
    depth: Depth,
    questions: Vec<(Position, Dice)>,
    sheets: Vec<Sheet>,
}

/// Of one question.
struct Sheet {
    plays: Vec<Candidate>,
    equities: Vec<Option<Equity>>,
    /// Of the judge's own choice, or of any answer that has turned out better.
    best: Option<Equity>,
}

impl Sheet {
    fn place(&self, answers: &[u16], question: usize) -> usize {
        usize::from(answers.get(question).copied().unwrap_or(0)).min(self.plays.len() - 1)
    }
}

impl Marks {
    pub(crate) fn new(exam: &Exam, depth: Depth) -> Self {
        let questions = exam.questions();
        let sheet = |(position, dice): &(Position, Dice)| {
            let plays = plays(position, *dice);
            Sheet { equities: vec![None; plays.len()], plays, best: None }
        };
        Self { depth, sheets: questions.iter().map(sheet).collect(), questions }
    }

    pub(super) fn depth(&self) -> Depth {
        self.depth
    }

    /// Every sitting so far. The `judge` must be the same each time.
    pub(crate) fn curve(&mut self, judge: &dyn Brain, exam: &Exam) -> Vec<CurvePoint> {
        self.mark(judge, &exam.sittings)
    }

    /// How `brain` does now.
    pub(super) fn test(
        &mut self,
        judge: &dyn Brain,
        brain: &dyn Brain,
        progress: Progress,
    ) -> CurvePoint {
        let sitting = Sitting::of(brain, &self.questions, progress);
        self.mark(judge, &[sitting])[0]
    }

    fn mark(&mut self, judge: &dyn Brain, sittings: &[Sitting]) -> Vec<CurvePoint> {
        let fill = |analyst: &mut Analyst, (question, sheet): (usize, &mut Sheet)| {
            let (position, dice) = &self.questions[question];
            for sitting in sittings {
                let place = sheet.place(&sitting.answers, question);
                if sheet.equities[place].is_none() {
                    let equity = analyst.judge(&sheet.plays[place], STAKES).equity;
                    let own = sheet
                        .best
                        .unwrap_or_else(|| analyst.rank(position, *dice, STAKES, 1)[0].equity);
                    sheet.equities[place] = Some(equity);
                    sheet.best = Some(own.max(equity));
                }
            }
        };
        let analyst = || Analyst::alone(judge, self.depth);
        self.sheets.par_iter_mut().enumerate().for_each_init(analyst, fill);
        sittings.iter().map(|sitting| self.point(sitting)).collect()
    }

    fn point(&self, sitting: &Sitting) -> CurvePoint {
        let loss = |(question, sheet): (usize, &Sheet)| {
            let equity = sheet.equities[sheet.place(&sitting.answers, question)]?;
            Some((sheet.best? - equity).to_num::<f64>())
        };
        let total: f64 = self.sheets.iter().enumerate().filter_map(loss).sum();
        let loss = total / self.sheets.len().max(1) as f64;
        CurvePoint { games: sitting.games, cpu_seconds: sitting.cpu_seconds, loss }
    }
}
