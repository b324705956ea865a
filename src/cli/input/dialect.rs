//! The forms of input, behind one reader.

use super::{
    columns::Columns,
    cursor::{Cursor, Stop},
    fields::Fields,
    json::{self, Framing, Members, Objects},
    notes::{Count, Otherwise, Seen},
    options::Options,
    record::{Origin, Record, Step},
    table::{Delimiter, Table},
    text::TextReader,
};
use crate::cli::failure::excerpt;

/// All that the first record settles about the rest.
pub struct Dialect {
    pub options: Options,
    pub form: Form,
    /// What stood above the first record.
    pub seen: Seen,
}

pub enum Form {
    Text(TextReader),
    Table(Table),
    Objects(Objects),
    Lists(Framing),
}

impl Dialect {
    pub fn table(&self) -> Option<&Table> {
        if let Form::Table(table) = &self.form { Some(table) } else { None }
    }

    pub fn columns(&self) -> Option<&Columns> {
        match &self.form {
            Form::Table(table) => Some(&table.columns),
            Form::Objects(objects) => Some(&objects.columns),
            Form::Text(_) | Form::Lists(_) => None,
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        let (values, members, seen) = Default::default();
        Reader { dialect: self, values, members, seen }
    }

    /// What `take` makes of the first record from `cursor` on, if that is a good one, and of the
    /// cursors before and after it.
    pub fn first_record<T>(
        &self,
        mut cursor: Cursor,
        take: impl FnOnce(Record, Origin, [Cursor; 2]) -> Option<T>,
    ) -> Result<Option<T>, Stop> {
        let mut reader = self.reader();
        while !cursor.is_spent() {
            let mut after = cursor;
            match reader.next(&mut after) {
                Ok(None) => cursor.advance(after.offset() - cursor.offset()),
                Ok(Some(Step { origin, record: Ok(it) })) => {
                    return Ok(take(it, origin, [cursor, after]));
                }
                Err(Stop::NeedMore) => return cursor.at_end().map(|()| None),
                _ => break,
            }
        }
        Ok(None)
    }

    /// What `--explain` says. `first` is `None` if the first record is bad, or there is none.
    pub fn explain(&self, input: &str, first: Option<Record>) -> String {
        let Self { options, form, seen } = self;
        let fact = |name: &str, value: &str| format!("\n  {:<10} {value}", format!("{name}:"));
        let kind = match form {
            Form::Text(_) if options.pairs => "text, with boards joined in pairs",
            Form::Text(_) => "text",
            Form::Table(_) => "a table",
            Form::Objects(Objects { framing: Framing::Lines, .. }) => "JSON Lines",
            Form::Objects(Objects { framing: Framing::Array, .. }) => "a JSON array of objects",
            Form::Objects(_) => "JSON objects, one after another",
            Form::Lists(_) => "JSON lists of cells or boards",
        };
        let mut said = format!("{input} is read as:{}", fact("kind", kind));
        if let Form::Table(Table { rows, header, .. }) = form {
            said += &match rows.delimiter {
                Delimiter::Byte(b'\t') => fact("delimiter", "tab"),
                Delimiter::Byte(byte) => fact("delimiter", &format!("{:?}", char::from(byte))),
                Delimiter::Markdown => fact("delimiter", "Markdown's bars"),
                Delimiter::Spaces { .. } => fact("delimiter", "spaces"),
            };
            let header = if header.is_empty() { b"none" } else { header.trim_ascii() };
            said += &fact("header", &excerpt(header));
        }
        if let Some(Columns { start, goal, answer, .. }) = self.columns() {
            let parts =
                [("start", Some(start)), ("goal", goal.as_ref()), ("moves", answer.as_ref())];
            said.extend(parts.into_iter().filter_map(|(part, it)| Some(fact(part, &it?.label))));
        }
        if let Some(Count { number, may_be }) = seen.count {
            let name = if matches!(may_be, Otherwise::Side { .. }) { "side" } else { "count" };
            said += &fact(name, &number.to_string());
        }
        let size = options.shape().map_or("any".into(), |shape| shape.to_string());
        let order = if options.spelling.column_major { "column by column" } else { "row by row" };
        said += &fact("size", &format!("{size}, {order}"));
        said += &match options.spelling.blank.as_str() {
            "" => fact("blank", "0, or another usual spelling"),
            blank => fact("blank", &format!("{blank}, or a usual spelling")),
        };
        if let Some(Record { start, goal, moves }) = first {
            said += "\nits first record is:";
            said += &fact("start", &format!("{start:#}"));
            said += &fact("goal", &goal.map_or("the run's goal".into(), |it| format!("{it:#}")));
            let moves = moves.filter(|moves| !moves.is_empty());
            said.extend(moves.map(|moves| fact("moves", &excerpt(moves.trim_ascii()))));
        }
        said
    }
}

/// Its buffers hold the latest record, and nothing that the next one depends on.
pub struct Reader<'d> {
    dialect: &'d Dialect,
    values: Fields,
    members: Members,
    pub seen: Seen,
}

impl Reader<'_> {
    /// Reads one record, or passes over something that is none and gives `None`.
    #[inline]
    pub fn next<'a>(&'a mut self, cursor: &mut Cursor<'a>) -> Result<Option<Step<'a>>, Stop> {
        let Self { dialect: Dialect { options, form, .. }, values, members, seen } = self;
        match form {
            Form::Text(reader) => reader.next(options, cursor, seen),
            Form::Table(table) => table.next(options, cursor, values),
            Form::Objects(objects) => objects.next(options, cursor, members),
            Form::Lists(framing) => json::next_list(*framing, options, cursor),
        }
    }
}
