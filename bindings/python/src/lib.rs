//! The native half of the Python package. It is private: `python/tilebase` is the public API.
//!
//! Nothing here keeps a lock or a thread between calls, so a process may fork at any time.

// Each module imports only those above it.
mod error;
mod long_call;

mod board;
mod grade;
mod sample;
mod stack;

mod tablebase;

mod rows;

mod batch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::{
            check_many, distances, hints, is_valid, move_distances, search_many, slide, solve_many,
        },
        board::{PyBoard, Reader, is_missing, is_solvable, numbered_columns, read_size},
        error::{BadRow, TableError},
        grade::Grader,
        sample::PySample,
        tablebase::PyTablebase,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
