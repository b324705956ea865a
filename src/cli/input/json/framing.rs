//! Where one JSON record ends and the next begins. Its brackets tell, so that a broken one has an end too.

use memchr::{memchr3, memrchr2};
use serde::de::IgnoredAny;

use crate::cli::failure::Message;
use crate::cli::input::cursor::{Cursor, Problem, Stop};
use crate::spelling::chars::{is_line_end, is_rule};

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
pub struct Value<'a> {
    at: Cursor<'a>,
    pub raw: &'a [u8],
}

impl Value<'_> {
    /// The rest of the value's line may not have come yet, so it is not quoted.
    pub fn problem(&self, message: Message) -> Problem {
        self.at.problem(message).within(self.at.offset() + self.raw.len())
    }

    /// The problem that serde_json found in the value, on its line.
    pub fn bad_json(&self, error: serde_json::Error) -> Problem {
        let full = error.to_string();
        let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
        let mut problem = self.problem(Message::new(format!("bad JSON: {cause}")));
        let lines =
            self.raw.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
        problem.offset += lines.map(<[u8]>::len).sum::<usize>().min(self.raw.len() - 1);
        problem
    }

    pub fn check(&self) -> Result<(), Problem> {
        serde_json::from_slice::<IgnoredAny>(self.raw)
            .map(drop)
            .map_err(|error| self.bad_json(error))
    }
}

impl Framing {
    /// The next record, or `None` for what lies between two. Records begin with `opener`.
    #[inline]
    pub fn next<'a>(self, cursor: &mut Cursor<'a>, opener: u8) -> Result<Option<Value<'a>>, Stop> {
        let at = *cursor;
        let mark = skip_gap(cursor);
        if cursor.offset() > at.offset() {
            return Ok(None);
        }
        let len = match (self, mark?.ok_or(Stop::NeedMore)?) {
            (Self::Array, mark @ (b',' | b']')) => return pass_mark(cursor, mark).map(|()| None),
            (_, b',') => {
                cursor.advance(1);
                return Ok(None);
            }
            (Self::Lines, mark) if mark != opener => {
                return Ok(cursor
                    .next_line()?
                    .filter(|it| !is_rule(it))
                    .map(|raw| Value { at, raw }));
            }
            (_, b'}' | b']' | b':') => return Err(at_mark("bad JSON: expected a value", cursor)),
            _ => self.value_len(at)?,
        };
        cursor.advance(len);
        if self == Self::Array {
            // A reader remembers nothing, so each element answers for the mark that follows it.
            let mut after = *cursor;
            match skip_gap(&mut after)? {
                None => return Err(never_closed(b'[', at)),
                Some(b',' | b']') => {}
                Some(_) => return Err(at_mark("bad JSON: expected `,` or `]`", &after)),
            }
        }
        // The shortcut learns from whole lines. In an array of objects, the comma must be judged too.
        let rest = cursor.rest();
        let comma = usize::from(rest.starts_with(b","));
        let padding = comma + rest[comma..].iter().take_while(|it| b" \t\r".contains(it)).count();
        if rest.get(padding) == Some(&b'\n') && (self != Self::Array || opener == b'[') {
            cursor.advance(padding + 1);
        }
        Ok(Some(Value { at, raw: &at.rest()[..len] }))
    }

    /// The next record, unless the input ends first.
    pub fn next_value<'a>(
        self,
        cursor: &mut Cursor<'a>,
        opener: u8,
    ) -> Result<Option<Value<'a>>, Stop> {
        let mut value = None;
        while value.is_none() && !cursor.is_spent() {
            value = self.next(cursor, opener)?;
        }
        Ok(value)
    }

    #[inline]
    fn value_len(self, at: Cursor) -> Result<usize, Stop> {
        let (text, mut depth) = (at.rest(), 0);
        // As a rule, an object has no other in it, and ends its line.
        let count = |part: &[u8], byte| part.iter().map(|&it| u32::from(it == byte)).sum::<u32>();
        if let (Self::Lines, [b'{', inner @ ..]) = (self, text)
            && let Some(end) = memchr3(b'{', b'}', b'\n', inner)
            && let (inner, [b'}', b'\n' | b'\r', ..]) = inner.split_at(end)
            && (count(inner, b'[') < MAX_DEPTH as u32 && count(inner, b'\r') == 0)
        {
            return Ok(end + 2);
        }
        let is_within = |&byte: &u8| self != Self::Lines || !is_line_end(byte);
        for (place, byte) in outside_strings(text.iter().copied().take_while(is_within)) {
            match byte {
                b'{' | b'[' if depth == MAX_DEPTH => {
                    return Err(at_mark(
                        &format!("the JSON is nested more than {MAX_DEPTH} deep"),
                        &at,
                    ));
                }
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth == 1 && (byte == b'}') == (text[0] == b'{') => {
                    return Ok(place + 1);
                }
                b'}' | b']' if depth > 1 => depth -= 1,
                b'}' | b']' | b',' | b' ' | b'\t' | b'\r' | b'\n' if depth == 0 => {
                    return Ok(place);
                }
                _ => {}
            }
        }
        if self != Self::Lines {
            return at.at_end().and(Err(never_closed(text[0], at)));
        }
        // Only a valid value goes on past its line. A line that has not all come may end in half a
        // number. Unlike `IgnoredAny`, a `Value` gives up at some depth, which keeps the time linear.
        let end = memrchr2(b'\n', b'\r', text).filter(|_| at.at_end().is_err());
        let parser = serde_json::Deserializer::from_slice(&text[..end.unwrap_or(text.len())]);
        match parser.into_iter::<serde_json::Value>().next() {
            Some(Ok(_)) => return Self::Sequence.value_len(at),
            Some(Err(error)) if error.is_eof() => at.at_end()?,
            _ => {}
        }
        Ok(at.peek_line()?.map_or(0, <[u8]>::len))
    }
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

/// Passes over spaces, comments and fences, and gives the byte after them, unless the input ends.
#[inline]
pub fn skip_gap(cursor: &mut Cursor) -> Result<Option<u8>, Stop> {
    loop {
        cursor.advance(cursor.rest().iter().take_while(|byte| byte.is_ascii_whitespace()).count());
        let Some(&mark) = cursor.rest().first() else { return cursor.at_end().map(|()| None) };
        let is_remark =
            |line: &[u8]| [&b"#"[..], b"//", b"```"].iter().any(|it| line.starts_with(it));
        if !b"#/`".contains(&mark) || !cursor.peek_line()?.is_some_and(is_remark) {
            return Ok(Some(mark));
        }
        cursor.next_line()?;
    }
}

/// Passes a mark of an array, if what follows may do so. Another array may follow its end, as when `jq`
/// has written several.
fn pass_mark(cursor: &mut Cursor, mark: u8) -> Result<(), Stop> {
    let at = *cursor;
    cursor.advance(1);
    match (mark, skip_gap(cursor)?) {
        (b']', None) => Ok(()),
        (b']', Some(b'[')) => pass_mark(cursor, b'['),
        (b']', _) => Err(at_mark("bad JSON: expected nothing after the array", cursor)),
        (_, None) => Err(never_closed(b'[', at)),
        (b',', Some(b']')) => Err(at_mark("bad JSON: trailing comma", &at)),
        (_, Some(b',')) => Err(at_mark("bad JSON: expected a value", cursor)),
        _ => Ok(()),
    }
}

fn never_closed(opener: u8, at: Cursor) -> Stop {
    let what = if opener == b'{' { "object" } else { "array" };
    at.stop(Message::new(format!("the JSON {what} is never closed")))
}

fn at_mark(cause: &str, at: &Cursor) -> Stop {
    Stop::Problem(at.problem(Message::new(cause)).within(at.offset() + 1))
}
