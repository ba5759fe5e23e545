//! Networks: the `.sbw` file that holds them, and the arithmetic that runs them.
//!
//! A network's inputs are on or off. Its first layer sums one row of 8-bit weights for each input
//! that is on, so it can be updated from the few inputs that a move changes. Dense layers of
//! 16-bit weights follow. `docs/weight-format.md` gives the bytes.

mod error;
mod float;
pub(crate) mod format;
mod kernel;
mod layered;
mod logistic;
pub(crate) mod network;
mod overflow;
mod sigmoid;

pub use error::WeightsError;
pub use float::FloatNetwork;
pub use format::{Game, Role, WeightFile};
pub(crate) use kernel::{ABREAST, Arithmetic, Difference, Job};
pub use kernel::{Kernel, Workspace};
pub(crate) use layered::LayeredNetwork;
pub(crate) use logistic::LogisticNetwork;
pub(crate) use network::{HIDDEN_MAX, LOGIT_BITS, MAX_DENSE_LAYERS, MAX_DENSE_WIDTH};
pub use network::{MAX_WIDTH, Network, Shape};
pub(crate) use sigmoid::sigmoid;
