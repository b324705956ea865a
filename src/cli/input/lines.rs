//! Lines, which end in LF, CRLF or a bare CR.

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::spelling::chars::is_rule;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line without its ending.
    pub text: &'a [u8],
    /// The length with the ending.
    pub len: usize,
}

/// The first line of `text`, if it is complete. `is_last` says that no more text will come.
#[inline]
pub fn first(text: &[u8], is_last: bool) -> Option<Line<'_>> {
    match memchr2(b'\n', b'\r', text) {
        Some(end) => Some(Line {
            text: &text[..end],
            len: end + 1 + usize::from(text[end..].starts_with(b"\r\n")),
        }),
        None => (is_last && !text.is_empty()).then_some(Line { text, len: text.len() }),
    }
}

/// The first line from `at` on that is neither empty nor a rule, and where it begins.
pub fn first_of_substance(text: &[u8], mut at: usize, is_last: bool) -> Option<(usize, Line<'_>)> {
    loop {
        let line = first(&text[at..], is_last)?;
        if !is_rule(line.text) {
            return Some((at, line));
        }
        at += line.len;
    }
}

/// How many lines end in `text`.
pub fn count(text: &[u8]) -> u64 {
    let bare_returns =
        memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n')).count();
    (memchr_iter(b'\n', text).count() + bare_returns) as u64
}

/// `text` up to its first line ending.
pub fn rest_of_line(text: &[u8]) -> &[u8] {
    first(text, true).map_or(text, |line| line.text)
}

/// Where the last line of `text` begins. That line may be empty.
pub fn last_start(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)
}

/// A line, or a row over several, without its last line ending.
pub fn without_ending(text: &[u8]) -> &[u8] {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    text.strip_suffix(b"\r").unwrap_or(text)
}
