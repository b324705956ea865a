//! Cuts the rows of CSV, TSV and their kin into fields.

use std::{cell::RefCell, collections::BTreeMap};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{fields::Fields, lines, record::Problem};
use crate::cli::failure::Message;

#[derive(Clone, Copy, PartialEq)]
pub enum Delimiter {
    Byte(u8),
    /// Bars, round the row too, with padding beside them.
    Markdown,
    /// Any run of spaces and tabs, with no quoting. A last field has the rest of the line.
    Spaces {
        max_fields: usize,
    },
}

impl Delimiter {
    pub const BYTES: [Self; 4] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b','), Self::Byte(b'|')];
    pub const SPACES: Self = Self::Spaces { max_fields: usize::MAX };

    /// This delimiter, unless `line` shows that its bars are those of Markdown.
    pub fn as_used_in(self, line: &[u8]) -> Self {
        let is_enclosed = matches!(line.trim_ascii(), [b'|', .., b'|']);
        if self == Self::Byte(b'|') && is_enclosed { Self::Markdown } else { self }
    }

    /// The fields of one line, unless it leaves a quote open.
    pub fn split_line(self, line: &[u8]) -> Option<Fields> {
        let mut splitter = Splitter::new(self);
        splitter.split(line, true).ok()?;
        Some(splitter.fields)
    }
}

thread_local! {
    /// The parser for each delimiter. Building one takes as long as answering a few thousand rows,
    /// and there is a new splitter for every block of input.
    static PARSERS: RefCell<BTreeMap<u8, Box<Reader>>> = const { RefCell::new(BTreeMap::new()) };
}

pub struct Splitter {
    delimiter: Delimiter,
    pub fields: Fields,
}

impl Splitter {
    pub fn new(delimiter: Delimiter) -> Self {
        Self { delimiter, fields: Fields::default() }
    }

    /// Splits the first row of `text`, and gives its length, or `None` if it is not complete.
    #[inline]
    pub fn split(&mut self, text: &[u8], is_last: bool) -> Result<Option<usize>, Problem> {
        self.fields.clear();
        let Some(line) = lines::first(text, is_last) else { return Ok(None) };
        match self.delimiter {
            Delimiter::Byte(delimiter) if memchr::memchr(b'"', line.text).is_some() => {
                return self.split_quoted(delimiter, text, is_last);
            }
            Delimiter::Byte(delimiter) => self.fields.split(line.text, delimiter),
            Delimiter::Markdown => self.split_markdown(line.text)?,
            Delimiter::Spaces { max_fields } => self.split_at_spaces(line.text, max_fields),
        }
        Ok(Some(line.len))
    }

    fn split_markdown(&mut self, line: &[u8]) -> Result<(), Problem> {
        let row = line.trim_ascii();
        let row = row.strip_prefix(b"|").unwrap_or(row);
        let row = row.strip_suffix(b"|").unwrap_or(row);
        if !row.is_empty() {
            self.split_quoted(b'|', row, true)?;
        }
        self.fields = self.fields.iter().map(<[u8]>::trim_ascii).collect();
        Ok(())
    }

    fn split_at_spaces(&mut self, line: &[u8], max_fields: usize) {
        let mut rest = line.trim_ascii();
        while !rest.is_empty() {
            let is_last_field = self.fields.len() + 1 == max_fields;
            let space = rest.iter().position(u8::is_ascii_whitespace).filter(|_| !is_last_field);
            let (field, after) = rest.split_at(space.unwrap_or(rest.len()));
            self.fields.push(field);
            rest = after.trim_ascii_start();
        }
    }

    fn split_quoted(
        &mut self,
        delimiter: u8,
        text: &[u8],
        is_last: bool,
    ) -> Result<Option<usize>, Problem> {
        PARSERS.with_borrow_mut(|parsers| {
            let build = || Box::new(ReaderBuilder::new().delimiter(delimiter).build());
            self.split_with(parsers.entry(delimiter).or_insert_with(build), text, is_last)
        })
    }

    fn split_with(
        &mut self,
        reader: &mut Reader,
        text: &[u8],
        is_last: bool,
    ) -> Result<Option<usize>, Problem> {
        reader.reset();
        let (mut field, mut piece, mut at) = (Vec::new(), [0; 256], 0);
        loop {
            // The parser sees no quote after a space, as in `1, "a, b"`.
            let spaces = text[at..].iter().take_while(|&&byte| byte == b' ').count();
            at += if text.get(at + spaces) == Some(&b'"') { spaces } else { 0 };
            let start = at;
            field.clear();
            let is_row_end = loop {
                // It would let the end of the input close a quote, so it gets a line ending instead.
                let input = match text.get(at..) {
                    Some([]) if is_last => b"\n",
                    Some([]) => return Ok(None),
                    Some(rest) => rest,
                    None => return Err(unclosed_quote()),
                };
                let (result, read, written) = reader.read_field(input, &mut piece);
                field.extend_from_slice(&piece[..written]);
                at += read;
                if let ReadFieldResult::Field { record_end } = result {
                    break record_end;
                }
            };
            // A stray quote would swallow every row up to the next quote.
            if lines::first(&field, false).is_some() && !is_well_quoted(&text[start..at - 1]) {
                return Err(unclosed_quote());
            }
            self.fields.push(&field);
            if is_row_end {
                let is_mid_crlf = text.get(at - 1..=at) == Some(b"\r\n");
                return Ok(Some(text.len().min(at + usize::from(is_mid_crlf))));
            }
        }
    }
}

/// Whether a field is one pair of quotes, with every quote between them doubled.
fn is_well_quoted(field: &[u8]) -> bool {
    let [b'"', inner @ .., b'"'] = field.trim_ascii_end() else { return false };
    inner.split(|&byte| byte != b'"').all(|quotes| quotes.len().is_multiple_of(2))
}

fn unclosed_quote() -> Problem {
    Message::new("a quote is never closed")
        .help("close it, or write a quote inside a quoted field as \"\"")
        .into()
}
