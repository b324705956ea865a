//! Many boards, in an array of integers that is read where it lies.

use std::{
    borrow::Cow,
    ops::{BitOr, Range},
};

use numpy::{
    Element, PyArrayDescrMethods, PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods,
    ndarray::{ArrayView2, Axis},
};
use pyo3::prelude::*;
use tilebase::{AnyBoard, Cells, Shape};

use crate::long_call::room_for;

/// A row of cells for each board, or one row for all. None has been checked.
pub trait Stack: Sync {
    /// The cells of these rows, back to back and with 0 for the blank. No other value becomes a tile
    /// of a small board that it was not.
    fn bytes(&self, rows: Range<usize>) -> PyResult<Cow<'_, [u8]>>;

    /// The board in a row, if it is one.
    fn board(&self, shape: Shape, row: usize) -> Option<AnyBoard>;
}

/// Cells as they come from Python: their bits read as unsigned, so that a negative number is too
/// large for a tile, and the bits of two more spellings of the blank.
#[derive(FromPyObject)]
pub struct Borrowed<'py>(#[pyo3(from_py_with = array)] Array<'py>, [u64; 2]);

enum Array<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
}

/// Trying each type in turn would take longer than a small batch does.
fn array<'py>(cells: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    Ok(match cells.cast::<PyUntypedArray>()?.dtype().itemsize() {
        1 => Array::U8(cells.extract()?),
        2 => Array::U16(cells.extract()?),
        4 => Array::U32(cells.extract()?),
        _ => Array::U64(cells.extract()?),
    })
}

impl Borrowed<'_> {
    /// The cells, in a form that threads can read without the GIL.
    pub fn stack(&self) -> Box<dyn Stack + '_> {
        let Self(array, blanks) = self;
        match array {
            Array::U8(cells) => Box::new(View(cells.as_array(), blanks.map(|bits| bits as u8))),
            Array::U16(cells) => Box::new(View(cells.as_array(), blanks.map(|bits| bits as u16))),
            Array::U32(cells) => Box::new(View(cells.as_array(), blanks.map(|bits| bits as u32))),
            Array::U64(cells) => Box::new(View(cells.as_array(), *blanks)),
        }
    }
}

trait Cell: Element + Copy + Default + Eq + Into<u64> + BitOr<Output = Self> {
    fn successor(self) -> Self;

    fn as_bytes(_: &[Self]) -> Option<&[u8]> {
        None
    }
}

impl Cell for u8 {
    fn successor(self) -> Self {
        self.wrapping_add(1)
    }

    fn as_bytes(cells: &[u8]) -> Option<&[u8]> {
        Some(cells)
    }
}

macro_rules! wide_cells {
    ($($wide:ty),*) => {$(
        impl Cell for $wide {
            fn successor(self) -> Self {
                self.wrapping_add(1)
            }
        }
    )*};
}
wide_cells!(u16, u32, u64);

/// The cells, and the spellings of the blank.
struct View<'a, T>(ArrayView2<'a, T>, [T; 2]);

impl<'a, T: Cell> View<'a, T> {
    fn rows(&self, rows: Range<usize>) -> ArrayView2<'a, T> {
        let mut cells = self.0;
        if cells.nrows() > 1 {
            cells.slice_axis_inplace(Axis(0), rows.into());
        }
        cells
    }

    fn tile(&self, cell: T) -> T {
        if cell == self.1[0] || cell == self.1[1] { T::default() } else { cell }
    }

    /// The quick way, which fails unless every cell lies from -1 to 254. The compiler turns a plain
    /// cast into vector code, but not one that saturates or compares wide cells.
    fn try_cast(&self, cells: &[T], bytes: &mut [u8]) -> bool {
        let fits = |successors: T| successors.into() <= u8::MAX.into();
        let mut all_bits = T::default();
        for (byte, &cell) in bytes.iter_mut().zip(cells) {
            all_bits = all_bits | cell.successor();
            *byte = cell.into() as u8;
        }
        let blanks =
            self.1.map(|blank| if fits(blank.successor()) { blank.into() as u8 } else { 0 });
        for byte in bytes {
            *byte = if (*byte == blanks[0]) | (*byte == blanks[1]) { 0 } else { *byte };
        }
        fits(all_bits)
    }
}

impl<T: Cell> Stack for View<'_, T> {
    fn bytes(&self, rows: Range<usize>) -> PyResult<Cow<'_, [u8]>> {
        let cells = self.rows(rows);
        let contiguous = cells.to_slice();
        if let Some(bytes) = contiguous.and_then(T::as_bytes)
            && self.1 == [T::default(); 2]
        {
            return Ok(bytes.into());
        }
        let mut bytes = room_for(cells.len())?;
        bytes.resize(cells.len(), 0);
        if !contiguous.is_some_and(|cells| self.try_cast(cells, &mut bytes)) {
            for (bytes, cells) in bytes.chunks_mut(cells.ncols()).zip(cells.rows()) {
                for (byte, &cell) in bytes.iter_mut().zip(cells) {
                    *byte = self.tile(cell).into().try_into().unwrap_or(u8::MAX);
                }
            }
        }
        Ok(bytes.into())
    }

    fn board(&self, shape: Shape, row: usize) -> Option<AnyBoard> {
        let cells = self.0.row(row.min(self.0.nrows() - 1));
        let tiles = cells.iter().map(|&cell| self.tile(cell).into().try_into().unwrap_or(u16::MAX));
        AnyBoard::from_tiles(shape, &tiles.collect::<Vec<_>>()).ok()
    }
}
