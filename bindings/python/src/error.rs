//! The library's errors, and those of arguments, as Python exceptions.

use std::{fmt::Display, io, path::Path, str::FromStr};

use pyo3::{
    create_exception,
    exceptions::{
        PyFileExistsError, PyFileNotFoundError, PyMemoryError, PyOSError, PyOverflowError,
        PyTypeError, PyValueError,
    },
    prelude::*,
};
use tilebase::{Error, TableSource};

create_exception!(
    tilebase,
    TableError,
    PyValueError,
    "A table is damaged, was changed while in use, is no table at all, or needs a newer release."
);

create_exception!(
    tilebase._native,
    BadRow,
    PyValueError,
    "The number of a row that is no board. Only the caller's own row shows what is wrong with it."
);

pub const IF_UNPROVED: &str = "max_nodes= lets a search go further, and check() takes bounds=True";

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn wrong_type(rule: &str, found: &Bound<PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{rule}, not {}", found.get_type()))
}

pub fn out_of_memory<E>(_: E) -> PyErr {
    exception(Error::OutOfMemory)
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

/// The number that an argument of this name has.
pub fn unsigned(name: &str, number: &Bound<PyAny>) -> PyResult<u64> {
    number.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(number.py()) {
            value_error(format!("{name} must be from 0 to 2**64 - 1, not {number}"))
        } else {
            wrong_type(&format!("{name} is an integer"), number)
        }
    })
}

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Unproved { .. } => value_error(format!("{message}; {IF_UNPROVED}")),
        Error::NoTable { size, .. } => {
            PyFileNotFoundError::new_err(format!("{message}, or with tilebase.generate('{size}')"))
        }
        Error::BadTable {
            source: TableSource::File(path),
            error: tilebase::TableError::Io(error),
            ..
        } => os_error(&error, Some(&path), message),
        Error::BadTable { .. } | Error::WrongTable { .. } => TableError::new_err(message),
        Error::NoFolder { path, error, .. } | Error::Write { path, error, .. } => {
            os_error(&error, path.as_deref(), message)
        }
        Error::WrongFile { .. } => PyFileExistsError::new_err(message),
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
