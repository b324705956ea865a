//! The native half of the Python package. It is private: `python/tilebase` is the public API.
//!
//! Nothing here keeps a lock or a thread between calls, so a process may fork at any time.

mod batch;
mod board;
mod error;
mod size;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        board::{PyBoard, pack, shown_size},
        error::TableError,
        size::read_size,
        table::{PyTable, default_path},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
