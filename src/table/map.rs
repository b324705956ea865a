//! Memory-mapped tables.
#![allow(unsafe_code)]

use std::{fs::File, io, path::Path};

use memmap2::Mmap;

use super::{Bytes, LazyTable, Table};
use crate::format::TableError;

impl Table<'static> {
    /// Maps a table file into memory, and checks every block. Processes that map one file share
    /// its pages.
    ///
    /// ```
    /// // SAFETY: nothing writes to this file.
    /// let table = unsafe { tilebase::Table::map("data/3x3.tbl") }?;
    /// assert_eq!(table.size().cells(), 9);
    /// # Ok::<(), tilebase::TableError>(())
    /// ```
    ///
    /// # Safety
    ///
    /// Nothing may write to the file or shorten it while the table lives. Deleting it is safe, and
    /// so is renaming another file over it, which is what `tilebase generate` does. On a network
    /// file system, neither is safe when another machine does it.
    ///
    /// # Errors
    ///
    /// If the file cannot be mapped, or is not a whole, undamaged table of a known format.
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self, TableError> {
        // SAFETY: the caller promises that the file does not change.
        Self::open(Bytes::Mapped(unsafe { map_file(path.as_ref()) }?))
    }
}

impl LazyTable {
    /// What cannot be mapped, such as a pipe, is read.
    ///
    /// # Safety
    ///
    /// As for [`Table::map`].
    pub unsafe fn map(path: &Path) -> Result<Self, TableError> {
        if !path.metadata()?.is_file() {
            return Self::read(path);
        }
        // SAFETY: the caller promises that the file does not change.
        Self::open(Bytes::Mapped(unsafe { map_file(path) }?))
    }
}

/// Maps a file, and checks nothing.
///
/// # Safety
///
/// As for [`Table::map`].
unsafe fn map_file(path: &Path) -> io::Result<Mmap> {
    let file = File::open(path)?;
    // SAFETY: the caller promises that the file does not change.
    unsafe { Mmap::map(&file) }
}
