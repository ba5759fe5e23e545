//! Playing for other programs.

mod external;
pub(crate) mod fibs;
mod ubgi;

pub use external::serve_external;
pub use ubgi::serve_ubgi;
