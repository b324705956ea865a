//! Memory-mapped tables, and the folder where they are kept.
#![allow(unsafe_code)]

use std::{
    env,
    fs::File,
    path::{Path, PathBuf},
};

use super::{Bytes, Table};
use crate::{board::Size, format::TableError};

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
    /// so is renaming another file over it, which is what `tilebase generate` does.
    ///
    /// # Errors
    ///
    /// If the file cannot be mapped, or is not a whole, undamaged table of a known format.
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let file = File::open(path)?;
        // SAFETY: the caller promises that the file does not change.
        Self::open(Bytes::Mapped(unsafe { memmap2::Mmap::map(&file) }?))
    }

    /// Where `tilebase generate` keeps the table for a size: in `$TILEBASE_DIR`, or else in
    /// `tilebase` within the user's data folder. Gives `None` if there is neither.
    ///
    /// ```
    /// let path = tilebase::Table::default_path("4x3".parse()?);
    /// assert!(path.is_none_or(|path| path.ends_with("3x4.tbl")));
    /// # Ok::<(), tilebase::SizeError>(())
    /// ```
    pub fn default_path(size: Size) -> Option<PathBuf> {
        let chosen =
            env::var_os("TILEBASE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_local_dir()?.join("tilebase")))?;
        Some(folder.join(format!("{}.tbl", size.stored())))
    }
}

/// Maps a file for the command, and checks nothing.
#[cfg(feature = "cli")]
pub(super) fn map_for_command(path: &Path) -> std::io::Result<memmap2::Mmap> {
    let file = File::open(path)?;
    // SAFETY: the command only ever replaces a table by renaming, and its manual tells users not to
    // rewrite one in place while it is being read.
    unsafe { memmap2::Mmap::map(&file) }
}
