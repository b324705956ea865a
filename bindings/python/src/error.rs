//! The library's errors as Python exceptions.

use std::fmt::Display;

use pyo3::{create_exception, exceptions::PyValueError, prelude::*};
use tilebase::SolveError;

create_exception!(
    tilebase,
    TableError,
    PyValueError,
    "A table is damaged, is not a table at all, or needs a newer release."
);

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn table_error(error: tilebase::TableError) -> PyErr {
    match error {
        tilebase::TableError::Io(error) => error.into(),
        damage => TableError::new_err(damage.to_string()),
    }
}

pub fn solve_error(error: SolveError) -> PyErr {
    match error {
        SolveError::Table(error) => table_error(error),
        bad_query => value_error(bad_query),
    }
}
