//! Where one JSON record ends and the next begins.

use super::syntax::{MAX_DEPTH, value_len};
use crate::{
    cli::{
        failure::Message,
        input::{lines, record::Problem},
    },
    spelling::chars::is_rule,
};

/// How the records are set apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// One a line, so that a broken one spoils only its line.
    Lines,
    /// One after another, each over several lines.
    Sequence,
    /// In an array, whose opening bracket has been read.
    Array,
}

/// The next piece of a JSON text.
pub enum Piece<'a> {
    Incomplete,
    Skip(usize),
    Value { len: usize, raw: &'a [u8] },
}

impl Framing {
    pub fn next(self, text: &[u8], is_last: bool) -> Result<Piece<'_>, Problem> {
        if self == Self::Lines {
            return next_line(text, is_last);
        }
        match gap_len(text, is_last) {
            None => return Ok(Piece::Incomplete),
            Some(0) => {}
            Some(gap) => return Ok(Piece::Skip(gap)),
        }
        match (self, text.first()) {
            (_, None) => Ok(Piece::Incomplete),
            (Self::Array, Some(b',')) => after_comma(text, is_last),
            (Self::Array, Some(b']')) => after_array(text, is_last),
            (_, Some(b',')) => Ok(Piece::Skip(1)),
            (_, Some(first)) if !b"{[\"-0123456789ntf".contains(first) => {
                Err(expected("a value", 0))
            }
            _ => self.value(text, is_last),
        }
    }

    fn value(self, text: &[u8], is_last: bool) -> Result<Piece<'_>, Problem> {
        let Some(len) = value_len(text)? else {
            return cut_short(if text[0] == b'{' { "object" } else { "array" }, is_last);
        };
        // A reader remembers nothing, so each element answers for the mark that follows it.
        if self == Self::Array {
            match mark_after(text, len, is_last) {
                None => return cut_short("array", is_last),
                Some((_, b',' | b']')) => {}
                Some((at, _)) => return Err(expected("`,` or `]`", at)),
            }
        }
        Ok(Piece::Value { len, raw: &text[..len] })
    }
}

fn next_line(text: &[u8], is_last: bool) -> Result<Piece<'_>, Problem> {
    let Some(line) = lines::first(text, is_last) else { return Ok(Piece::Incomplete) };
    let raw = line.text.trim_ascii();
    if !raw.starts_with(b"{") && (is_remark(raw) || is_rule(raw)) {
        return Ok(Piece::Skip(line.len));
    }
    // Nothing shorter can be both valid and too deep.
    if raw.len() > 2 * MAX_DEPTH
        && raw.iter().filter(|byte| b"{[".contains(byte)).count() > MAX_DEPTH
    {
        value_len(raw)?;
    }
    Ok(Piece::Value { len: line.len, raw: raw.strip_suffix(b",").unwrap_or(raw).trim_ascii_end() })
}

fn after_comma(text: &[u8], is_last: bool) -> Result<Piece<'_>, Problem> {
    match mark_after(text, 1, is_last) {
        None => cut_short("array", is_last),
        Some((at, b',')) => Err(expected("a value", at)),
        Some((_, b']')) => Err(Problem::from(Message::new("bad JSON: trailing comma")).within(1)),
        Some((at, _)) => Ok(Piece::Skip(at)),
    }
}

/// Another array may follow, as when `jq` has written several.
fn after_array(text: &[u8], is_last: bool) -> Result<Piece<'_>, Problem> {
    match mark_after(text, 1, is_last) {
        None if is_last => Ok(Piece::Skip(text.len())),
        None => Ok(Piece::Incomplete),
        Some((at, b'[')) => match mark_after(text, at + 1, is_last) {
            None => cut_short("array", is_last),
            Some((at, b',')) => Err(expected("a value", at)),
            Some((at, _)) => Ok(Piece::Skip(at)),
        },
        Some((at, _)) => Err(expected("nothing after the array", at)),
    }
}

fn is_remark(line: &[u8]) -> bool {
    line.starts_with(b"#") || line.starts_with(b"//") || line.starts_with(b"```")
}

/// The length of the spaces, comments and fences that `text` begins with, if that is known yet.
fn gap_len(text: &[u8], is_last: bool) -> Option<usize> {
    let mut rest = text.trim_ascii_start();
    while matches!(rest, [b'#' | b'/' | b'`', ..]) {
        let line = lines::first(rest, is_last)?;
        if !is_remark(line.text) {
            break;
        }
        rest = rest[line.len..].trim_ascii_start();
    }
    Some(text.len() - rest.len())
}

/// The place and byte of the first thing in `text` after the gap at `from`.
pub fn mark_after(text: &[u8], from: usize, is_last: bool) -> Option<(usize, u8)> {
    let at = from + gap_len(&text[from..], is_last)?;
    Some((at, *text.get(at)?))
}

fn cut_short(what: &str, is_last: bool) -> Result<Piece<'static>, Problem> {
    if is_last {
        Err(Message::new(format!("the JSON {what} is never closed")).into())
    } else {
        Ok(Piece::Incomplete)
    }
}

fn expected(what: &str, at: usize) -> Problem {
    Problem::from(Message::new(format!("bad JSON: expected {what}"))).within(1).later_by(at)
}
