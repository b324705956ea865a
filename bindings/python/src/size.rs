//! Sizes, which come from Python as `"3x4"` or `(3, 4)`, and go back as `(3, 4)`.

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};
use tilebase::Size;

use crate::error::value_error;

/// Rows and columns.
pub type Shape = (usize, usize);

pub const FIFTEEN_PUZZLE: Size = match Size::new(4, 4) {
    Ok(size) => size,
    Err(_) => panic!("4x4 is a size"),
};

pub fn shape_of(size: Size) -> Shape {
    (size.rows(), size.cols())
}

pub fn extract_size(size: &Bound<PyAny>) -> PyResult<Size> {
    if let Ok(text) = size.cast::<PyString>() {
        return text.to_str()?.parse().map_err(value_error);
    }
    let sides: [isize; 2] = size.extract().map_err(|_| {
        PyTypeError::new_err(format!("a size is written '3x4' or (3, 4), not {size:?}"))
    })?;
    let [rows, cols] = sides.map(|side| side.max(0).unsigned_abs());
    Size::new(rows, cols).map_err(value_error)
}

#[pyfunction]
pub fn read_size(size: &Bound<PyAny>) -> PyResult<Shape> {
    extract_size(size).map(shape_of)
}
