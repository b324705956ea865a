//! What every reader gives.

use super::fields::Fields;
use crate::{Board, cli::failure::Message};

pub const MAX_RECORD_LEN: usize = 1 << 20;

/// One question from the input.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub start: Board,
    pub goal: Option<Board>,
    /// Empty unless the command reads moves.
    pub moves: &'a [u8],
}

/// A record as the user wrote it, for output that keeps their fields.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Text,
    /// `raw` has no line ending.
    Row {
        raw: &'a [u8],
        values: &'a Fields,
    },
    Object {
        /// Empty if the object could not be parsed.
        raw: &'a [u8],
        names: &'a Fields,
        /// In the order of the first record's names.
        values: &'a Fields,
        /// A name that the first record does not have.
        stranger: Option<&'a [u8]>,
    },
}

/// What a reader made of the start of a text. Text that comes later never changes it.
pub enum Step<'a> {
    /// More text is needed to tell.
    Incomplete,
    Skip(usize),
    Record {
        len: usize,
        origin: Origin<'a>,
        record: Result<Record<'a>, Problem>,
    },
    /// There is no telling where the next record begins.
    Fatal(Problem),
}

impl Step<'_> {
    /// The step as seen from `offset` bytes earlier.
    pub fn later_by(self, offset: usize) -> Self {
        match self {
            Self::Incomplete => self,
            Self::Skip(len) => Self::Skip(offset + len),
            Self::Record { len, origin, record } => {
                let record = record.map_err(|problem| problem.later_by(offset));
                Self::Record { len: offset + len, origin, record }
            }
            Self::Fatal(problem) => Self::Fatal(problem.later_by(offset)),
        }
    }
}

/// A fault, and where it lies in the text that the reader was given.
#[derive(Clone, Debug)]
pub struct Problem {
    pub offset: usize,
    /// How far the text may be quoted. A line that goes on past its record may not have arrived yet.
    pub quotable: usize,
    pub message: Message,
}

impl Problem {
    pub fn later_by(self, offset: usize) -> Self {
        Self {
            offset: self.offset + offset,
            quotable: self.quotable.saturating_add(offset),
            ..self
        }
    }

    pub fn within(self, len: usize) -> Self {
        Self { quotable: len, ..self }
    }

    pub fn too_long() -> Self {
        let help = "look for a missing line ending, closing quote or closing brace";
        Message::new("the record is longer than 1 MiB").help(help).into()
    }
}

impl From<Message> for Problem {
    fn from(message: Message) -> Self {
        Self { offset: 0, quotable: usize::MAX, message }
    }
}
