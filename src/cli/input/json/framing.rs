//! Where one JSON object ends and the next begins.

use crate::{
    cli::{
        failure::Message,
        input::{lines, record::Problem},
    },
    spelling::chars::is_rule,
};

pub const MAX_DEPTH: usize = 64;

pub fn too_deep() -> Problem {
    Problem::from(Message::new(format!("the JSON is nested more than {MAX_DEPTH} deep")))
        .within(MAX_DEPTH)
}

/// How the objects are set apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// One a line, so that a broken one spoils only its line.
    Lines,
    /// One after another, each over several lines.
    Sequence,
    Array,
}

/// The places and bytes of `json` that are not inside a string. Quotes count as inside.
pub fn outside_strings(json: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut escaped) = (false, false);
    json.iter().copied().enumerate().filter(move |&(_, byte)| {
        let was_in_string = in_string;
        in_string ^= byte == b'"' && !escaped;
        escaped = in_string && byte == b'\\' && !escaped;
        !in_string && !was_in_string
    })
}

/// The length of the object that `text` begins with, if it is complete.
pub fn object_len(text: &[u8]) -> Result<Option<usize>, Problem> {
    let mut depth = 0_usize;
    for (at, byte) in outside_strings(text) {
        match byte {
            b'{' | b'[' if depth == MAX_DEPTH => return Err(too_deep()),
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth <= 1 => return Ok(Some(at + 1)),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    Ok(None)
}

/// The next piece of a JSON text.
pub enum Piece<'a> {
    Incomplete,
    Skip(usize),
    Object { len: usize, raw: &'a [u8] },
}

impl Framing {
    pub fn next(self, text: &[u8], is_last: bool) -> Result<Piece<'_>, Problem> {
        let cut_short = |what| {
            if is_last {
                Err(Message::new(format!("the JSON {what} is never closed")).into())
            } else {
                Ok(Piece::Incomplete)
            }
        };
        let is_note = |line: &[u8]| {
            line.starts_with(b"#") || line.starts_with(b"//") || line.starts_with(b"```")
        };
        if self == Self::Lines || is_note(text) {
            let Some(line) = lines::first(text, is_last) else { return Ok(Piece::Incomplete) };
            let raw = line.text.trim_ascii();
            if !raw.starts_with(b"{") && (is_note(raw) || is_rule(raw)) {
                return Ok(Piece::Skip(line.len));
            }
            // Nothing shorter can be both valid and too deep.
            if raw.len() > 2 * MAX_DEPTH
                && raw.iter().filter(|byte| b"{[".contains(byte)).count() > MAX_DEPTH
            {
                object_len(raw)?;
            }
            return Ok(Piece::Object {
                len: line.len,
                raw: raw.strip_suffix(b",").unwrap_or(raw).trim_ascii_end(),
            });
        }
        // An array's last byte stays unread until the input ends, which shows whether it was closed.
        let is_between = |byte: &u8| byte.is_ascii_whitespace() || b",[]".contains(byte);
        let gap = text.iter().take_while(|byte| is_between(byte)).count();
        match text.get(gap) {
            None if self == Self::Sequence || is_last && text.contains(&b']') => {
                Ok(Piece::Skip(gap))
            }
            None => cut_short("array"),
            Some(b'{') if gap > 0 => Ok(Piece::Skip(gap)),
            Some(b'{') => match object_len(text)? {
                Some(len) if self == Self::Array && len == text.len() => cut_short("array"),
                Some(len) => Ok(Piece::Object { len, raw: &text[..len] }),
                None => cut_short("object"),
            },
            Some(_) if gap > 0 => Ok(Piece::Skip(gap)),
            Some(_) if !is_last && lines::first(text, false).is_none() => Ok(Piece::Incomplete),
            Some(_) => {
                Err(Message::new("expected a JSON object, such as {\"start\": \"123456708\"}")
                    .into())
            }
        }
    }
}
