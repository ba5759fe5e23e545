//! A hand that goes where it is sent, in a pose, and never through the table. It knows no game.

mod flesh;
mod model;
mod motion;
mod patience;
mod skeleton;

pub use model::{HOVER, Hand, Stance};
pub use motion::Motion;
pub use patience::Patience;
pub use skeleton::Pose;
