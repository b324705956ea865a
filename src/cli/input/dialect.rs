//! The forms of input, behind one reader.

use super::{
    boards::Boards,
    columns::Columns,
    cursor::{Cursor, Stop},
    json::{Lists, ObjectReader, Objects},
    notes::Seen,
    record::Step,
    table::{Delimiter, RowReader, Table},
    text::TextReader,
};
use crate::Shape;

/// All that the first record settles about the rest.
pub struct Dialect {
    pub form: Form,
    /// What stood above the first record.
    pub seen: Seen,
}

pub enum Form {
    Text(TextReader),
    Table(Table),
    Objects(Objects),
    Lists(Lists),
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
            Self::Text(text) => &text.syntax.boards,
            Self::Table(Table { columns, .. }) | Self::Objects(Objects { columns, .. }) => {
                &columns.boards
            }
            Self::Lists(lists) => &lists.boards,
        }
    }

    pub fn boards_mut(&mut self) -> &mut Boards {
        match self {
            Self::Text(text) => &mut text.syntax.boards,
            Self::Table(Table { columns, .. }) | Self::Objects(Objects { columns, .. }) => {
                &mut columns.boards
            }
            Self::Lists(lists) => &mut lists.boards,
        }
    }

    pub fn columns(&self) -> Option<&Columns> {
        match self {
            Self::Text(_) | Self::Lists(_) => None,
            Self::Table(Table { columns, .. }) | Self::Objects(Objects { columns, .. }) => {
                Some(columns)
            }
        }
    }
}

impl Dialect {
    /// Gives `None` if each record has its own.
    pub fn shape(&self) -> Option<Shape> {
        self.form.boards().shape()
    }

    pub fn columns(&self) -> Option<&Columns> {
        self.form.columns()
    }

    /// The header, if it is skipped when it comes again, although it reads as a record: `id,0,1,2…`.
    pub fn header_like_record(&self) -> Option<Vec<u8>> {
        let Form::Table(table) = &self.form else { return None };
        table
            .columns
            .read(table.repeat.as_ref()?, None, &mut Vec::new())
            .ok()
            .map(|_| table.header.clone())
    }

    pub fn kind(&self) -> Kind<'_> {
        match &self.form {
            Form::Text(_) | Form::Lists(_) => Kind::Text,
            Form::Table(Table { rows, is_declared, header, has_crlf, columns, .. }) => {
                Kind::Sheet {
                    delimiter: if let Delimiter::Byte(byte) = rows.delimiter {
                        Some(byte)
                    } else {
                        None
                    },
                    is_declared: *is_declared,
                    header,
                    line_end: if *has_crlf { b"\r\n" } else { b"\n" },
                    columns,
                    width: rows.width,
                }
            }
            Form::Objects(Objects { columns, .. }) => Kind::Json { columns },
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        let inner = match &self.form {
            Form::Text(text) => Inner::Text(text),
            Form::Table(table) => Inner::Rows(RowReader::new(table)),
            Form::Objects(objects) => Inner::Objects(Box::new(ObjectReader::new(objects))),
            Form::Lists(lists) => Inner::Lists(lists, Vec::new()),
        };
        Reader { inner, seen: Seen::default() }
    }
}

pub struct Reader<'d> {
    inner: Inner<'d>,
    pub seen: Seen,
}

enum Inner<'d> {
    Text(&'d TextReader),
    Rows(RowReader<'d>),
    Objects(Box<ObjectReader<'d>>),
    Lists(&'d Lists, Vec<u8>),
}

impl Reader<'_> {
    /// Reads one record, or passes over something that is none.
    #[inline]
    pub fn next<'a>(&'a mut self, cursor: &mut Cursor<'a>) -> Result<Step<'a>, Stop> {
        match &mut self.inner {
            Inner::Text(reader) => reader.next(cursor, &mut self.seen),
            Inner::Rows(reader) => reader.next(cursor, &mut self.seen),
            Inner::Objects(reader) => reader.next(cursor, &mut self.seen),
            Inner::Lists(lists, scratch) => lists.next(cursor, scratch),
        }
    }
}
