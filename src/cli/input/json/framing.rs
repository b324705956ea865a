//! Where one JSON record ends and the next begins. serde_json finds the end of any that is valid.

use serde::Deserialize;

use crate::{
    cli::{
        failure::Message,
        input::cursor::{Cursor, Problem, Stop},
    },
    spelling::chars::{is_line_end, is_rule},
};

pub const MAX_DEPTH: usize = 64;

/// How the records are set apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// As a rule one a line, so that a broken one spoils only its line.
    Lines,
    /// One after another, each over several lines.
    Sequence,
    /// In an array, whose opening bracket has been read.
    Array,
}

/// What stands where a record should.
pub struct Value<'a, T> {
    at: Cursor<'a>,
    pub raw: &'a [u8],
    pub parsed: serde_json::Result<T>,
}

impl<T> Value<'_, T> {
    /// The rest of the value's line may not have come yet, so it is not quoted.
    pub fn problem(&self, message: Message) -> Problem {
        self.at.problem(message).within(self.at.offset() + self.raw.len())
    }

    /// The problem that serde_json found in the value, on its line.
    pub fn bad_json(&self, error: &serde_json::Error) -> Problem {
        let full = error.to_string();
        let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
        let mut problem = self.problem(Message::new(format!("bad JSON: {cause}")));
        problem.offset += line_start(self.raw, error).min(self.raw.len().saturating_sub(1));
        problem
    }
}

impl Framing {
    /// The next record, or `None` for what lies between two. Records begin with `opener`.
    #[inline]
    pub fn next<'a, T: Deserialize<'a>>(
        self,
        cursor: &mut Cursor<'a>,
        opener: u8,
    ) -> Result<Option<Value<'a, T>>, Stop> {
        let start = cursor.offset();
        let mark = skip_gap(cursor);
        if cursor.offset() > start {
            return Ok(None);
        }
        match (self, mark?.ok_or(Stop::NeedMore)?) {
            (Self::Array, b',') => after_comma(cursor).map(|()| None),
            (Self::Array, b']') => after_array(cursor).map(|()| None),
            (_, b',') => {
                cursor.advance(1);
                Ok(None)
            }
            (Self::Lines, mark) if mark != opener => {
                let at = *cursor;
                let raw = cursor.next_line()?.map_or(&[][..], |line| line.text);
                Ok((!is_rule(raw)).then(|| Value { at, raw, parsed: serde_json::from_slice(raw) }))
            }
            (_, b'}' | b']' | b':') => Err(expected("a value", cursor)),
            _ => self.value(cursor, opener).map(Some),
        }
    }

    #[inline]
    fn value<'a, T: Deserialize<'a>>(
        self,
        cursor: &mut Cursor<'a>,
        opener: u8,
    ) -> Result<Value<'a, T>, Stop> {
        let (at, text) = (*cursor, cursor.rest());
        let mut stream = serde_json::Deserializer::from_slice(text).into_iter();
        let parsed = stream.next().ok_or(Stop::NeedMore)?;
        let len = match &parsed {
            Ok(_) => stream.byte_offset(),
            Err(error) => self.broken_len(at, error)?,
        };
        let raw = &text[..len];
        // Nothing with fewer brackets can be too deep.
        if len > MAX_DEPTH && memchr::memchr2_iter(b'{', b'[', raw).nth(MAX_DEPTH).is_some() {
            closed_len(raw.iter().copied(), at)?;
        }
        cursor.advance(len);
        if self == Self::Array {
            // A reader remembers nothing, so each element answers for the mark that follows it.
            let mut after = *cursor;
            match skip_gap(&mut after)? {
                None => return Err(never_closed("array", at)),
                Some(b',' | b']') => {}
                Some(_) => return Err(expected("`,` or `]`", &after)),
            }
        }
        // The shortcut learns from whole lines. In an array of objects, the comma must be judged too.
        if self != Self::Array || opener == b'[' {
            let rest = cursor.rest();
            let comma = usize::from(rest.starts_with(b","));
            let padding =
                comma + rest[comma..].iter().take_while(|byte| b" \t\r".contains(byte)).count();
            cursor.advance(if rest.get(padding) == Some(&b'\n') { padding + 1 } else { 0 });
        }
        Ok(Value { at, raw, parsed })
    }

    /// How far to go to get past a value in which serde_json found `error`.
    #[cold]
    fn broken_len(self, at: Cursor, error: &serde_json::Error) -> Result<usize, Stop> {
        let text = at.rest();
        let valid = &text[..text.len().min(line_start(text, error) + error.column())];
        if valid.len() == text.len() {
            closed_len(valid.iter().copied(), at)?;
            at.at_end()?;
        }
        let is_within = |byte: &u8| self != Self::Lines || !is_line_end(*byte);
        match closed_len(text.iter().copied().take_while(is_within), at)? {
            Some(len) => Ok(len),
            None if self == Self::Lines => Ok(at.peek_line()?.map_or(0, |line| line.text.len())),
            None => {
                at.at_end()?;
                Err(never_closed(if text[0] == b'{' { "object" } else { "array" }, at))
            }
        }
    }
}

/// Where the line of `error` begins, as serde_json counts lines.
fn line_start(json: &[u8], error: &serde_json::Error) -> usize {
    let lines = json.split_inclusive(|&byte| byte == b'\n');
    lines.take(error.line().saturating_sub(1)).map(<[u8]>::len).sum()
}

/// The places and bytes of `json` that are not inside a string. Quotes count as inside.
pub fn outside_strings(json: impl Iterator<Item = u8>) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut escaped) = (false, false);
    json.enumerate().filter(move |&(_, byte)| {
        let was_in_string = in_string;
        in_string ^= byte == b'"' && !escaped;
        escaped = in_string && byte == b'\\' && !escaped;
        !in_string && !was_in_string
    })
}

/// The length of the value at `at`, going by its brackets alone, if it ends within `json`.
fn closed_len(json: impl Iterator<Item = u8>, at: Cursor) -> Result<Option<usize>, Problem> {
    let mut depth = 0;
    for (place, byte) in outside_strings(json) {
        match byte {
            b'{' | b'[' if depth == MAX_DEPTH => {
                let cause = format!("the JSON is nested more than {MAX_DEPTH} deep");
                return Err(at.problem(Message::new(cause)).within(at.offset() + MAX_DEPTH));
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return Ok(Some(place + 1)),
            b'}' | b']' if depth > 1 => depth -= 1,
            b'}' | b']' | b',' | b' ' | b'\t' | b'\r' | b'\n' if depth == 0 => {
                return Ok(Some(place.max(1)));
            }
            _ => {}
        }
    }
    Ok(None)
}

/// Passes over spaces, comments and fences, and gives the byte after them, unless the input ends.
#[inline]
pub fn skip_gap(cursor: &mut Cursor) -> Result<Option<u8>, Stop> {
    loop {
        cursor.advance(cursor.rest().iter().take_while(|byte| byte.is_ascii_whitespace()).count());
        let Some(&mark) = cursor.rest().first() else { return cursor.at_end().map(|()| None) };
        let is_remark =
            |line: &[u8]| [&b"#"[..], b"//", b"```"].iter().any(|it| line.starts_with(it));
        if !b"#/`".contains(&mark) || !cursor.peek_line()?.is_some_and(|line| is_remark(line.text))
        {
            return Ok(Some(mark));
        }
        cursor.next_line()?;
    }
}

/// Passes the mark at the cursor, after which an element must come, or perhaps the array's end.
fn before_element(cursor: &mut Cursor) -> Result<u8, Stop> {
    let at = *cursor;
    cursor.advance(1);
    match skip_gap(cursor)? {
        None => Err(never_closed("array", at)),
        Some(b',') => Err(expected("a value", cursor)),
        Some(mark) => Ok(mark),
    }
}

fn after_comma(cursor: &mut Cursor) -> Result<(), Stop> {
    let at = *cursor;
    match before_element(cursor)? {
        b']' => Err(at_mark("bad JSON: trailing comma".into(), &at)),
        _ => Ok(()),
    }
}

/// Another array may follow, as when `jq` has written several.
fn after_array(cursor: &mut Cursor) -> Result<(), Stop> {
    cursor.advance(1);
    match skip_gap(cursor)? {
        None => Ok(()),
        Some(b'[') => before_element(cursor).map(drop),
        Some(_) => Err(expected("nothing after the array", cursor)),
    }
}

fn never_closed(what: &str, at: Cursor) -> Stop {
    at.problem(Message::new(format!("the JSON {what} is never closed"))).into()
}

fn expected(what: &str, at: &Cursor) -> Stop {
    at_mark(format!("bad JSON: expected {what}"), at)
}

fn at_mark(cause: String, at: &Cursor) -> Stop {
    at.problem(Message::new(cause)).within(at.offset() + 1).into()
}
