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

pub(crate) const HEADER_LEN: usize = 64;
pub(crate) const BLOCK_LEN: usize = 1 << 16;
const CHECKSUM_LEN: usize = 4;

/// The bytes of the entries of format version 2, which are the pattern tables of 4x4.
pub(crate) const PATTERNS_LEN: usize = 248_895_488;

/// The CRC-32 of all the checksums of the one right file of version 2. Wrong pattern tables give
/// solutions that are legal but too long, which no later check would notice.
const PATTERNS_DIGEST: u32 = 0xF149_C2BD;

/// The cells that version 2 turns the goal's blank onto, in file order.
pub(crate) const PATTERN_HOMES: [u8; 4] = [0, 1, 4, 5];

/// The format version of a size's file.
pub(crate) const fn version(size: Size) -> u32 {
    if size.is_searched() { 2 } else { 1 }
}

/// The blank's cell in the goals that a size's file is made for, in file order.
pub(crate) fn file_homes(stored: Size) -> impl Iterator<Item = usize> {
    let patterns = PATTERN_HOMES.into_iter().map(usize::from);
    patterns
        .filter(move |_| stored.is_searched())
        .chain(homes(stored).filter(move |_| !stored.is_searched()))
}

/// Where the parts of a table file lie. The size decides all of it.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub stored: Size,
    pub entries_len: usize,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let stored = size.stored();
        let sections = || homes(stored).count() * section_len(stored);
        Self { stored, entries_len: if stored.is_searched() { PATTERNS_LEN } else { sections() } }
    }

    /// Checks a file's header, length and digest, but not yet its blocks.
    pub fn of(file: &[u8]) -> Result<Self, TableError> {
        let layout = Self::new(header::decode(file)?);
        let expected = layout.file_len();
        match file.len().cmp(&expected) {
            Ordering::Less => Err(TableError::Truncated { expected, found: file.len() }),
            Ordering::Equal => layout.check_digest(file).map(|()| layout),
            Ordering::Greater => Err(TableError::TrailingBytes { expected }),
        }
    }

    pub fn entries(self) -> Range<usize> {
        HEADER_LEN..HEADER_LEN + self.entries_len
    }

    pub fn blocks(self) -> usize {
        self.entries_len.div_ceil(BLOCK_LEN)
    }

    pub fn file_len(self) -> usize {
        self.entries().end + self.blocks() * CHECKSUM_LEN
    }

    fn check_digest(self, file: &[u8]) -> Result<(), TableError> {
        let is_right = || crc32fast::hash(&file[self.entries().end..]) == PATTERNS_DIGEST;
        if !self.stored.is_searched() || is_right() { Ok(()) } else { Err(TableError::WrongDigest) }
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
