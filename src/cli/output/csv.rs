//! CSV output. A CSV file comes back as it was, with the answer's columns added.

use std::iter;

use super::{Joints, Schema, free_name, has_name};
use crate::{
    Board, Size,
    cli::{
        failure::{Message, excerpt},
        input::{Fields, Kind, Origin, lines},
    },
};

pub struct Writer {
    schema: Schema,
    with_errors: bool,
    size: Size,
    /// The names of the fields that come before the answer. Empty if they have none.
    names: Fields,
    width: usize,
    /// Whether the input is CSV too, so that its rows are copied untouched.
    is_copy: bool,
    delimiter: u8,
    line_end: &'static [u8],
    quoting: Box<csv_core::Writer>,
    header: Vec<u8>,
}

impl Writer {
    pub fn new(schema: Schema, with_errors: bool, input: &Kind, size: Size) -> Self {
        let (names, width, delimiter, header) = match *input {
            Kind::Text => (
                schema.question_names().iter().collect(),
                schema.question_names().len(),
                None,
                &[][..],
            ),
            Kind::Sheet { delimiter, header, names, width, .. } => {
                (names.clone(), width, delimiter, header)
            }
            Kind::Json { names } => (names.clone(), names.len(), None, &[][..]),
        };
        let (is_copy, delimiter) = (delimiter.is_some(), delimiter.unwrap_or(b','));
        let line_end = if let Kind::Sheet { line_end, .. } = *input { line_end } else { b"\n" };
        let quoting = Box::new(csv_core::WriterBuilder::new().delimiter(delimiter).build());
        let mut writer = Self {
            schema,
            with_errors,
            size,
            names,
            width,
            is_copy,
            delimiter,
            line_end,
            quoting,
            header: Vec::new(),
        };
        if writer.names.len() > 0 {
            writer.header = writer.make_header(lines::without_ending(header));
        }
        writer
    }

    fn make_header(&self, as_written: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        self.write_row(&mut out, as_written, &self.names);
        for name in self.schema.added_names(self.with_errors) {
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
        let Origin::Object { stranger, .. } = origin else { return Ok(()) };
        stranger.map_or(Ok(()), |name| {
            let cause = format!(
                "the first record has no field \"{}\", so the CSV has no column for it",
                excerpt(name)
            );
            Err(Message::new(cause).help("use --format jsonl, which keeps every field"))
        })
    }

    pub fn joints(&self) -> Joints {
        let no_error = self.with_errors.then_some(self.delimiter);
        let end = no_error.iter().chain(self.line_end).copied().collect();
        Joints::new(
            iter::repeat_n(vec![self.delimiter], self.schema.fields.len()).chain([end]),
            b"",
        )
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

    pub fn write_moves(&self, out: &mut Vec<u8>, moves: &[u8]) {
        out.push(self.delimiter);
        self.write_foreign(out, moves);
        out.pop();
    }

    pub fn write_error(&self, out: &mut Vec<u8>, origin: Origin, cause: &str) {
        let empty_fields = self.write_own_fields(out, origin).map_or(self.width, |()| 1);
        out.extend(iter::repeat_n(self.delimiter, empty_fields + self.schema.fields.len()));
        self.write_foreign(out, cause.as_bytes());
        self.end_row(out);
    }

    /// Writes exactly `self.width` fields, so that the answer lands in its own column.
    fn write_row(&self, out: &mut Vec<u8>, raw: &[u8], values: &Fields) {
        if self.is_copy && values.len() <= self.width {
            out.extend_from_slice(raw);
            out.extend(iter::repeat_n(self.delimiter, self.width - values.len() + 1));
            return;
        }
        let write = if self.is_copy { Self::write_field } else { Self::write_foreign };
        let last = self.width - 1;
        (0..last).for_each(|column| write(self, out, values.get(column)));
        // The surplus of a row that is too long shares the last column.
        let surplus: Vec<_> = (last..values.used_len()).map(|column| values.get(column)).collect();
        write(self, out, &surplus.join(&self.delimiter));
    }

    /// Writes text that has not been through a spreadsheet, such that one will show it unchanged.
    fn write_foreign(&self, out: &mut Vec<u8>, field: &[u8]) {
        let text = str::from_utf8(field).unwrap_or_default();
        let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
        let loses_its_zero = field.starts_with(b"0") && is_number();
        if let Some(Ok(board)) = loses_its_zero.then(|| Board::parse(text, self.size)) {
            self.write_field(out, format!("{board:#}").as_bytes());
        } else if field
            .first()
            .is_some_and(|first| b"=+@\t\r".contains(first) || *first == b'-' && !is_number())
        {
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
