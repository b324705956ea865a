//! Reads the records of a table.

use super::{
    boards::Boards,
    columns::{Columns, Row},
    delimited::{Delimiter, Splitter},
    fields::Fields,
    likeness::Look,
    lines,
    notes::Seen,
    record::{Origin, Problem, Step},
};
use crate::cli::failure::Message;

/// How a delimited file is laid out.
pub struct Sheet {
    pub delimiter: Delimiter,
    /// Whether a line such as `sep=;` gave the delimiter.
    pub is_declared: bool,
    /// The header as it was written, with its line ending. Empty if there is none.
    pub header: Vec<u8>,
    /// Whether the first row ends in CRLF.
    pub has_crlf: bool,
    /// The fields in the header, or else in the first row.
    pub width: usize,
    pub columns: Columns,
    pub skip_text: bool,
}

impl Sheet {
    /// Whether the text reader would take the same record from each row.
    pub fn is_plain(&self) -> bool {
        self.columns.used().eq(0..self.width)
    }

    /// Whether a row is text beside the table, such as a footer.
    fn is_text(&self, raw: &[u8], values: &Fields) -> bool {
        let boards = &self.columns.boards;
        (values.used_len() == 1 || values.len() != self.width)
            && boards.is_prose(raw)
            && values.iter().all(|value| boards.look(value) < Look::Digits)
    }
}

impl Splitter {
    /// Like [`Splitter::split`], but a comment is one line, whatever quotes it has.
    #[inline]
    pub fn split_row(
        &mut self,
        text: &[u8],
        is_last: bool,
        boards: &Boards,
        width: usize,
    ) -> Result<Option<usize>, Problem> {
        if text.starts_with(b"#")
            && let Some(line) = lines::first(text, is_last)
            && line.text.contains(&b'"')
        {
            let unquoted: Vec<u8> =
                line.text.iter().copied().filter(|&byte| byte != b'"').collect();
            self.split(&unquoted, true)?;
            if boards.skips_row(line.text, &self.fields, width) {
                return Ok(Some(line.len));
            }
        }
        self.split(text, is_last)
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
    pub fn next<'a>(&'a mut self, text: &'a [u8], is_last: bool, seen: &mut Seen) -> Step<'a> {
        let Sheet { columns, width, skip_text, .. } = self.sheet;
        let len = match self.splitter.split_row(text, is_last, &columns.boards, *width) {
            Ok(Some(len)) => len,
            Ok(None) => return Step::Incomplete,
            Err(problem) => return Step::Fatal(problem),
        };
        let raw = lines::without_ending(&text[..len]);
        let values = &self.splitter.fields;
        let record = if values.len() > *width && values.used_len() > *width {
            Err(too_wide(values.used_len(), *width))
        } else {
            columns.read(Row::of(values), &mut self.scratch, seen)
        };
        if record.is_err() && columns.boards.skips_row(raw, values, *width) {
            return Step::Skip(len);
        }
        if record.is_err() && *skip_text && self.sheet.is_text(raw, values) {
            seen.text_lines += 1;
            return Step::Skip(len);
        }
        Step::Record {
            len,
            origin: Origin::Row { raw, values },
            record: record.map_err(Problem::from),
        }
    }
}

fn too_wide(fields: usize, width: usize) -> Message {
    Message::new(format!("the row has {fields} fields, but the table has {width} columns"))
        .help("put quotes around a field that contains the delimiter")
}
