//! The one error of [`Tablebase`](crate::Tablebase).

use std::{fmt, io, path::PathBuf};

use crate::{BatchError, Selection, Size, SizeMismatch, TableError, TooFewBoards};

/// Where a table came from. It displays as the path, or as a word or two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableSource {
    /// It is part of the program.
    BuiltIn,
    /// It was generated in memory, or handed over as a [`Table`](crate::Table).
    Memory,
    /// It is this file.
    File(PathBuf),
}

impl fmt::Display for TableSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn => f.pad("built-in"),
            Self::Memory => f.pad("built in memory"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Why a call of [`Tablebase`](crate::Tablebase) failed. An unreachable goal is an answer, and never
/// an error.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A start and its goal differ in size.
    Size(SizeMismatch),
    /// The boards of a batch are not valid.
    Batch(BatchError),
    /// The size has no table yet. Generate it once.
    #[non_exhaustive]
    NoTable {
        /// The size of the boards.
        size: Size,
        /// Where the table would be, if there is a tables folder.
        path: Option<PathBuf>,
    },
    /// A table is damaged, is of an unknown format, or cannot be read.
    #[non_exhaustive]
    BadTable {
        /// Which table.
        source: TableSource,
        /// What is wrong with it.
        error: TableError,
    },
    /// A file holds the table of another size.
    #[non_exhaustive]
    WrongTable {
        /// Which table.
        source: TableSource,
        /// The size that it is for.
        found: Size,
        /// The size of the boards.
        wanted: Size,
    },
    /// There is no tables folder to generate into, or it cannot be made.
    #[non_exhaustive]
    NoFolder {
        /// The folder, if one is set.
        path: Option<PathBuf>,
        /// What is wrong with it.
        error: io::Error,
    },
    /// A table could not be written. Any older file is unharmed.
    #[non_exhaustive]
    Write {
        /// The file, or `None` for a stream.
        path: Option<PathBuf>,
        /// The bytes that the table takes.
        needed: usize,
        /// What the system said.
        error: io::Error,
    },
    /// A sample asks for more boards than there are.
    #[non_exhaustive]
    TooFewBoards {
        /// Which boards.
        selection: Selection,
        /// How many were asked for, and how many exist.
        error: TooFewBoards,
    },
    /// The request is beyond what can be done for 4x4.
    #[non_exhaustive]
    Infeasible {
        /// What the limit is.
        limit: &'static str,
    },
    /// There is too little memory to read or generate a table.
    OutOfMemory,
    /// The progress callback broke off.
    Interrupted,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(error) => error.fmt(f),
            Self::Batch(error) => error.fmt(f),
            Self::NoTable { size, path } => {
                write!(f, "there is no table for {size}")?;
                path.iter().try_for_each(|path| write!(f, " at {}", path.display()))?;
                write!(f, ": make it once with `tilebase generate {}`", size.stored())
            }
            Self::BadTable { source, error } => write!(f, "{source}: {error}"),
            Self::WrongTable { source, found, wanted } => {
                write!(f, "{source}: the table is for {found} boards, but these are {wanted}")
            }
            Self::NoFolder { path: None, .. } => f.write_str("there is no home folder for tables"),
            Self::NoFolder { path: Some(path), error } => {
                write!(f, "cannot make {}: {error}", path.display())
            }
            Self::Write { path: None, error, .. } => write!(f, "cannot write the table: {error}"),
            Self::Write { path: Some(path), error, .. } => {
                write!(f, "cannot write {}: {error}", path.display())
            }
            Self::TooFewBoards { selection, error } => write!(f, "{selection}: {error}"),
            Self::Infeasible { limit } => f.write_str(limit),
            Self::OutOfMemory => f.write_str("out of memory"),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {}

impl Error {
    #[cold]
    pub(super) fn of_table(source: &TableSource, error: TableError) -> Self {
        match error {
            TableError::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                Self::OutOfMemory
            }
            error => Self::BadTable { source: source.clone(), error },
        }
    }
}

impl From<SizeMismatch> for Error {
    fn from(error: SizeMismatch) -> Self {
        Self::Size(error)
    }
}

impl From<BatchError> for Error {
    fn from(error: BatchError) -> Self {
        Self::Batch(error)
    }
}
