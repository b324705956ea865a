//! Rows of CSV, TSV and their kin.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{
    columns::Columns,
    fields::Fields,
    likeness::{is_comment, resembles_board},
    lines,
    record::{Origin, Problem, Step},
};
use crate::{cli::failure::Message, spelling::chars::is_rule};

#[derive(Clone, Copy, PartialEq)]
pub enum Delimiter {
    Byte(u8),
    /// Any run of spaces and tabs, with no quoting.
    Spaces,
}

impl Delimiter {
    pub const BYTES: [Self; 4] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b','), Self::Byte(b'|')];
}

/// How a delimited file is laid out.
pub struct Sheet {
    pub delimiter: Delimiter,
    /// The header as it was written, with its line ending. Empty if there is none.
    pub header: Vec<u8>,
    /// The fields in the header, or else in the first row.
    pub width: usize,
    pub columns: Columns,
}

/// Cuts rows into fields.
pub struct Splitter {
    delimiter: Delimiter,
    /// Built at the first quote, since that takes longer than splitting a few hundred rows.
    quoted: Option<Box<csv_core::Reader>>,
    pub fields: Fields,
}

impl Splitter {
    pub fn new(delimiter: Delimiter) -> Self {
        Self { delimiter, quoted: None, fields: Fields::default() }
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
            Delimiter::Spaces => {
                let fields =
                    line.text.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty());
                fields.for_each(|field| self.fields.push(field));
            }
        }
        Ok(Some(line.len))
    }

    fn split_quoted(
        &mut self,
        delimiter: u8,
        text: &[u8],
        is_last: bool,
    ) -> Result<Option<usize>, Problem> {
        let reader = self
            .quoted
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        reader.reset();
        let (mut bytes, mut ends) = ([0; 256], [0; 32]);
        let mut len = 0;
        // The parser would let the end of the input close a quote, so it gets a line ending instead.
        for mut input in [text, if is_last { b"\n" } else { b"" }] {
            while !input.is_empty() {
                let (result, read, written, ended) =
                    reader.read_record(input, &mut bytes, &mut ends);
                self.fields.extend(&bytes[..written], &ends[..ended]);
                (input, len) = (&input[read..], len + read);
                if result == ReadRecordResult::Record {
                    let is_mid_crlf = text.get(len - 1..=len) == Some(b"\r\n");
                    return Ok(Some(text.len().min(len + usize::from(is_mid_crlf))));
                }
            }
        }
        let unclosed = || {
            Message::new("a quote is never closed")
                .help("inside a quoted field, write a quote as \"\"")
        };
        if is_last { Err(unclosed().into()) } else { Ok(None) }
    }
}

pub struct RowReader<'s> {
    sheet: &'s Sheet,
    splitter: Splitter,
    scratch: Vec<u8>,
}

impl<'s> RowReader<'s> {
    pub fn new(sheet: &'s Sheet) -> Self {
        Self { sheet, splitter: Splitter::new(sheet.delimiter), scratch: Vec::new() }
    }

    #[inline]
    pub fn next<'a>(&'a mut self, text: &'a [u8], is_last: bool) -> Step<'a> {
        let Sheet { columns, width, .. } = self.sheet;
        if text.starts_with(b"#") {
            // A comment is one line, whatever quotes it has. A row can begin with `#` too.
            let Some(line) = lines::first(text, is_last) else { return Step::Incomplete };
            let is_row = matches!(self.splitter.split(line.text, true), Ok(Some(_)))
                && self.splitter.fields.len() >= *width;
            if !is_row {
                return Step::Skip(line.len);
            }
        }
        let len = match self.splitter.split(text, is_last) {
            Ok(Some(len)) => len,
            Ok(None) => return Step::Incomplete,
            Err(problem) => return Step::Fatal(problem),
        };
        let (row, values) = (&text[..len], &self.splitter.fields);
        let raw = row.strip_suffix(b"\n").unwrap_or(row);
        let raw = raw.strip_suffix(b"\r").unwrap_or(raw);
        let record = if values.len() > *width && values.used_len() > *width {
            let cause = format!(
                "the row has {} fields, but the table has {width} columns",
                values.used_len()
            );
            Err(Message::new(cause).help("put quotes around a field that contains the delimiter"))
        } else {
            columns.read(values, std::iter::empty(), &mut self.scratch)
        };
        let is_note = || {
            is_comment(raw)
                && (raw.starts_with(b"# ") || !resembles_board(raw, columns.boards.size))
        };
        if record.is_err() && (is_rule(raw) || is_note()) {
            return Step::Skip(len);
        }
        Step::Record {
            len,
            origin: Origin::Row { raw, values },
            record: record.map_err(Problem::from),
        }
    }
}
