//! The kinds of input, behind one reader.

use super::{
    columns::Columns,
    delimited::{Delimiter, RowReader, Sheet},
    fields::Fields,
    json::{Framing, ObjectReader},
    record::{MAX_RECORD_LEN, Problem, Step},
    text::TextReader,
};
use crate::Size;

/// All that the first record settles about the rest.
pub enum Dialect {
    Text(TextReader),
    Sheet(Sheet),
    Json(Framing, Columns),
}

/// What output needs to know to keep the input's own fields.
pub enum Kind<'a> {
    Text,
    /// `delimiter` is `None` where spaces part the fields. `header` and `names` may be empty.
    Sheet {
        delimiter: Option<u8>,
        header: &'a [u8],
        names: &'a Fields,
        width: usize,
    },
    Json {
        names: &'a Fields,
    },
}

impl Dialect {
    pub fn size(&self) -> Size {
        match self {
            Self::Text(text) => text.size(),
            Self::Sheet(Sheet { columns, .. }) | Self::Json(_, columns) => columns.boards.size,
        }
    }

    pub fn columns(&self) -> Option<&Columns> {
        match self {
            Self::Text(_) => None,
            Self::Sheet(Sheet { columns, .. }) | Self::Json(_, columns) => Some(columns),
        }
    }

    /// A choice that was made for the user, and that they should hear of.
    pub fn caveat(&self) -> Option<&String> {
        self.columns()?.caveat.as_ref()
    }

    pub fn kind(&self) -> Kind<'_> {
        match self {
            Self::Text(_) => Kind::Text,
            Self::Sheet(Sheet { delimiter, header, width, columns }) => {
                let delimiter =
                    if let Delimiter::Byte(byte) = *delimiter { Some(byte) } else { None };
                Kind::Sheet { delimiter, header, names: &columns.names, width: *width }
            }
            Self::Json(_, columns) => Kind::Json { names: &columns.names },
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        match self {
            Self::Text(text) => Reader::Text(text),
            Self::Sheet(sheet) => Reader::Rows(RowReader::new(sheet)),
            Self::Json(framing, columns) => {
                Reader::Objects(Box::new(ObjectReader::new(*framing, columns)))
            }
        }
    }
}

pub enum Reader<'d> {
    Text(&'d TextReader),
    Rows(RowReader<'d>),
    Objects(Box<ObjectReader<'d>>),
}

impl Reader<'_> {
    /// Reads the start of `text`. `is_last` says that no more text will come.
    #[inline]
    pub fn next<'a>(&'a mut self, text: &'a [u8], is_last: bool) -> Step<'a> {
        // Readers never see past the limit, so how the input was cut into blocks cannot matter.
        let is_cut = text.len() > MAX_RECORD_LEN;
        let (text, is_last) =
            if is_cut { (&text[..=MAX_RECORD_LEN], false) } else { (text, is_last) };
        let step = match self {
            Self::Text(reader) => reader.next(text, is_last),
            Self::Rows(reader) => reader.next(text, is_last),
            Self::Objects(reader) => reader.next(text, is_last),
        };
        if is_cut && matches!(step, Step::Incomplete) {
            Step::Fatal(Problem::too_long())
        } else {
            step
        }
    }
}
