//! CSV output. A CSV file comes back as it was, with the answer's columns added.

use std::iter;

use super::{Schema, free_name, has_name, require_utf8};
use crate::{
    Board, Shape,
    cli::{
        failure::{Message, excerpt},
        input::{Delimiter, Dialect, Fields, Origin},
    },
    spelling::chars::twins,
};

/// The columns that come before the answer, and what parts them.
#[derive(PartialEq)]
pub struct Layout {
    names: Vec<Vec<u8>>,
    width: usize,
    delimiter: u8,
}

pub struct Writer {
    shape: Option<Shape>,
    /// The names of the fields that come before the answer. Empty if they have none.
    names: Fields,
    /// For each of those fields, whether it holds a board.
    holds_board: Vec<bool>,
    /// Whether the input is CSV too, so that its rows are copied untouched.
    is_copy: bool,
    pub delimiter: u8,
    pub line_end: &'static [u8],
    quoting: Box<csv_core::Writer>,
    header: Vec<u8>,
}

impl Writer {
    pub fn new(schema: &Schema, input: Option<&Dialect>) -> Self {
        let (table, columns) = (input.and_then(Dialect::table), input.and_then(Dialect::columns));
        let names =
            columns.map_or_else(|| schema.question_names().iter().collect(), |it| it.names.clone());
        let mut holds_board = vec![false; table.map_or(names.len(), |table| table.rows.width)];
        columns.iter().flat_map(|it| it.of_boards()).for_each(|column| holds_board[column] = true);
        let (is_copy, delimiter) = match table.map(|table| table.rows.delimiter) {
            Some(Delimiter::Byte(delimiter)) => (true, delimiter),
            _ => (false, b','),
        };
        let line_end = table.map_or(&b"\n"[..], |table| table.line_end);
        let shape = input.and_then(|input| input.options.shape());
        let quoting = Box::new(csv_core::WriterBuilder::new().delimiter(delimiter).build());
        let mut writer = Self {
            shape,
            names,
            holds_board,
            is_copy,
            delimiter,
            line_end,
            quoting,
            header: Vec::new(),
        };
        if is_copy && input.is_some_and(|input| input.options.delimiter == Some(delimiter)) {
            writer.header = [b"sep=", &[delimiter][..], line_end].concat();
        }
        if writer.names.len() > 0 {
            let header = table.map_or(&[][..], |table| &table.header);
            writer.header.extend(writer.make_header(schema, header));
        }
        writer
    }

    fn make_header(&self, schema: &Schema, as_written: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        self.write_row(&mut out, as_written, &self.names);
        for name in schema.added_names() {
            self.write_field(
                &mut out,
                free_name(name, &mut 1, |name| has_name(&self.names, name)).as_bytes(),
            );
        }
        self.end_row(&mut out);
        out
    }

    pub fn is_copy(&self) -> bool {
        self.is_copy
    }

    pub fn header(&self) -> &[u8] {
        &self.header
    }

    pub fn admit(&self, origin: Origin) -> Result<(), Message> {
        let Origin::Object { raw, names, values, stranger } = origin else { return Ok(()) };
        // Half of a surrogate pair is fine as an escape, but no longer once it is decoded.
        [raw].into_iter().chain(names.iter()).chain(values.iter()).try_for_each(require_utf8)?;
        stranger.map_or(Ok(()), |name| {
            let cause = format!(
                "the first record has no field \"{}\", so the CSV has no column for it",
                excerpt(name)
            );
            Err(Message::new(cause).help("use --format jsonl, which keeps every field"))
        })
    }

    pub fn layout(&self) -> Layout {
        let names = self.names.iter().map(<[u8]>::to_vec).collect();
        Layout { names, width: self.holds_board.len(), delimiter: self.delimiter }
    }

    /// Gives `None` if the record has none.
    pub fn write_own_fields(&self, out: &mut Vec<u8>, origin: Origin) -> Option<()> {
        match origin {
            Origin::Text => return None,
            Origin::Row { raw, values } => self.write_row(out, raw, values),
            Origin::Object { values, .. } => self.write_row(out, &[], values),
        }
        out.pop().map(drop)
    }

    pub fn write_text(&self, out: &mut Vec<u8>, text: &[u8]) {
        self.write_foreign(out, text, false);
        out.pop();
    }

    /// Writes a field for each column, so that the answer lands in its own.
    fn write_row(&self, out: &mut Vec<u8>, raw: &[u8], values: &Fields) {
        let width = self.holds_board.len();
        if self.is_copy && values.len() <= width {
            out.extend_from_slice(raw);
            out.extend(iter::repeat_n(self.delimiter, width - values.len() + 1));
            return;
        }
        let mut write = |column: usize, field: &[u8]| match self.is_copy {
            true => self.write_field(out, field),
            false => self.write_foreign(out, field, self.holds_board[column]),
        };
        let last = width - 1;
        (0..last).for_each(|column| write(column, values.get(column)));
        // The surplus of a row that is too long shares the last column.
        let surplus: Vec<_> = (last..values.used_len()).map(|column| values.get(column)).collect();
        write(last, &surplus.join(&self.delimiter));
    }

    /// Writes text that has not been through a spreadsheet, such that one will show it unchanged.
    fn write_foreign(&self, out: &mut Vec<u8>, field: &[u8], holds_board: bool) {
        let text = str::from_utf8(field).unwrap_or_default().trim();
        let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
        // A number may lose its first 0, its point or its sign. `12.345678` is a board only in its column.
        let may_lose_blank = text.starts_with('0') || holds_board && text.contains(['.', '-']);
        let is_formula = match twins(field).find(|twin| !twin.is_ascii_whitespace()) {
            Some(b'=' | b'+' | b'@') => true,
            Some(b'-') if !is_number() => true,
            _ => matches!(field, [b'\t' | b'\r', ..]),
        };
        if may_lose_blank
            && is_number()
            && let Ok(board) =
                Board::parse(text, self.shape.and_then(Shape::size).unwrap_or_default())
        {
            self.write_field(out, format!("{board:#}").as_bytes());
        } else if is_formula {
            self.write_field(out, &[b"'", field].concat());
        } else {
            self.write_field(out, field);
        }
    }

    /// Each field is written with a delimiter after it, and the row's end takes back the last.
    fn write_field(&self, out: &mut Vec<u8>, field: &[u8]) {
        if self.quoting.should_quote(field) {
            let mut quoted = vec![0; 2 * field.len()];
            let (_, _, len) = csv_core::quote(field, &mut quoted, b'"', b'"', true);
            [&b"\""[..], &quoted[..len], b"\""]
                .iter()
                .for_each(|piece| out.extend_from_slice(piece));
        } else {
            out.extend_from_slice(field);
        }
        out.push(self.delimiter);
    }

    fn end_row(&self, out: &mut Vec<u8>) {
        out.pop();
        out.extend_from_slice(self.line_end);
    }
}
