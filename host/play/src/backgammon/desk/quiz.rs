//! Positions as problems, which are answered as in a game.

use super::inquiry::Inquiry;
use super::messages::Event;
use crate::backgammon::controller::Refusal;
use crate::backgammon::game::{Draft, Phase, Seat, Situation};
use crate::backgammon::study::{Decision, Grade};

/// A step towards an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Moves one checker from the first place to the second.
    Move(u8, u8),
    /// Takes that back.
    Undo,
    /// Answers.
    Answer(Decision),
    /// Asks for the solution.
    GiveUp,
    /// Goes on to the next problem.
    Next,
}

/// A round of problems.
pub struct Quiz {
    /// In each, the second seat has to decide.
    problems: Vec<Situation>,
    index: usize,
    draft: Option<Draft>,
    is_answered: bool,
    answer: Option<Decision>,
    /// What each answer has lost. A problem that was given up has `None`.
    losses: Vec<Option<f64>>,
}

impl Quiz {
    /// Of those situations that hold a decision. It is `None` if none does.
    pub fn new(situations: impl IntoIterator<Item = Situation>) -> Option<Self> {
        let is_problem = |situation: &Situation| match situation.phase() {
            Phase::ToMove(_) => situation.forced_play().is_none(),
            Phase::ToRoll | Phase::Doubled => situation.stakes().may_double(),
            Phase::Opening | Phase::Over(_) => false,
        };
        let problems: Vec<_> = situations.into_iter().filter(is_problem).map(Self::posed).collect();
        let draft = Draft::new(problems.first()?);
        Some(Self {
            problems,
            index: 0,
            draft,
            is_answered: false,
            answer: None,
            losses: Vec::new(),
        })
    }

    /// The situation with whoever has to decide in the second seat.
    pub fn posed(situation: Situation) -> Situation {
        let is_doubled = situation.phase() == Phase::Doubled;
        situation.with_on_roll(if is_doubled { Seat::First } else { Seat::Second })
    }

    /// The problem on the board, until the round is over.
    pub fn problem(&self) -> Option<Situation> {
        self.problems.get(self.index).copied()
    }

    /// Its place in the round, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// How many problems the round has.
    pub fn length(&self) -> usize {
        self.problems.len()
    }

    /// The play that is being made.
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    /// Whether the problem has been answered or given up.
    pub fn is_answered(&self) -> bool {
        self.is_answered
    }

    /// For each problem so far, whether the answer was no mistake.
    pub fn marks(&self) -> impl Iterator<Item = bool> {
        self.losses.iter().map(|loss| loss.is_some_and(|loss| Grade::of(loss).is_none()))
    }

    pub(super) fn answer(&self) -> Option<Decision> {
        self.answer
    }

    pub(super) fn obey(&mut self, attempt: Attempt) -> Result<Option<Event>, Refusal> {
        let problem = self.problem().ok_or(Refusal::NothingToDecide)?;
        match attempt {
            Attempt::Next if self.losses.len() > self.index => {
                self.index += 1;
                self.draft = self.problem().as_ref().and_then(Draft::new);
                self.is_answered = false;
            }
            // An answer is marked in a moment, and must not be lost by hurrying on.
            Attempt::Next => {}
            _ if self.is_answered => return Err(Refusal::NothingToDecide),
            Attempt::Move(from, to) => {
                let steps = self.draft.as_mut().and_then(|draft| draft.make(from, to));
                return Ok(Some(Event::Moved(steps.ok_or(Refusal::CannotMove)?)));
            }
            Attempt::Undo => _ = self.draft.as_mut().map(Draft::undo),
            Attempt::Answer(decision) => {
                problem.after(decision.as_action())?;
                self.close(Some(decision));
            }
            Attempt::GiveUp => self.close(None),
        }
        Ok(None)
    }

    fn close(&mut self, answer: Option<Decision>) {
        self.answer = answer;
        self.is_answered = true;
        self.draft = None;
    }

    /// Marks the answer, once and as soon as the solution is known.
    pub(super) fn mark(&mut self, solution: &Inquiry) -> Option<Event> {
        solution.findings().filter(|_| self.losses.len() == self.index)?;
        let loss = solution.verdict().map(|verdict| verdict.loss);
        self.losses.push(loss);
        Some(Event::Practised(self.problem()?, loss))
    }
}
