//! Reads the rows of a table: CSV, TSV, Markdown, or columns parted by spaces.

mod split;

pub use self::split::Delimiter;
use super::{
    classify::{Class, has_letters},
    columns::Columns,
    cursor::{Cursor, Stop, spans_lines},
    fields::Fields,
    options::Options,
    record::{Origin, Step},
};
use crate::cli::failure::Message;
use crate::spelling::chars::{is_line_end, is_rule};

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// How a table is laid out.
pub struct Table {
    pub rows: Rows,
    /// The header as it was written, without its line ending. Empty if there is none.
    pub header: Vec<u8>,
    /// The header's fields, unless they are all cells, so that a row may be the same.
    pub repeat: Option<Fields>,
    /// Whether those would pass for a record, as `id,0,1,2…` would.
    pub is_like_record: bool,
    /// That of the first row.
    pub line_end: &'static [u8],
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
    pub fn split<'a>(
        self,
        options: &Options,
        cursor: &mut Cursor<'a>,
        fields: &mut Fields,
    ) -> Result<Option<&'a [u8]>, Stop> {
        if cursor.rest().starts_with(b"#")
            && let Some(line) = cursor.peek_line()?.filter(|line| line.contains(&b'"'))
        {
            self.delimiter.split_line(line, fields);
            if self.skips(options, line, fields) {
                return cursor.next_line();
            }
        }
        self.delimiter.split(cursor, fields)
    }

    /// Whether a line, which has no good record, is empty, a rule or a comment.
    pub fn skips(self, options: &Options, raw: &[u8], fields: &Fields) -> bool {
        let is_full = fields.len() >= self.width;
        let is_damaged = |field| options.classify(field) >= Class::Spreadsheet;
        if is_rule(raw) {
            // A spreadsheet writes every field, so fewer are a rule that somebody typed.
            let is_dash = |field: &[u8]| field.len() == 1 && self.delimiter != Delimiter::Markdown;
            let has_value = fields.iter().any(|field| is_damaged(field) || is_dash(field));
            let is_too_long = self.width == 1 && raw.len() > options.default_shape().cells();
            return !(is_full && has_value && !is_too_long
                || options.classify(raw) == Class::Missing);
        }
        let first = fields.get(0).trim_ascii();
        // `#2,oops` is a row with its id, even if it stops short.
        let is_row = is_full || fields.len() > 1 && !has_letters(first);
        let is_comment = first.starts_with(b"# ") || first.starts_with(b"#") && !is_row;
        is_comment && !is_damaged(&first[1..]) && !fields.iter().any(is_damaged)
    }
}

impl Table {
    #[inline]
    pub fn next<'a>(
        &self,
        options: &Options,
        cursor: &mut Cursor<'a>,
        values: &'a mut Fields,
    ) -> Result<Option<Step<'a>>, Stop> {
        let (Self { rows: rows @ Rows { width, .. }, columns, .. }, row) = (self, *cursor);
        let raw = rows.split(options, cursor, values)?.ok_or(Stop::NeedMore)?;
        // Saying why a row is no record takes far longer, and a sheet may have a million empty ones.
        if is_rule(raw) && rows.skips(options, raw, values) {
            return Ok(None);
        }
        let is_tsv = rows.delimiter == Delimiter::Byte(b'\t');
        if is_tsv && spans_lines(raw) && self.has_swallowed_rows(options, raw) {
            return Err(split::unclosed_quote(row));
        }
        let record = if values.len() > *width && values.used_len() > *width {
            let used = values.used_len();
            let cause = format!("the row has {used} fields, but the table has {width} columns");
            Err(Message::new(cause).help("put quotes around a field that contains the delimiter"))
        } else {
            columns.read(options, values, None)
        };
        // The header comes again where files were joined, byte order marks and all.
        let unmarked = values.iter().map(|value| value.strip_prefix(BOM).unwrap_or(value));
        if (record.is_err() || self.is_like_record)
            && self.repeat.as_ref().is_some_and(|it| unmarked.eq(it.iter()))
        {
            return Ok(None);
        }
        if record.is_err() {
            let is_text = options.skip_text
                && values.len() != *width
                && options.classify(raw) == Class::Prose
                && values.iter().all(|value| options.classify(value) < Class::Digits);
            let is_skipped = rows.skips(options, raw, values) || declared_delimiter(raw).is_some();
            if is_skipped || is_text {
                cursor.text_lines += u64::from(!is_skipped);
                return Ok(None);
            }
        }
        let record = record.map_err(|message| row.problem(message));
        Ok(Some(Step { origin: Origin::Row { raw, values }, record }))
    }

    /// Whether stray quotes have made one field of several rows. TSV is often written unquoted.
    #[cold]
    fn has_swallowed_rows(&self, options: &Options, raw: &[u8]) -> bool {
        let mut fields = Fields::default();
        let mut widths = raw.split(|&byte| is_line_end(byte)).map(|line| {
            self.rows.delimiter.split_line(line, &mut fields);
            let start = fields.get(self.columns.start.places[0]);
            (options.classify(start) >= Class::Digits).then_some(fields.len())
        });
        // Two lines have a start in its place, and at least one is a whole row by itself.
        let Some(first) = widths.next().flatten() else { return false };
        widths.flatten().any(|later| later > 1 && first.max(later) >= self.rows.width)
    }
}

/// The delimiter of Excel's line `sep=;`.
pub fn declared_delimiter(line: &[u8]) -> Option<u8> {
    let line = line.strip_prefix(BOM).unwrap_or(line);
    let (name, rest) = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked(4)?;
    let (&delimiter, padding) = rest.split_first()?;
    let is_mark = delimiter.is_ascii_punctuation() || delimiter == b'\t';
    (name.eq_ignore_ascii_case(b"sep=") && is_mark && is_rule(padding)).then_some(delimiter)
}
