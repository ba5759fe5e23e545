//! What the thinking thread can be asked for.

use sheshbesh_engine::backgammon::{CubeVerdict, JudgedPlay};
use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::game::{Action, Record};
use sheshbesh_play::backgammon::study::{Analysis, Review, Rollout};

/// What comes back.
pub enum Thought {
    /// The opponent's decision; none to roll.
    Decision(Result<Option<Action>, PlayerError>),
    Plays(Vec<JudgedPlay>),
    Cube(CubeVerdict),
    Rollouts(Vec<(String, Rollout)>),
    /// The tutor's view of what the player is about to do; none to roll.
    Review(Option<Action>, Option<Review>),
    /// A resignation, if it was accepted.
    Resignation(Option<Action>),
    Analysis(Record, Analysis),
}
