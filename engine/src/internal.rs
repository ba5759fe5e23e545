//! What the other crates of sheshbesh share with this one. Any release may change it.

pub use crate::net::network::{
    HIDDEN_BITS, HIDDEN_MAX, LOGIT_BITS, MAX_DENSE_LAYERS, MAX_DENSE_WIDTH,
};

/// The records of a weight file.
pub mod format {
    pub use crate::net::format::*;
}

/// What the trainer and a PC's search need of backgammon.
#[cfg(feature = "backgammon")]
pub mod backgammon {
    pub use crate::backgammon::cube::Prices;
    pub use crate::backgammon::networks::WIDEST_ON_A_CHIP;
    pub use crate::backgammon::search::{Branch, CubeLabel, Label};
    #[cfg(feature = "detect-cpu")]
    pub use crate::backgammon::wide_evaluator::WideEvaluator;

    /// The one-sided bear-off table.
    pub mod bearoff {
        pub use crate::backgammon::bearoff::*;
    }

    /// The parts of an XGID that match files use too.
    pub mod xgid {
        pub use crate::backgammon::game::ids::xgid::{cube_limit, read_board, write_board};
    }

    /// The inputs of the networks of 2002.
    pub mod classic {
        pub use crate::backgammon::classic_inputs::*;
    }

    /// The inputs and outputs of a network.
    pub mod inputs {
        pub use crate::backgammon::inputs::*;
    }
}

/// The inputs of a network for a game without dice.
pub mod strategy {
    pub use crate::strategy::valuer::{Encoding, Inputs, WIDEST};
}

/// The inputs of an evolved champion, and the endgame tables.
#[cfg(feature = "draughts")]
pub mod draughts {
    pub use crate::draughts::champion::{CHAMPION_ENCODING, board_values, input_of};
    pub use crate::draughts::endgames::{Ending, MOST_PIECES, look_up, place_of, table_bytes};
    pub use crate::draughts::patterns::{PATTERN_ENCODING, PATTERN_INPUTS, patterns};
}

/// The original evaluations, and the making of an opening book.
#[cfg(feature = "connect6")]
pub mod connect6 {
    pub use crate::connect6::book::book_entry;
    pub use crate::connect6::judges::{Census, Judge, ShapeNetwork};
    pub use crate::connect6::search::INFINITY;
    pub use crate::connect6::shapes::Shape;
}
