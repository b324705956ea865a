//! A place in the input, which knows whether more may come, and the one way to stop reading.

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::{
    cli::failure::Message,
    spelling::chars::{line_end_len, offset_in},
};

pub const MAX_RECORD_LEN: usize = 1 << 20;

/// Why a reader cannot go on. The cursor that it was given is then of no more use.
pub enum Stop {
    /// The answer depends on text that has not come yet.
    NeedMore,
    /// There is no telling where the next record begins.
    Problem(Problem),
}

/// For looking ahead, where a problem can wait until its own record is read.
pub fn unless_problem<T>(found: Result<Option<T>, Stop>) -> Result<Option<T>, Stop> {
    if let Err(Stop::Problem(_)) = found { Ok(None) } else { found }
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

/// Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    /// Readers never see past this, so the size of a block cannot change what they read.
    limit: usize,
    /// Whether nothing comes after `text`.
    is_last: bool,
    /// Whether more is on its way, so that to wait for it keeps nobody waiting.
    pub is_flowing: bool,
    /// How many of the lines passed were text that only `--skip-text` allows.
    pub text_lines: u64,
}

impl<'a> Cursor<'a> {
    /// `text` begins at a record, or above the first.
    #[inline]
    pub fn new(text: &'a [u8], is_last: bool) -> Self {
        Self { text, at: 0, limit: MAX_RECORD_LEN + 1, is_last, is_flowing: false, text_lines: 0 }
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

    /// From the start of one part of the text to the end of a later one.
    pub fn spanning(&self, first: &[u8], last: &[u8]) -> &'a [u8] {
        &self.text[offset_in(self.text, first)..offset_in(self.text, last) + last.len()]
    }

    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.at += len;
    }

    /// Takes what has been passed since `earlier` out of the record's length.
    pub fn discount(&mut self, earlier: Self) {
        self.limit += self.at - earlier.at;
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
        Err(Stop::Problem(Problem::at(offset, message).within(self.limit)))
    }

    pub fn problem(&self, message: Message) -> Problem {
        Problem::at(self.at, message)
    }

    pub fn stop(&self, message: Message) -> Stop {
        Stop::Problem(self.problem(message))
    }

    /// Passes a line, and gives it without its ending. Gives `None` at the end of the input.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<&'a [u8]>, Stop> {
        let rest = self.rest();
        let end =
            memchr2(b'\n', b'\r', rest).map_or_else(|| self.at_end().map(|()| rest.len()), Ok)?;
        self.at += end + line_end_len(&rest[end..]);
        Ok((!rest.is_empty()).then_some(&rest[..end]))
    }

    #[inline]
    pub fn peek_line(&self) -> Result<Option<&'a [u8]>, Stop> {
        { *self }.next_line()
    }

    /// Passes over lines of some kind, and gives the line that the cursor then stands at.
    pub fn seek_past(&mut self, is_passed: fn(&[u8]) -> bool) -> Result<Option<&'a [u8]>, Stop> {
        while self.peek_line()?.is_some_and(is_passed) {
            self.next_line()?;
        }
        self.peek_line()
    }

    /// Passes all the rest of the input.
    pub fn take_rest(&mut self) -> Result<&'a [u8], Stop> {
        let rest = self.at_end().map(|()| self.rest())?;
        self.at += rest.len();
        Ok(rest)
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
