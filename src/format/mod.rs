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

#[cfg(feature = "std")]
use crate::board::MAX_SIDE;
use crate::{
    board::{Shape, Size},
    index::{homes, section_len},
};

pub(crate) const HEADER_LEN: usize = 64;
pub(crate) const BLOCK_LEN: usize = 1 << 16;
const CHECKSUM_LEN: usize = 4;

/// What a file's entries are. The shape decides it.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// The distance of every board, in format version 1.
    Distances(Size),
    /// Estimates that guide a search.
    Patterns(&'static PatternFile),
}

/// The constants of one shape's pattern tables.
pub(crate) struct PatternFile {
    side: usize,
    version: u32,
    /// The cells that the goal's blank is turned onto, if the header lists them.
    homes: &'static [u8],
    /// The bytes of the entries.
    len: usize,
    /// The CRC-32 of all the checksums of the one right file. Wrong pattern tables give solutions
    /// that are legal but too long, which no later check would notice.
    digest: u32,
}

const PATTERN_FILES: [&PatternFile; 2] = [
    &PatternFile {
        side: 4,
        version: 2,
        homes: &[0, 1, 4, 5],
        len: 248_895_488,
        digest: 0xF149_C2BD,
    },
    &PatternFile { side: 5, version: 3, homes: &[], len: 297_037_120, digest: 0x7B51_B8B8 },
];

impl Kind {
    /// Gives `None` for a shape that has no table.
    fn of(stored: Shape) -> Option<Self> {
        let fits = |file: &&PatternFile| [stored.rows(), stored.cols()] == [file.side; 2];
        let distances = stored.size().filter(|size| size.is_tabled()).map(Self::Distances);
        distances.or_else(|| PATTERN_FILES.into_iter().find(fits).map(Self::Patterns))
    }

    pub fn version(self) -> u32 {
        match self {
            Self::Distances(_) => 1,
            Self::Patterns(file) => file.version,
        }
    }

    /// The blank's cell in the goals that the file is made for, in file order.
    pub fn homes(self) -> impl Iterator<Item = usize> {
        let (of_sections, of_patterns) = match self {
            Self::Distances(stored) => (Some(homes(stored)), &[][..]),
            Self::Patterns(file) => (None, file.homes),
        };
        of_sections.into_iter().flatten().chain(of_patterns.iter().map(|&home| home.into()))
    }
}

/// Where the parts of a table file lie. The shape decides all of it.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub stored: Shape,
    pub kind: Kind,
    pub entries_len: usize,
}

impl Layout {
    /// Gives `None` for a shape that has no table.
    pub fn new(shape: Shape) -> Option<Self> {
        let stored = shape.stored();
        let kind = Kind::of(stored)?;
        let entries_len = match kind {
            Kind::Distances(size) => homes(size).count() * section_len(size),
            Kind::Patterns(file) => file.len,
        };
        Some(Self { stored, kind, entries_len })
    }

    /// That of every table there is.
    #[cfg(feature = "std")]
    pub fn all() -> impl Iterator<Item = Self> {
        let sides = (2..=MAX_SIDE).flat_map(|rows| (rows..=MAX_SIDE).map(move |cols| (rows, cols)));
        sides.filter_map(|(rows, cols)| Self::new(Shape::new(rows, cols).ok()?))
    }

    /// Checks a file's header, length and digest, but not yet its blocks.
    pub fn of(file: &[u8]) -> Result<Self, TableError> {
        let layout = header::decode(file)?;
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

    /// The CRC-32 of a file's checksums, which stands for all its entries.
    pub fn digest(self, file: &[u8]) -> u32 {
        crc32fast::hash(&file[self.entries().end..])
    }

    fn check_digest(self, file: &[u8]) -> Result<(), TableError> {
        match self.kind {
            Kind::Patterns(patterns) if self.digest(file) != patterns.digest => {
                Err(TableError::WrongDigest)
            }
            _ => Ok(()),
        }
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
