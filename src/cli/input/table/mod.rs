//! Reads the rows of a table: CSV, TSV, Markdown, or columns parted by spaces.

mod header;
mod sniff;
mod split;

use self::split::unclosed_quote;
pub use self::{
    sniff::{Heading, Sniffer},
    split::Delimiter,
};
use super::{
    boards::Boards,
    classify::{Class, has_letters},
    columns::Columns,
    cursor::{Cursor, Stop, spans_lines},
    fields::Fields,
    notes::Seen,
    record::{Origin, Step},
};
use crate::{
    cli::failure::Message,
    spelling::chars::{is_line_end, is_rule},
};

/// How a table is laid out.
pub struct Table {
    pub rows: Rows,
    /// Whether a line such as `sep=;` gave the delimiter.
    pub is_declared: bool,
    /// The header as it was written, without its line ending. Empty if there is none.
    pub header: Vec<u8>,
    /// The header's fields, unless they are all cells, so that a row may be the same.
    pub repeat: Option<Fields>,
    /// Whether the first row ends in CRLF.
    pub has_crlf: bool,
    pub columns: Columns,
}

/// What it takes to tell the rows of a table from the lines between them.
#[derive(Clone, Copy)]
pub struct Rows {
    pub delimiter: Delimiter,
    /// The fields in the header, or else in the first row.
    pub width: usize,
}

impl Rows {
    /// Like [`Delimiter::split`], but a comment is one line, whatever quotes it has.
    #[inline]
    fn split<'a>(
        self,
        cursor: &mut Cursor<'a>,
        fields: &mut Fields,
        boards: &Boards,
    ) -> Result<Option<&'a [u8]>, Stop> {
        if cursor.rest().starts_with(b"#")
            && let Some(line) = cursor.peek_line()?.filter(|line| line.text.contains(&b'"'))
        {
            self.delimiter.split_line(line.text, fields);
            if self.skips(line.text, fields, boards) {
                return Ok(cursor.next_line()?.map(|line| line.text));
            }
        }
        self.delimiter.split(cursor, fields)
    }

    /// Whether a line, which has no good record, is empty, a rule or a comment.
    fn skips(self, raw: &[u8], fields: &Fields, boards: &Boards) -> bool {
        let is_full = fields.len() >= self.width;
        let is_damaged = |field| boards.classify(field) >= Class::Spreadsheet;
        if is_rule(raw) {
            // A spreadsheet writes every field, so fewer are a rule that somebody typed.
            let is_dash = |field: &[u8]| field.len() == 1 && self.delimiter != Delimiter::Markdown;
            let has_value = fields.iter().any(|field| is_damaged(field) || is_dash(field));
            let is_too_long = self.width == 1 && raw.len() > boards.default_shape().cells();
            return !(is_full && has_value && !is_too_long
                || boards.classify(raw) == Class::Missing);
        }
        let first = fields.get(0).trim_ascii();
        // `#2,oops` is a row with its id, even if it stops short.
        let is_row = is_full || fields.len() > 1 && !has_letters(first);
        let is_comment = first.starts_with(b"# ") || first.starts_with(b"#") && !is_row;
        is_comment && !is_damaged(&first[1..]) && !fields.iter().any(is_damaged)
    }
}

impl Table {
    /// Whether a row repeats the header, as where files were joined, byte order marks and all.
    #[inline]
    fn is_header(&self, values: &Fields) -> bool {
        let values = values.iter().map(|value| value.strip_prefix(BOM).unwrap_or(value));
        self.repeat.as_ref().is_some_and(|names| values.eq(names.iter()))
    }

    /// Whether stray quotes have made one field of several rows. TSV is often written unquoted.
    #[cold]
    fn has_swallowed_rows(&self, raw: &[u8]) -> bool {
        let mut fields = Fields::default();
        let mut widths = raw.split(|&byte| is_line_end(byte)).map(|line| {
            self.rows.delimiter.split_line(line, &mut fields);
            let start = fields.get(self.columns.start_column());
            (self.columns.boards.classify(start) >= Class::Digits).then_some(fields.len())
        });
        // Two lines have a start in its place, and at least one is a whole row by itself.
        let first = widths.next().flatten();
        first.is_some_and(|first| {
            widths.flatten().any(|later| later > 1 && first.max(later) >= self.rows.width)
        })
    }
}

const BOM: &[u8] = "\u{FEFF}".as_bytes();

pub struct RowReader<'t> {
    table: &'t Table,
    values: Fields,
    scratch: Vec<u8>,
}

impl<'t> RowReader<'t> {
    pub fn new(table: &'t Table) -> Self {
        Self { table, values: Fields::default(), scratch: Vec::new() }
    }

    #[inline]
    pub fn next<'a>(
        &'a mut self,
        cursor: &mut Cursor<'a>,
        seen: &mut Seen,
    ) -> Result<Step<'a>, Stop> {
        let (table @ Table { rows, columns, .. }, row) = (self.table, *cursor);
        let raw = rows.split(cursor, &mut self.values, &columns.boards)?.ok_or(Stop::NeedMore)?;
        let values = &self.values;
        if rows.delimiter == Delimiter::Byte(b'\t')
            && spans_lines(raw)
            && table.has_swallowed_rows(raw)
        {
            return Err(row.problem(unclosed_quote()).into());
        }
        if table.is_header(values) {
            return Ok(Step::Skip);
        }
        let record = if values.len() > rows.width && values.used_len() > rows.width {
            Err(too_wide(values.used_len(), rows.width))
        } else {
            columns.read(values, None, &mut self.scratch)
        };
        if record.is_err() {
            let class = |text| columns.boards.classify(text);
            if rows.skips(raw, values, &columns.boards) || declared_delimiter(raw).is_some() {
                return Ok(Step::Skip);
            }
            if columns.options.skip_text
                && values.len() != rows.width
                && class(raw) == Class::Prose
                && values.iter().all(|it| class(it) < Class::Digits)
            {
                seen.text_lines += 1;
                return Ok(Step::Skip);
            }
        }
        let record = record.map_err(|message| row.problem(message));
        Ok(Step::Record { origin: Origin::Row { raw, values }, record })
    }
}

/// The delimiter of Excel's line `sep=;`.
fn declared_delimiter(line: &[u8]) -> Option<u8> {
    let line = line.strip_prefix(BOM).unwrap_or(line);
    let (name, rest) = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked(4)?;
    let (&delimiter, padding) = rest.split_first()?;
    let is_mark = delimiter.is_ascii_punctuation() || delimiter == b'\t';
    (name.eq_ignore_ascii_case(b"sep=") && is_mark && is_rule(padding)).then_some(delimiter)
}

fn too_wide(fields: usize, width: usize) -> Message {
    Message::new(format!("the row has {fields} fields, but the table has {width} columns"))
        .help("put quotes around a field that contains the delimiter")
}
