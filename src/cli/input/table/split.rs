//! Cuts the rows of CSV, TSV and their kin into fields.

use std::{cell::RefCell, collections::BTreeMap};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::cli::failure::Message;
use crate::cli::input::{
    cursor::{Cursor, Stop, spans_lines},
    fields::Fields,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Delimiter {
    Byte(u8),
    /// Bars, as GitHub has them: perhaps round the row too, with padding, `\|` and no quoting.
    Markdown,
    /// Any run of spaces and tabs, outside quotes. A last field has the rest of the line.
    Spaces {
        max_fields: usize,
    },
}

thread_local! {
    /// The parser for each delimiter. Building one takes as long as answering a few thousand rows,
    /// and there is a new reader for every block of input.
    static PARSERS: RefCell<BTreeMap<u8, Box<Reader>>> = const { RefCell::new(BTreeMap::new()) };
}

impl Delimiter {
    pub const SPACES: Self = Self::Spaces { max_fields: usize::MAX };

    /// Cuts the next row into `fields`, and gives its text without the line ending.
    #[inline]
    pub fn split<'a>(
        self,
        cursor: &mut Cursor<'a>,
        fields: &mut Fields,
    ) -> Result<Option<&'a [u8]>, Stop> {
        let row = *cursor;
        let Some(line) = cursor.next_line()? else { return Ok(None) };
        let (Self::Byte(delimiter), Some(_)) = (self, memchr::memchr(b'"', line)) else {
            self.split_line(line, fields);
            return Ok(Some(line));
        };
        let len = PARSERS.with_borrow_mut(|parsers| {
            let build = || Box::new(ReaderBuilder::new().delimiter(delimiter).build());
            split_quoted(parsers.entry(delimiter).or_insert_with(build), row, fields)
        })?;
        *cursor = row;
        cursor.advance(len);
        cursor.next_line().map(|_| Some(&row.rest()[..len]))
    }

    /// Cuts one line, in which a quote of CSV is a character like any other.
    #[inline]
    pub fn split_line(self, line: &[u8], fields: &mut Fields) {
        fields.clear();
        match self {
            Self::Byte(delimiter) => fields.split(line, delimiter),
            Self::Markdown => split_markdown(line, fields),
            Self::Spaces { max_fields } => split_at_spaces(line, max_fields, fields),
        }
    }
}

fn split_markdown(line: &[u8], fields: &mut Fields) {
    let row = line.trim_ascii();
    let mut cell = Vec::new();
    for piece in row.strip_prefix(b"|").unwrap_or(row).split_inclusive(|&byte| byte == b'|') {
        if let Some(before) = piece.strip_suffix(b"\\|") {
            cell.extend([before, b"|"].concat());
        } else {
            cell.extend_from_slice(piece.strip_suffix(b"|").unwrap_or(piece));
            fields.push(cell.trim_ascii());
            cell.clear();
        }
    }
    if !cell.is_empty() {
        fields.push(cell.trim_ascii());
    }
}

fn split_at_spaces(line: &[u8], max_fields: usize, fields: &mut Fields) {
    let mut rest = line.trim_ascii();
    while !rest.is_empty() && fields.len() + 1 < max_fields {
        let closing = rest.strip_prefix(b"\"").and_then(|inner| memchr::memchr(b'"', inner));
        let from = closing.map_or(0, |quote| quote + 2);
        let len = rest[from..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
        let (field, after) = rest.split_at(from + len);
        fields.push(if len == 0 { &field[1..from - 1] } else { field });
        rest = after.trim_ascii_start();
    }
    if !rest.is_empty() {
        fields.push(rest);
    }
}

/// Gives the length of the row, without its line ending.
fn split_quoted(parser: &mut Reader, row: Cursor, fields: &mut Fields) -> Result<usize, Stop> {
    let text = row.rest();
    let (mut field, mut piece, mut at) = (Vec::new(), [0; 256], 0);
    parser.reset();
    fields.clear();
    loop {
        // The parser sees no quote after a space, as in `1, "a, b"`.
        let spaces = text[at..].iter().take_while(|&&byte| byte == b' ').count();
        at += if text.get(at + spaces) == Some(&b'"') { spaces } else { 0 };
        let start = at;
        field.clear();
        let is_row_end = loop {
            // It would let the end of the input close a quote, so it gets a line ending instead.
            let input = match text.get(at..) {
                Some([]) => row.at_end().map(|()| b"\n")?,
                Some(rest) => rest,
                None => return Err(unclosed_quote(row)),
            };
            let (result, read, written) = parser.read_field(input, &mut piece);
            field.extend_from_slice(&piece[..written]);
            at += read;
            if let ReadFieldResult::Field { record_end } = result {
                break record_end;
            }
        };
        // A stray quote would swallow every row up to the next quote.
        if spans_lines(&field) && !is_well_quoted(&text[start..at - 1]) {
            return Err(unclosed_quote(row));
        }
        fields.push(&field);
        if is_row_end {
            return Ok(at - 1);
        }
    }
}

/// Whether a field is one pair of quotes, with every quote between them doubled.
fn is_well_quoted(field: &[u8]) -> bool {
    let [b'"', inner @ .., b'"'] = field.trim_ascii_end() else { return false };
    inner.split(|&byte| byte != b'"').all(|quotes| quotes.len().is_multiple_of(2))
}

pub fn unclosed_quote(row: Cursor) -> Stop {
    let help = "close it, or put the field in quotes and write each quote inside it as \"\"";
    row.stop(Message::new("a quote is never closed").help(help))
}
