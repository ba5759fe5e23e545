//! The engine's draft of a play, with its lists as `Vec`s.

use sheshbesh_engine::backgammon::game::{self, Action, Situation};
use sheshbesh_engine::backgammon::{Position, Step};

/// The steps made so far in a turn. It allows only those from which a legal play can be finished.
#[derive(Clone, Debug)]
pub struct Draft(game::Draft);

impl Draft {
    /// An empty draft, if dice are waiting to be played.
    pub fn new(situation: &Situation) -> Option<Self> {
        game::Draft::new(situation).map(Self)
    }

    /// The checkers as they now stand, with the mover on roll.
    pub fn position(&self) -> &Position {
        self.0.position()
    }

    /// Whether no checker has been moved.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The steps made so far.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.0.steps()
    }

    /// The dice that have not been played.
    pub fn dice_left(&self) -> Vec<u8> {
        self.0.dice_left().to_vec()
    }

    /// The places from which a checker can move, from the highest down.
    pub fn sources(&self) -> Vec<u8> {
        self.0.sources().to_vec()
    }

    /// The places that a checker can reach with one die or several, from the highest down.
    pub fn targets(&self, from: u8) -> Vec<u8> {
        self.0.targets(from).to_vec()
    }

    /// Moves a checker, if it can go there, and returns its steps. Of several routes it takes the
    /// shortest, and one that hits nothing on the way.
    pub fn make(&mut self, from: u8, to: u8) -> Option<Vec<Step>> {
        self.0.make(from, to).map(|steps| steps.to_vec())
    }

    /// Takes back the last [`make`](Self::make), and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// The play, once it is whole.
    pub fn finished(&self) -> Option<Action> {
        self.0.finished()
    }
}
