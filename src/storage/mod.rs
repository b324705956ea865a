//! A table's entries: where their bytes live, how they are made, and how they are read and proved.

#[cfg(feature = "tables-folder")]
pub(crate) mod atomic_file;
#[cfg(feature = "std")]
mod file;
#[cfg(feature = "std")]
pub(crate) mod generate;
#[cfg(feature = "mmap")]
mod map;
#[cfg(feature = "std")]
mod neighbours;
#[cfg(feature = "std")]
pub(crate) mod verify;
mod walk;

use core::hint::select_unpredictable;

#[cfg(feature = "std")]
pub(crate) use file::TableFile;
pub(crate) use walk::Walk;

use crate::{board::Board, format::TableError, index};

/// The entries of the 3x3 table.
pub(crate) static BUILTIN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.sections"));

/// Gives out distances one at a time, and only ones that have passed their checksum.
pub(crate) trait Entries {
    fn entry(&self, index: usize) -> Result<u8, TableError>;

    /// Both boards must be of a size that these entries serve.
    #[inline(always)]
    fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>, TableError> {
        let (index, reachable) = index::locate(start, goal);
        Ok(select_unpredictable(reachable, Some(self.entry(index)?), None))
    }
}

impl Entries for [u8] {
    #[inline]
    fn entry(&self, index: usize) -> Result<u8, TableError> {
        Ok(self[index])
    }
}
