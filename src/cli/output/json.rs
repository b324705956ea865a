//! JSON Lines output. An object comes back as it was, with the answer's members added.

use std::collections::{HashMap, HashSet};

use super::{Joints, Renamed, Schema, free_name, require_utf8};
use crate::cli::{
    failure::Message,
    input::{Columns, Fields, Kind, Origin, outside_strings},
};

pub struct Writer {
    schema: Schema,
    with_errors: bool,
    /// A distinct name for each column of a table.
    columns: Fields,
    /// Why those names cannot be written, if they cannot.
    bad_header: Result<(), Message>,
}

impl Writer {
    pub fn new(schema: Schema, with_errors: bool, input: &Kind) -> Self {
        let mut columns = Fields::default();
        let mut bad_header = Ok(());
        if let Kind::Sheet { columns: Columns { names, .. }, width, .. } = *input {
            bad_header = names.iter().try_for_each(require_utf8);
            let (mut taken, mut suffixes) = (HashSet::new(), HashMap::new());
            for column in 0..width {
                let name = match names.get(column) {
                    [] => unnamed(column),
                    name => String::from_utf8_lossy(name).into_owned(),
                };
                let name = free_name(&name, suffixes.entry(name.clone()).or_insert(1), |name| {
                    taken.contains(name)
                });
                taken.insert(name.as_bytes().to_vec());
                columns.push(name.as_bytes());
            }
        }
        Self { schema, with_errors, columns, bad_header }
    }

    pub fn admit(&self, origin: Origin, moves: &[u8]) -> Result<(), Message> {
        self.bad_header.clone()?;
        match origin {
            Origin::Text => require_utf8(moves),
            Origin::Row { raw, .. } | Origin::Object { raw, .. } => require_utf8(raw),
        }
    }

    /// The names of the answer's fields beside this record's own.
    pub fn renamed(&self, origin: Origin) -> Renamed {
        let own_names =
            if let Origin::Object { names, .. } = origin { names } else { &self.columns };
        // `distance.metres` stands for a member of an object that is named `distance`.
        let is_taken = |name: &[u8]| {
            own_names.iter().any(|own| own.split(|&byte| byte == b'.').next() == Some(name))
        };
        let names = || self.schema.added_names(self.with_errors);
        if !names().any(|name| is_taken(name.as_bytes())) {
            return Renamed::new();
        }
        names().map(|name| free_name(name, &mut 1, is_taken).into()).collect()
    }

    fn added_names<'a>(&self, renamed: &'a Renamed) -> impl Iterator<Item = &'a str> {
        let usual = self.schema.added_names(self.with_errors).enumerate();
        usual.map(|(field, name)| renamed.get(field).map_or(name, String::as_str))
    }

    pub fn joints(&self, renamed: &Renamed) -> Joints {
        let mut names = self.added_names(renamed);
        let mut joints = Vec::new();
        let mut close = "";
        for (field, name) in self.schema.fields.iter().zip(&mut names) {
            let quote = if field.holds_words { "\"" } else { "" };
            joints.push(format!("{close},\"{name}\":{quote}"));
            close = quote;
        }
        let no_error = names.next().map(|name| format!(",\"{name}\":null")).unwrap_or_default();
        joints.push(format!("{close}{no_error}}}\n"));
        Joints::new(joints.into_iter().map(String::into_bytes), b"null")
    }

    /// Writes an object without its closing brace. Gives `None` if the record has no fields.
    pub fn write_own_fields(&self, out: &mut Vec<u8>, origin: Origin) -> Option<()> {
        match origin {
            Origin::Text => return None,
            Origin::Row { values, .. } => {
                for (column, name) in self.columns.iter().enumerate() {
                    out.push(if column == 0 { b'{' } else { b',' });
                    write_string(out, name);
                    out.push(b':');
                    write_string(out, values.get(column));
                }
                // Only a bad record has more fields than the table has columns.
                for column in self.columns.len()..values.used_len() {
                    let is_taken = |name: &[u8]| self.columns.iter().any(|own| own == name);
                    let name = unnamed(column);
                    out.extend(format!(",\"{}\":", free_name(&name, &mut 1, is_taken)).bytes());
                    write_string(out, values.get(column));
                }
            }
            Origin::Object { raw, names, .. } => {
                out.push(b'{');
                if names.len() > 0 && !raw.is_empty() {
                    write_on_one_line(out, raw[1..raw.len() - 1].trim_ascii());
                }
            }
        }
        Some(())
    }

    pub fn write_error(&self, out: &mut Vec<u8>, origin: Origin, cause: &str) {
        let renamed = self.renamed(origin);
        let mut names: Vec<&str> = Vec::new();
        let mut own_fields = Vec::new();
        if self.write_own_fields(&mut own_fields, origin).is_none() {
            own_fields.push(b'{');
            names.extend(self.schema.question_names());
        }
        // The encoding may be what is wrong with them.
        out.extend_from_slice(String::from_utf8_lossy(&own_fields).as_bytes());
        names.extend(self.added_names(&renamed));
        for (number, name) in names.iter().enumerate() {
            let comma = if out.ends_with(b"{") { "" } else { "," };
            let null = if number + 1 < names.len() { "null" } else { "" };
            out.extend(format!("{comma}\"{name}\":{null}").bytes());
        }
        write_string(out, cause.as_bytes());
        out.extend_from_slice(b"}\n");
    }
}

pub fn write_moves(out: &mut Vec<u8>, moves: &[u8]) {
    out.extend_from_slice(b",\"moves\":");
    write_string(out, moves);
}

fn unnamed(column: usize) -> String {
    format!("column_{}", column + 1)
}

fn write_string(out: &mut Vec<u8>, text: &[u8]) {
    serde_json::to_writer(out, &String::from_utf8_lossy(text)).expect("a vector takes any string");
}

fn write_on_one_line(out: &mut Vec<u8>, json: &[u8]) {
    let mut copied = 0;
    if memchr::memchr2(b'\n', b'\r', json).is_some() {
        for (at, _) in outside_strings(json).filter(|(_, byte)| byte.is_ascii_whitespace()) {
            out.extend_from_slice(&json[copied..at]);
            copied = at + 1;
        }
    }
    out.extend_from_slice(&json[copied..]);
}
