//! Questions as programs ask them, and answers in the shape that `--json` prints.
//!
//! The command line, Python and JavaScript all come here, so they take the same options, give the
//! same fields and refuse the same things.

mod analysis;
mod bench;
mod engine;
mod figures;
mod hint;
mod matches;
mod position;
mod question;
mod rollout;

pub use analysis::analysis_json;
pub use bench::Bench;
pub use engine::{Engine, EngineOptions};
pub use hint::{Hint, HintOptions};
pub use matches::{Match, MatchOptions, Summary};
pub use position::{Facts, LegalPlay, after_play, diagram, legal_plays};
pub use question::{QuestionError, dice_of, read_question, rolled, split_dice};
pub use rollout::{RolloutOptions, Rollouts};
