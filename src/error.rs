//! The one error of [`Tablebase`](crate::Tablebase).

use std::{fmt, io, path::PathBuf};

use crate::{BatchError, Shape, SizeMismatch, TableError};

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
    /// The search met its limit on nodes before it had proved the answer. If the bounds are equal, the
    /// distance is proved, but not the hint, the count or the list that was asked for.
    #[non_exhaustive]
    Unproved {
        /// No solution is shorter.
        lower: u32,
        /// A solution of this length was found.
        upper: u32,
    },
    /// The call cannot do without the size's table. Generate it once.
    #[non_exhaustive]
    NoTable {
        /// The size of the boards.
        size: Shape,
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
        found: Shape,
        /// The size of the boards.
        wanted: Shape,
    },
    /// There is no tables folder to generate into, or it cannot be made.
    #[non_exhaustive]
    NoFolder {
        /// The folder, if one is set.
        path: Option<PathBuf>,
        /// What is wrong with it.
        error: io::Error,
    },
    /// A table was not written, since it does not belong in this file, which is unharmed.
    #[non_exhaustive]
    WrongFile {
        /// The file.
        path: PathBuf,
        /// The other size that its name states, or `None` if it holds something that is no table.
        named: Option<Shape>,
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
        /// Which boards, in words.
        selection: String,
        /// The boards asked for.
        wanted: usize,
        /// The boards that exist.
        available: usize,
    },
    /// The request is beyond what can be done at its size.
    #[non_exhaustive]
    Infeasible {
        /// What the limit is.
        limit: String,
    },
    /// There is too little memory for a table, or for the answers.
    OutOfMemory,
    /// The progress callback broke off.
    Interrupted,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(error) => error.fmt(f),
            Self::Batch(error) => error.fmt(f),
            Self::Unproved { lower, upper } if lower == upper => {
                write!(
                    f,
                    "the distance is {lower}, but this answer takes more nodes than the limit"
                )
            }
            Self::Unproved { lower, upper } => {
                write!(
                    f,
                    "the distance lies in {lower}..{upper}, and is not proved within the limit on nodes: `search` gives such bounds"
                )
            }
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
            Self::WrongFile { path, named: Some(named) } => {
                write!(f, "{} is a name for the {named} table", path.display())
            }
            Self::WrongFile { path, named: None } => {
                write!(f, "{} is not a table, so it was not replaced", path.display())
            }
            Self::Write { path: None, error, .. } => write!(f, "cannot write the table: {error}"),
            Self::Write { path: Some(path), error, .. } => {
                write!(f, "cannot write {}: {error}", path.display())
            }
            Self::TooFewBoards { selection, wanted, available } => {
                write!(
                    f,
                    "{selection}: asked for {wanted} boards, but the number available is {available}"
                )
            }
            Self::Infeasible { limit } => f.write_str(limit),
            Self::OutOfMemory => f.write_str("out of memory"),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {}

impl Error {
    #[cold]
    pub(crate) fn infeasible(limit: impl ToString) -> Self {
        Self::Infeasible { limit: limit.to_string() }
    }

    #[cold]
    pub(crate) fn of_table(source: &TableSource, error: TableError) -> Self {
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
