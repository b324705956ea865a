//! A place in the input, which knows whether more may come, and the one way to stop reading.

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::{
    cli::failure::Message,
    spelling::chars::{is_rule, line_end_len},
};

pub const MAX_RECORD_LEN: usize = 1 << 20;

/// Why a reader cannot go on. The cursor that it was given is then of no more use.
pub enum Stop {
    /// The answer depends on text that has not come yet.
    NeedMore,
    /// There is no telling where the next record begins.
    Problem(Problem),
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

/// A fault, and where it lies in a cursor's text.
#[derive(Clone, Debug)]
pub struct Problem {
    pub offset: usize,
    /// How far the text may be quoted. A line that goes on past its record may not have arrived yet.
    pub quotable: usize,
    pub message: Message,
}

impl Problem {
    pub fn at(offset: usize, message: Message) -> Self {
        Self { offset, quotable: usize::MAX, message }
    }

    pub fn within(self, end: usize) -> Self {
        Self { quotable: end, ..self }
    }
}

/// A line without its ending, and where it begins.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

impl Line<'_> {
    pub fn end(self) -> usize {
        self.at + self.text.len()
    }
}

/// Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    /// Readers never see past this, so how the input was cut into blocks cannot matter.
    limit: usize,
    /// Whether nothing comes after `text`.
    is_last: bool,
}

impl<'a> Cursor<'a> {
    /// `text` begins at a record, or above the first.
    #[inline]
    pub fn new(text: &'a [u8], is_last: bool) -> Self {
        Self { text, at: 0, limit: MAX_RECORD_LEN + 1, is_last }
    }

    /// A cursor over a text that is whole, such as a field.
    pub fn closed(text: &'a [u8]) -> Self {
        Self::new(text, true)
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.at
    }

    /// What lies ahead, as far as it has come.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..self.limit.min(self.text.len())]
    }

    /// What has been passed from `offset` on.
    pub fn since(&self, offset: usize) -> &'a [u8] {
        &self.text[offset..self.at]
    }

    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.at += len;
    }

    /// Takes what has been passed from `offset` on out of the record's length.
    pub fn discount_since(&mut self, offset: usize) {
        self.limit += self.at - offset;
    }

    /// Whether the input ends here.
    pub fn is_spent(&self) -> bool {
        self.is_last && self.at == self.text.len()
    }

    /// For a reader that has run out of [`Cursor::rest`]: fails unless the input ends there.
    pub fn at_end(&self) -> Result<(), Stop> {
        if self.text.len() < self.limit {
            return if self.is_last { Ok(()) } else { Err(Stop::NeedMore) };
        }
        let help = "look for a missing line ending, closing quote or closing brace";
        let message = Message::new("the record is longer than 1 MiB").help(help);
        // Whichever is the longer is to blame: what has been passed, or what begins here.
        let offset = if self.rest().len() > self.at { self.at } else { 0 };
        Err(Problem::at(offset, message).within(self.limit).into())
    }

    pub fn problem(&self, message: Message) -> Problem {
        Problem::at(self.at, message)
    }

    /// Gives `None` at the end of the input.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<Line<'a>>, Stop> {
        let (rest, at) = (self.rest(), self.at);
        let end = match memchr2(b'\n', b'\r', rest) {
            Some(end) => end,
            None => self.at_end().map(|()| rest.len())?,
        };
        self.at += end + line_end_len(&rest[end..]);
        Ok((!rest.is_empty()).then_some(Line { text: &rest[..end], at }))
    }

    #[inline]
    pub fn peek_line(&self) -> Result<Option<Line<'a>>, Stop> {
        { *self }.next_line()
    }

    /// Passes over empty lines and rules, and gives the line that the cursor then stands at.
    pub fn seek_substance(&mut self) -> Result<Option<Line<'a>>, Stop> {
        while self.peek_line()?.is_some_and(|line| is_rule(line.text)) {
            self.next_line()?;
        }
        self.peek_line()
    }
}

#[inline]
pub fn spans_lines(text: &[u8]) -> bool {
    memchr2(b'\n', b'\r', text).is_some()
}

/// How many lines end in `text`.
pub fn count_lines(text: &[u8]) -> u64 {
    let bare_returns = memchr_iter(b'\r', text).filter(|&at| line_end_len(&text[at..]) == 1);
    (memchr_iter(b'\n', text).count() + bare_returns.count()) as u64
}

/// The line of `text` that `offset` lies in, without its ending.
pub fn line_around(text: &[u8], offset: usize) -> &[u8] {
    let start = memrchr2(b'\n', b'\r', &text[..offset]).map_or(0, |end| end + 1);
    let rest = &text[start..];
    &rest[..memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())]
}
