//! The kinds of input, behind one reader.

use super::{
    boards::{Boards, transposed, transposed_size},
    columns::Columns,
    delimited::Delimiter,
    json::{ObjectReader, Objects},
    notes::{Guess, Seen},
    record::{MAX_RECORD_LEN, Problem, Step},
    sheet::{RowReader, Sheet},
    text::TextReader,
};
use crate::Size;

/// All that the first record settles about the rest.
pub struct Dialect {
    pub form: Form,
    pub column_major: bool,
    pub guesses: Vec<Guess>,
    /// What stood above the first record.
    pub seen: Seen,
}

pub enum Form {
    Text(TextReader),
    Sheet(Sheet),
    Objects(Objects),
}

/// What output needs to know to keep the input's own fields.
pub enum Kind<'a> {
    Text,
    /// `delimiter` is `None` where the rows are not CSV. `header` may be empty.
    Sheet {
        delimiter: Option<u8>,
        /// Whether a line such as `sep=;` gave the delimiter.
        is_declared: bool,
        header: &'a [u8],
        line_end: &'static [u8],
        columns: &'a Columns,
        width: usize,
    },
    Json {
        columns: &'a Columns,
    },
}

impl Form {
    pub fn boards(&self) -> &Boards {
        match self {
            Self::Text(text) => &text.boards,
            Self::Sheet(Sheet { columns, .. }) | Self::Objects(Objects { columns, .. }) => {
                &columns.boards
            }
        }
    }

    pub fn columns(&self) -> Option<&Columns> {
        match self {
            Self::Text(_) => None,
            Self::Sheet(Sheet { columns, .. }) | Self::Objects(Objects { columns, .. }) => {
                Some(columns)
            }
        }
    }
}

impl Dialect {
    pub fn size(&self) -> Size {
        let written = self.form.boards().size();
        if self.column_major { transposed_size(written) } else { written }
    }

    pub fn columns(&self) -> Option<&Columns> {
        self.form.columns()
    }

    pub fn kind(&self) -> Kind<'_> {
        match &self.form {
            Form::Text(_) => Kind::Text,
            Form::Sheet(Sheet {
                delimiter, is_declared, header, has_crlf, width, columns, ..
            }) => Kind::Sheet {
                delimiter: if let Delimiter::Byte(byte) = *delimiter { Some(byte) } else { None },
                is_declared: *is_declared,
                header,
                line_end: if *has_crlf { b"\r\n" } else { b"\n" },
                columns,
                width: *width,
            },
            Form::Objects(Objects { columns, .. }) => Kind::Json { columns },
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        let inner = match &self.form {
            Form::Text(text) => Inner::Text(text),
            Form::Sheet(sheet) => Inner::Rows(RowReader::new(sheet)),
            Form::Objects(objects) => Inner::Objects(Box::new(ObjectReader::new(objects))),
        };
        Reader { inner, column_major: self.column_major, seen: Seen::default() }
    }
}

pub struct Reader<'d> {
    inner: Inner<'d>,
    column_major: bool,
    pub seen: Seen,
}

enum Inner<'d> {
    Text(&'d TextReader),
    Rows(RowReader<'d>),
    Objects(Box<ObjectReader<'d>>),
}

impl Reader<'_> {
    /// Reads the start of `text`. `is_last` says that no more text will come.
    #[inline]
    pub fn next<'a>(&'a mut self, text: &'a [u8], is_last: bool) -> Step<'a> {
        // A step is large, so the usual one is handed on without a look, which would copy it.
        if text.len() <= MAX_RECORD_LEN && !self.column_major {
            return self.next_as_written(text, is_last);
        }
        // Readers never see past the limit, so how the input was cut into blocks cannot matter.
        let is_cut = text.len() > MAX_RECORD_LEN;
        let text = if is_cut { &text[..=MAX_RECORD_LEN] } else { text };
        let column_major = self.column_major;
        let mut step = self.next_as_written(text, is_last && !is_cut);
        match &mut step {
            Step::Incomplete if is_cut => step = Step::Fatal(Problem::too_long()),
            Step::Record { record: Ok(record), .. } if column_major => {
                record.start = transposed(record.start);
                record.goal = record.goal.map(transposed);
            }
            _ => {}
        }
        step
    }

    #[inline]
    fn next_as_written<'a>(&'a mut self, text: &'a [u8], is_last: bool) -> Step<'a> {
        match &mut self.inner {
            Inner::Text(reader) => reader.next(text, is_last, &mut self.seen),
            Inner::Rows(reader) => reader.next(text, is_last, &mut self.seen),
            Inner::Objects(reader) => reader.next(text, is_last, &mut self.seen),
        }
    }
}
