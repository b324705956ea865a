//! The input that detection looks ahead in, and why it may have to stop.

use crate::{
    Size,
    cli::input::{
        lines::{self, Line},
        options::Options,
        record::{Problem, Step},
        text::TextReader,
    },
};

pub enum Halt {
    /// What begins at `from` is not complete.
    NeedMore {
        from: usize,
    },
    Problem(Problem),
}

impl Halt {
    pub const NEED_MORE: Self = Self::NeedMore { from: 0 };

    /// Goes on with `fallback` after a problem, but still waits for more text.
    pub fn or<T>(self, fallback: T) -> Result<T, Self> {
        if matches!(self, Self::Problem(_)) { Ok(fallback) } else { Err(self) }
    }

    /// The halt as seen from `offset` bytes earlier.
    pub fn later_by(self, offset: usize) -> Self {
        match self {
            Self::NeedMore { from } => Self::NeedMore { from: offset + from },
            Self::Problem(problem) => Self::Problem(problem.later_by(offset)),
        }
    }
}

impl<P: Into<Problem>> From<P> for Halt {
    fn from(problem: P) -> Self {
        Self::Problem(problem.into())
    }
}

/// The input from some place on, as far as it has come.
#[derive(Clone, Copy)]
pub struct Ahead<'a> {
    pub text: &'a [u8],
    /// Whether no more will come.
    pub is_last: bool,
}

impl<'a> Ahead<'a> {
    pub fn after(self, len: usize) -> Self {
        Self { text: &self.text[len..], ..self }
    }

    /// The line that begins at `at`, or `None` at the end of the input.
    pub fn line_at(self, at: usize) -> Result<Option<Line<'a>>, Halt> {
        self.known(lines::first(&self.text[at..], self.is_last), at)
    }

    /// Like [`Ahead::line_at`], but passes over empty lines and rules, and says where it came to.
    pub fn substance_from(self, at: usize) -> Result<Option<(usize, Line<'a>)>, Halt> {
        self.known(lines::first_of_substance(self.text, at, self.is_last), at)
    }

    /// Whether the text reader finds a good board of this size here.
    pub fn begins_with_board(self, size: Size, options: &Options) -> Result<bool, Halt> {
        match TextReader::new(size, options).first_entry(self.text, self.is_last) {
            Step::Incomplete if !self.is_last => Err(Halt::NEED_MORE),
            step => Ok(matches!(step, Step::Record { record: Ok(_), .. })),
        }
    }

    fn known<T>(self, found: Option<T>, from: usize) -> Result<Option<T>, Halt> {
        if found.is_some() || self.is_last { Ok(found) } else { Err(Halt::NeedMore { from }) }
    }
}
