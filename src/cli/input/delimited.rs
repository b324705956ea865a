//! Rows of CSV, TSV and their kin.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::{
    columns::Columns,
    fields::Fields,
    likeness::{is_comment, is_title},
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
        let (raw, values) = (lines::without_ending(&text[..len]), &self.splitter.fields);
        let record = if values.len() > *width && values.used_len() > *width {
            let cause = format!(
                "the row has {} fields, but the table has {width} columns",
                values.used_len()
            );
            Err(Message::new(cause).help("put quotes around a field that contains the delimiter"))
        } else {
            columns.read(values, &[], &mut self.scratch)
        };
        // `#2,12345` is a bad row, but `# a, b` and a padded `#note,,` are comments.
        let is_padded = || values.used_len() == 1 && is_title(raw, columns.boards.size);
        let is_note =
            || is_comment(raw) && (raw.trim_ascii_start().starts_with(b"# ") || is_padded());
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
