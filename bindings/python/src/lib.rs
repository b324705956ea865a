//! The native half of the Python package. It is private: `python/tilebase` is the public API.
//!
//! Nothing here keeps a lock or a thread between calls, so a process may fork at any time.

mod error;
mod size;

mod board;
mod cells;
mod grade;
mod interrupt;
mod sample;

mod tablebase;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        board::{PyBoard, pack, shown_size},
        cells::{PyPairs, narrow},
        error::{BadRow, TableError},
        grade::Grader,
        sample::PySample,
        size::read_size,
        tablebase::{PyTablebase, default_path},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
