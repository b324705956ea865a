//! JSON Lines output. An object comes back as it was, with the answer's members added.

use std::collections::{HashMap, HashSet};

use super::{Schema, free_name, require_utf8};
use crate::cli::{
    failure::Message,
    input::{Dialect, Fields, Origin, Renamed, outside_strings},
};

pub struct Writer {
    added_names: Vec<&'static str>,
    /// A distinct name for each column of a table.
    columns: Fields,
    /// Why those names cannot be written, if they cannot.
    bad_header: Result<(), Message>,
}

impl Writer {
    pub fn new(schema: &Schema, input: Option<&Dialect>) -> Self {
        let mut columns = Fields::default();
        let mut bad_header = Ok(());
        if let Some(table) = input.and_then(Dialect::table) {
            let (names, width) = (&table.columns.names, table.rows.width);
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
        Self { added_names: schema.added_names().collect(), columns, bad_header }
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
        let names = || self.added_names.iter();
        if !names().any(|name| is_taken(name.as_bytes())) {
            return Renamed::new();
        }
        names().map(|name| free_name(name, &mut 1, is_taken).into()).collect()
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
}

fn unnamed(column: usize) -> String {
    format!("column_{}", column + 1)
}

pub fn write_string(out: &mut Vec<u8>, text: &[u8]) {
    serde_json::to_writer(out, &String::from_utf8_lossy(text)).expect("a vector takes any string");
}

fn write_on_one_line(out: &mut Vec<u8>, json: &[u8]) {
    let mut copied = 0;
    if memchr::memchr2(b'\n', b'\r', json).is_some() {
        for (at, _) in
            outside_strings(json.iter().copied()).filter(|(_, byte)| byte.is_ascii_whitespace())
        {
            out.extend_from_slice(&json[copied..at]);
            copied = at + 1;
        }
    }
    out.extend_from_slice(&json[copied..]);
}
