//! What goes over the serial line. `docs/serial-protocol.md` describes it for other languages.

mod frame;
mod moves;
mod questions;
mod reports;

pub(crate) use frame::CRC;
pub use frame::{CHUNK, Frame, Kind, LONGEST_FRAME, Receiver};
pub use moves::{MoveAnswer, MoveQuestion};
pub use questions::{BEAVERS, CUBELESS, JACOBY, JudgedMove, MOST_PLAYS, Odds, Question, Verdict};
pub use reports::{Benchmark, Footprint, Info, Timing, Unit, VERSION};
