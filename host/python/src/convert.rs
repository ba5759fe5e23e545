//! Answers as Python's dicts and lists, and refusals as its exceptions.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use sheshbesh_play::files::FileError;

pyo3::create_exception!(
    sheshbesh,
    Error,
    PyValueError,
    "A position, a play, an option or the contents of a file that cannot be used."
);

pub type Answer<'py> = PyResult<Bound<'py, PyAny>>;

pub fn answer<'py>(py: Python<'py>, data: &impl Serialize) -> Answer<'py> {
    // By way of JSON's own values, so that every pair is a list, as in the command's output.
    Ok(pythonize::pythonize(py, &serde_json::to_value(data).map_err(refusal)?)?)
}

pub fn refusal(fault: impl Display) -> PyErr {
    Error::new_err(fault.to_string())
}

/// An `OSError` of the usual kind, unless the contents are to blame.
pub fn file_error(fault: FileError) -> PyErr {
    match fault.kind() {
        ErrorKind::InvalidData => refusal(fault),
        kind => io::Error::new(kind, fault).into(),
    }
}
