//! Why a file is not a usable table.

use core::fmt;

/// Why a table cannot be used.
///
/// ```
/// use tilebase::{Table, TableError};
///
/// assert!(matches!(Table::from_bytes(b"not a table"), Err(TableError::Foreign)));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum TableError {
    /// There are no bytes at all.
    Empty,
    /// The file is something other than a table.
    Foreign,
    /// A later release wrote the file, in a format that this one does not know.
    #[non_exhaustive]
    Newer {
        /// The file's format version.
        version: u32,
    },
    /// The table counts moves in a way that this release does not know.
    #[non_exhaustive]
    UnknownMetric {
        /// The metric's number in the header.
        metric: u8,
    },
    /// The file ends early.
    #[non_exhaustive]
    Truncated {
        /// The bytes needed.
        expected: usize,
        /// The bytes present.
        found: usize,
    },
    /// The file goes on past the table's end.
    #[non_exhaustive]
    TrailingBytes {
        /// The bytes of the table.
        expected: usize,
    },
    /// The header fails its checksum, or describes no table.
    DamagedHeader,
    /// A block of distances fails its checksum.
    #[non_exhaustive]
    DamagedBlock {
        /// Where the block begins in the file.
        offset: usize,
    },
    /// The checksums hold, but an entry contradicts its neighbours.
    #[non_exhaustive]
    WrongDistance {
        /// Where the entry lies in the file.
        offset: usize,
    },
    /// The checksums of pattern tables are not those of the one right file.
    WrongDigest,
    /// The file holds pattern tables, and a [`Table`](crate::Table) reads only distances.
    Patterns,
    /// The file was written to, or could no longer be read, while it was mapped.
    Changed,
    /// The file could not be read.
    #[cfg(feature = "std")]
    Io(std::io::Error),
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the table file is empty"),
            Self::Foreign => {
                f.write_str("not a tilebase table: it does not begin with \"TILEBASE\"")
            }
            Self::Newer { version } => {
                write!(
                    f,
                    "the table has format version {version}, newer than any that this build reads for its size"
                )
            }
            Self::UnknownMetric { metric } => {
                write!(f, "the table uses move metric {metric}, which needs a newer release")
            }
            Self::Truncated { expected, found } => {
                write!(f, "the table is truncated: expected {expected} bytes, found {found}")
            }
            Self::TrailingBytes { expected } => {
                write!(f, "the table is damaged: it should end after {expected} bytes, but goes on")
            }
            Self::DamagedHeader => {
                f.write_str("the table is damaged: its header fails its checksum or makes no sense")
            }
            Self::DamagedBlock { offset } => {
                write!(f, "the table is damaged: the block at byte {offset} fails its checksum")
            }
            Self::WrongDistance { offset } => {
                write!(
                    f,
                    "the table is damaged: the distance at byte {offset} contradicts its neighbours"
                )
            }
            Self::WrongDigest => f.write_str(
                "the table is damaged: its checksums are not those of the one right file",
            ),
            Self::Patterns => {
                f.write_str("the file holds pattern tables, which only a `Tablebase` can search")
            }
            Self::Changed => f.write_str("the table file was changed while it was in use"),
            #[cfg(feature = "std")]
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for TableError {}

#[cfg(feature = "std")]
impl From<std::io::Error> for TableError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}
