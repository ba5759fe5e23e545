//! The Pikk Pakk learner: a graph of positions whose edges are moves with a value q from -1 to 1,
//! shared by both sides, and backed up after every game.

mod graph;
mod learner;
mod school;
mod store;

pub use learner::{Learner, Temper};
pub use school::{Report, School, Schooling, schooling_chart};
pub use store::{Knowledge, Store};
