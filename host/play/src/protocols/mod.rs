//! Playing for other programs.

mod external;
pub(crate) mod fibs;
mod lines;
mod ubgi;

pub use external::serve_external;
pub use lines::Lines;
pub use ubgi::serve_ubgi;
