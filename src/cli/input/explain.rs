//! `--explain`: a dialect and its first record, in words.

use std::fmt::Write;

use super::{
    dialect::{Dialect, Form},
    json::Framing,
    notes::Otherwise,
    record::Record,
    table::Delimiter,
};
use crate::cli::failure::excerpt;

/// Lines of `name: value`.
#[derive(Default)]
struct Facts(String);

impl Facts {
    fn add(&mut self, name: &str, value: impl std::fmt::Display) {
        // A string takes any text.
        let _ = writeln!(self.0, "  {:<10} {value}", format!("{name}:"));
    }
}

impl Dialect {
    /// `first` is `None` if the first record is bad, or there is none.
    pub fn explain(&self, input: &str, first: Option<Record>) -> String {
        let mut facts = Facts(format!("{input} is read as:\n"));
        facts.add("kind", self.form.kind_in_words());
        if let Form::Table(table) = &self.form {
            facts.add("delimiter", table.rows.delimiter.in_words());
            facts.add(
                "header",
                if table.header.is_empty() {
                    "none".into()
                } else {
                    excerpt(table.header.trim_ascii())
                },
            );
        }
        for (part, columns) in self.columns().into_iter().flat_map(|columns| columns.describe()) {
            facts.add(part, columns);
        }
        self.seen.count.iter().for_each(|count| {
            facts.add(
                if matches!(count.may_be, Otherwise::SideOfLine | Otherwise::SideOfGrids) {
                    "side"
                } else {
                    "count"
                },
                count.number,
            )
        });
        let spelling = self.form.boards().spelling;
        let size = self.shape().map_or("any".into(), |shape| shape.to_string());
        let order = if spelling.column_major { "column by column" } else { "row by row" };
        facts.add("size", format_args!("{size}, {order}"));
        facts.add(
            "blank",
            match spelling.blank.as_bytes() {
                [] => "0, or another usual spelling".into(),
                blank => format!("{}, or a usual spelling", excerpt(blank)),
            },
        );

        if let Some(Record { start, goal, moves }) = first {
            facts.0.push_str("its first record is:\n");
            facts.add("start", format_args!("{start:#}"));
            facts.add("goal", goal.map_or("the run's goal".into(), |goal| format!("{goal:#}")));
            if let Some(moves) = moves.filter(|moves| !moves.is_empty()) {
                facts.add("moves", excerpt(moves.trim_ascii()));
            }
        }
        facts.0.trim_end().into()
    }
}

impl Form {
    fn kind_in_words(&self) -> &'static str {
        match self {
            Self::Lists(_) => "JSON lists of cells or boards",
            Self::Text(text) if text.pairs => "text, with boards joined in pairs",
            Self::Text(_) => "text",
            Self::Table(_) => "a table",
            Self::Objects(objects) => match objects.framing {
                Framing::Lines => "JSON Lines",
                Framing::Sequence => "JSON objects, one after another",
                Framing::Array => "a JSON array of objects",
            },
        }
    }
}

impl Delimiter {
    fn in_words(self) -> String {
        match self {
            Self::Byte(b'\t') => "tab".into(),
            Self::Byte(byte) => format!("{:?}", char::from(byte)),
            Self::Markdown => "Markdown's bars".into(),
            Self::Spaces { .. } => "spaces".into(),
        }
    }
}
