//! The table file: a header, the entries, and a checksum for each block of them.
//!
//! `docs/format.md` is the specification.

mod error;
pub(crate) mod header;
#[cfg(feature = "std")]
mod writer;

use core::{cmp::Ordering, ops::Range};

pub use error::TableError;
#[cfg(feature = "std")]
pub(crate) use writer::Writer;

use crate::{
    board::Size,
    index::{homes, section_len},
};

pub(crate) const VERSION: u32 = 1;
pub(crate) const HEADER_LEN: usize = 64;
pub(crate) const BLOCK_LEN: usize = 1 << 16;
const CHECKSUM_LEN: usize = 4;

/// Where the parts of a table file lie. The size decides all of it.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub stored: Size,
    pub entry_count: usize,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let stored = size.stored();
        Self { stored, entry_count: homes(stored).count() * section_len(stored) }
    }

    /// Checks a file's header and length, but not yet its blocks.
    pub fn of(file: &[u8]) -> Result<Self, TableError> {
        let layout = Self::new(header::decode(file)?);
        let expected = layout.file_len();
        match file.len().cmp(&expected) {
            Ordering::Less => Err(TableError::Truncated { expected, found: file.len() }),
            Ordering::Equal => Ok(layout),
            Ordering::Greater => Err(TableError::TrailingBytes { expected }),
        }
    }

    pub fn entries(self) -> Range<usize> {
        HEADER_LEN..HEADER_LEN + self.entry_count
    }

    pub fn blocks(self) -> usize {
        self.entry_count.div_ceil(BLOCK_LEN)
    }

    pub fn file_len(self) -> usize {
        self.entries().end + self.blocks() * CHECKSUM_LEN
    }

    pub fn check_block(self, file: &[u8], block: usize) -> Result<(), TableError> {
        let (offset, entries_end) = (HEADER_LEN + block * BLOCK_LEN, self.entries().end);
        let found = crc32fast::hash(&file[offset..entries_end.min(offset + BLOCK_LEN)]);
        let expected = &file[entries_end + block * CHECKSUM_LEN..][..CHECKSUM_LEN];
        if found.to_le_bytes() == expected {
            Ok(())
        } else {
            Err(TableError::DamagedBlock { offset })
        }
    }
}

/// The error for the entry with this index, when it cannot be a true distance.
#[cold]
pub(crate) fn wrong_distance(index: usize) -> TableError {
    TableError::WrongDistance { offset: HEADER_LEN + index }
}
