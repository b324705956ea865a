//! JSON Lines output. An object comes back as it was, with the answer's members added.

use std::collections::{HashMap, HashSet};

use super::{
    Outcome, Schema, Value, free_name, moves_as_written,
    text::{display, write_value},
};
use crate::cli::input::{Fields, Kind, Origin, outside_strings};

pub struct Writer {
    schema: Schema,
    with_errors: bool,
    /// A distinct name for each column of a table.
    columns: Fields,
}

impl Writer {
    pub fn new(schema: Schema, with_errors: bool, input: &Kind) -> Self {
        let mut columns = Fields::default();
        if let Kind::Sheet { names, width, .. } = *input {
            let (mut taken, mut suffixes) = (HashSet::new(), HashMap::new());
            for column in 0..width {
                let name = match names.get(column) {
                    [] => format!("column_{}", column + 1),
                    name => String::from_utf8_lossy(name).into_owned(),
                };
                let name = free_name(&name, suffixes.entry(name.clone()).or_insert(1), |name| {
                    taken.contains(name)
                });
                taken.insert(name.as_bytes().to_vec());
                columns.push(name.as_bytes());
            }
        }
        Self { schema, with_errors, columns }
    }

    /// Each member is written with a comma after it, and the closing brace replaces the last.
    pub fn write(&self, out: &mut Vec<u8>, origin: Origin, outcome: Outcome) {
        out.push(b'{');
        let mut own_names = &self.columns;
        match (origin, outcome) {
            (Origin::Text, Ok((question, _))) => {
                display(
                    out,
                    format_args!(
                        "\"start\":\"{:#}\",\"goal\":\"{:#}\",",
                        question.start, question.goal
                    ),
                );
                if self.schema.has_moves {
                    write_member(out, b"moves", moves_as_written(question.moves));
                }
            }
            (Origin::Text, Err(_)) => {
                self.schema
                    .question_names()
                    .iter()
                    .for_each(|name| display(out, format_args!("\"{name}\":null,")));
            }
            (Origin::Row { values, .. }, _) => {
                self.columns
                    .iter()
                    .enumerate()
                    .for_each(|(column, name)| write_member(out, name, values.get(column)));
            }
            (Origin::Object { raw, names, .. }, _) => {
                own_names = names;
                if names.len() > 0 && !raw.is_empty() {
                    write_on_one_line(out, raw[1..raw.len() - 1].trim_ascii());
                    out.push(b',');
                }
            }
        }
        // `distance.metres` stands for a member of an object that is named `distance`.
        let is_taken = |name: &[u8]| {
            own_names.iter().any(|own| own.split(|&byte| byte == b'.').next() == Some(name))
        };
        for (field, name) in self.schema.added_names(self.with_errors).enumerate() {
            display(out, format_args!("\"{}\":", free_name(name, &mut 1, is_taken)));
            match outcome.map(|(_, values)| values.get(field)) {
                Err(error) if field == self.schema.names.len() => {
                    write_string(out, error.as_bytes())
                }
                Err(_) | Ok(None | Some(Value::Empty)) => out.extend_from_slice(b"null"),
                Ok(Some(Value::Words(words))) => display(out, format_args!("\"{words}\"")),
                Ok(Some(&number)) => write_value(out, number),
            }
            out.push(b',');
        }
        out.pop();
        out.extend_from_slice(b"}\n");
    }
}

fn write_member(out: &mut Vec<u8>, name: &[u8], value: &[u8]) {
    write_string(out, name);
    out.push(b':');
    write_string(out, value);
    out.push(b',');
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
