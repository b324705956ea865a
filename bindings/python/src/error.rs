//! The library's errors as Python exceptions.

use std::{fmt::Display, io, path::Path, str::FromStr};

use pyo3::{
    create_exception,
    exceptions::{PyFileNotFoundError, PyMemoryError, PyOSError, PyValueError},
    prelude::*,
};
use tilebase::{BatchError, Error, Selection, TableSource};

create_exception!(
    tilebase,
    TableError,
    PyValueError,
    "A table is damaged, is not a table at all, or needs a newer release."
);

create_exception!(
    tilebase._native,
    BadRow,
    PyValueError,
    "The number of a row that is no board. Only the caller's own row shows what is wrong with it."
);

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    match error {
        Error::Batch(BatchError::Start { row, .. } | BatchError::Goal { row, .. }) => {
            BadRow::new_err(row)
        }
        Error::NoTable { size, .. } => {
            PyFileNotFoundError::new_err(format!("{message}, or with tilebase.generate('{size}')"))
        }
        Error::BadTable {
            source: TableSource::File(path),
            error: tilebase::TableError::Io(error),
            ..
        } => os_error(&error, Some(&path), message),
        Error::BadTable { source: TableSource::File(_), .. } => TableError::new_err(message),
        Error::BadTable { error, .. } => TableError::new_err(error.to_string()),
        Error::WrongTable { source, found, wanted, .. } => {
            TableError::new_err(format!("{source}: expected a {wanted} table, found a {found} one"))
        }
        Error::NoFolder { path, error, .. } | Error::Write { path, error, .. } => {
            os_error(&error, path.as_deref(), message)
        }
        Error::TooFewBoards { selection: Selection::Distances(_), .. } => {
            value_error(format!("at {message}"))
        }
        Error::OutOfMemory => PyMemoryError::new_err(message),
        _ => value_error(message),
    }
}

/// Like Python's own errors, it carries the file's name, and its errno chooses its class.
fn os_error(error: &io::Error, path: Option<&Path>, message: String) -> PyErr {
    match (error.raw_os_error().filter(|_| cfg!(unix)), path) {
        (Some(errno), Some(path)) => {
            PyOSError::new_err((errno, error.kind().to_string(), path.as_os_str().to_owned()))
        }
        _ => io::Error::new(error.kind(), message).into(),
    }
}
