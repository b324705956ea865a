//! Many boards, as flat arrays of cells.

use std::ops::BitOr;

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use rayon::{ThreadPoolBuilder, prelude::*};
use tilebase::{Error, Pairs, Size};

use crate::{interrupt::interruptible, size::extract_size};

/// The cells that a thread narrows at a time.
const TASK_CELLS: usize = 1 << 19;

/// The starts and goals of a batch call. Either may be one board for all rows.
#[pyclass(frozen, name = "Pairs", module = "tilebase._native")]
pub struct PyPairs {
    size: Size,
    starts: Py<PyArray1<u8>>,
    goals: Py<PyArray1<u8>>,
}

#[pymethods]
impl PyPairs {
    #[new]
    fn new(
        #[pyo3(from_py_with = extract_size)] size: Size,
        starts: Py<PyArray1<u8>>,
        goals: Py<PyArray1<u8>>,
    ) -> Self {
        Self { size, starts, goals }
    }
}

impl PyPairs {
    /// What a batch call appends for these pairs.
    pub fn answer<T: Send>(
        &self,
        py: Python,
        call: impl FnOnce(Pairs, &mut Vec<T>) -> Result<(), Error> + Send,
    ) -> PyResult<Vec<T>> {
        let starts = self.starts.bind(py).try_readonly()?;
        let goals = self.goals.bind(py).try_readonly()?;
        let (starts, goals) = (starts.as_slice()?, goals.as_slice()?);
        interruptible(py, || {
            let mut answers = Vec::new();
            call(Pairs::new(self.size, starts, goals)?, &mut answers)?;
            Ok(answers)
        })
    }
}

#[derive(FromPyObject)]
pub enum Wide<'py> {
    U64(PyReadonlyArray1<'py, u64>),
    U32(PyReadonlyArray1<'py, u32>),
    U16(PyReadonlyArray1<'py, u16>),
    U8(PyReadonlyArray1<'py, u8>),
}

/// Copies cells into bytes, with 0 for those whose bits are `blank`. No other value becomes a tile
/// that it was not.
#[pyfunction]
pub fn narrow(cells: Wide, blank: u64, mut bytes: PyReadwriteArray1<u8>) -> PyResult<()> {
    let bytes = bytes.as_slice_mut()?;
    match cells {
        Wide::U64(cells) => narrow_array(&cells, blank, bytes),
        Wide::U32(cells) => narrow_array(&cells, blank as u32, bytes),
        Wide::U16(cells) => narrow_array(&cells, blank as u16, bytes),
        Wide::U8(cells) => narrow_array(&cells, blank as u8, bytes),
    }
}

trait Cell: Element + Copy + Default + Eq + Into<u64> + BitOr<Output = Self> {}
impl<T: Element + Copy + Default + Eq + Into<u64> + BitOr<Output = Self>> Cell for T {}

/// One core reads wide cells more slowly than all cores answer them.
fn narrow_array<T: Cell>(cells: &PyReadonlyArray1<T>, blank: T, bytes: &mut [u8]) -> PyResult<()> {
    let py = cells.py();
    let cells = cells.as_slice()?;
    py.detach(|| {
        // Rayon's global pool would hang a forked child.
        match (cells.len() > 2 * TASK_CELLS).then(|| ThreadPoolBuilder::new().build()) {
            Some(Ok(pool)) => pool.install(|| {
                let tasks = cells.par_chunks(TASK_CELLS).zip(bytes.par_chunks_mut(TASK_CELLS));
                tasks.for_each(|(cells, bytes)| narrow_slice(cells, blank, bytes));
            }),
            _ => narrow_slice(cells, blank, bytes),
        }
    });
    Ok(())
}

fn narrow_slice<T: Cell>(cells: &[T], blank: T, bytes: &mut [u8]) {
    let tile = |cell: T| if cell == blank { T::default() } else { cell };
    // The compiler turns a plain cast into vector code, but not a cast that saturates.
    let mut all_bits = T::default();
    for (byte, &cell) in bytes.iter_mut().zip(cells) {
        all_bits = all_bits | tile(cell);
        *byte = tile(cell).into() as u8;
    }
    if all_bits.into() > u8::MAX.into() {
        for (byte, &cell) in bytes.iter_mut().zip(cells) {
            *byte = tile(cell).into().try_into().unwrap_or(u8::MAX);
        }
    }
}
