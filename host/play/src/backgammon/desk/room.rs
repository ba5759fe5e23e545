//! What can be open on the desk.

use super::editor::Editor;
use super::inquiry::Subject;
use super::quiz::Quiz;
use super::reviewer::{Browse, Reviewer};
use crate::backgammon::game::Situation;
use crate::backgammon::study::Decision;
use crate::backgammon::study::kind::Kind;

/// One way to study.
#[allow(clippy::large_enum_variant, reason = "a desk holds one of each at most")]
pub enum Room {
    /// Advice on the game that is being played.
    Hint(Subject),
    /// How the game that has just ended was played.
    Summary(Reviewer),
    /// A match, move by move.
    Review(Reviewer),
    /// A position on its own.
    Position(Situation),
    /// A position that is being set up.
    Editor(Editor),
    /// Mistakes from a player's history.
    Mistakes(Mistakes),
    /// Problems to answer.
    Practice(Quiz),
}

impl Room {
    /// Whether the board goes on showing the game.
    pub fn is_beside_game(&self) -> bool {
        matches!(self, Self::Hint(_) | Self::Summary(_))
    }

    /// Its position, unless it has none or an impossible one.
    pub fn situation(&self) -> Option<Situation> {
        match self {
            Self::Hint(subject) => Some(subject.situation),
            Self::Summary(_) => None,
            Self::Review(review) => Some(review.moment().situation),
            Self::Position(situation) => Some(*situation),
            Self::Editor(editor) => editor.situation().ok(),
            Self::Mistakes(mistakes) => Some(mistakes.current().situation),
            Self::Practice(quiz) => quiz.problem(),
        }
    }

    /// What there is to look into. A problem is not looked into before it is answered.
    pub(super) fn subject(&self) -> Option<Subject> {
        let made = match self {
            Self::Hint(subject) => subject.made,
            Self::Review(review) => Some(Decision::Act(review.moment().action)),
            Self::Position(_) => None,
            Self::Mistakes(mistakes) => Some(mistakes.current().made),
            Self::Practice(quiz) if quiz.is_answered() => quiz.answer(),
            Self::Summary(_) | Self::Editor(_) | Self::Practice(_) => return None,
        };
        Subject::new(self.situation()?, made)
    }
}

/// A mistake from an earlier match, with its maker in the second seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Where it was made.
    pub situation: Situation,
    /// What was done.
    pub made: Decision,
    /// The equity that it lost.
    pub loss: f64,
    /// The day of the match.
    pub date: String,
    /// Who the match was against.
    pub opponent: String,
}

/// Mistakes of one kind, open at one of them.
pub struct Mistakes {
    /// What they have in common.
    pub kind: Kind,
    all: Vec<Mistake>,
    index: usize,
}

impl Mistakes {
    /// It is `None` if there are none.
    pub fn new(kind: Kind, all: Vec<Mistake>) -> Option<Self> {
        (!all.is_empty()).then_some(Self { kind, all, index: 0 })
    }

    /// All of them.
    pub fn all(&self) -> &[Mistake] {
        &self.all
    }

    /// The place of the one on the board.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The one on the board.
    pub fn current(&self) -> &Mistake {
        &self.all[self.index]
    }

    pub(super) fn browse(&mut self, step: Browse) {
        let index = match step {
            Browse::Next | Browse::NextMistake => self.index + 1,
            Browse::Back | Browse::LastMistake => self.index.saturating_sub(1),
            Browse::To(index) => index,
            _ => self.index,
        };
        self.index = index.min(self.all.len() - 1);
    }
}
