//! The `sheshbesh` module for Python. It converts arguments and answers, and holds no rule of its own.
//!
//! `sheshbesh/_native.pyi` has the types, and the comments here are the docstrings.

mod convert;
mod engine;
mod matches;
mod position;
mod threads;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::convert::Error;
    #[pymodule_export]
    use super::engine::Engine;
    #[pymodule_export]
    use super::matches::Match;
    #[pymodule_export]
    use super::position::Position;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
