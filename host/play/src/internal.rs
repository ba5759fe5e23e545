//! What the other crates of sheshbesh share with this one. Any release may change it.

pub use crate::files::draft::{DraftFolder, save_with};
pub use crate::files::rename::{rename, set_aside};
pub use crate::files::shelf::Shelf;
pub use crate::job::{Job, Task};
pub use crate::lines::Lines;
pub use crate::player::DeviceSpec;
pub use crate::printable::printable;

/// A program's questions about backgammon.
pub mod answers {
    pub use crate::backgammon::answers::*;
}

/// A person's game of backgammon.
pub mod backgammon {
    pub use crate::backgammon::controller::{
        ADVISER_DEPTH, Command, Controller, Event, PERSON, Players, Prompt, Refusal, USUAL_LENGTH,
    };
    pub use crate::backgammon::formats::folders::{MATCH_EXTENSIONS, match_files};
    pub use crate::backgammon::game::clock::Clock;
    pub use crate::backgammon::game::sitting::Sitting;
    pub use crate::backgammon::players::engine::OwnBrain;
    pub use crate::backgammon::players::spec::PlayerSpec;
    pub use crate::backgammon::study::analysis::{Scope, analyze_within, rating};
    pub use crate::backgammon::study::kind::Kind;
    pub use crate::backgammon::study::labels::{
        analysis_method, cube_label, depth_label, mistake_label,
    };
}

/// A person's study of backgammon.
pub mod desk {
    pub use crate::backgammon::desk::*;
}

/// A person's game without dice.
pub mod strategy {
    pub use crate::strategy::controller::{Command, Controller, Event, Hint, Opponent, Refusal};
    pub use crate::strategy::network::bytes_before_book;
    pub use crate::strategy::player::{play_at_random, rng_for};
    pub use crate::strategy::review::{Mistake, Review, share_of};
    pub use crate::strategy::sitting::Sitting;
    pub use crate::strategy::spec::{LearnerKind, PlayerSpec, STEP_OPTION};
}

/// A person's training of networks.
pub mod workshop {
    pub use crate::workshop::*;
}
