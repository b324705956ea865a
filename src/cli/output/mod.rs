//! Answers as text, CSV or JSON Lines.

mod csv;
pub mod drawing;
mod json;
mod text;

use std::{borrow::Cow, fmt::Display};

use clap::ValueEnum;

pub use text::write_distances;

use super::{
    failure::Message,
    input::{Fields, Kind, Origin},
};
use crate::{Board, Size};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Jsonl,
}

/// A record, with its goal settled.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub start: Board,
    pub goal: Board,
    pub moves: &'a [u8],
}

/// One field of an answer.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// -1 if unreachable.
    Distance(Option<u8>),
    Number(u128),
    /// Our own text, which needs no escaping.
    Words(&'a dyn Display),
    Empty,
}

impl Value<'_> {
    pub const UNSOLVABLE: Self = Self::Words(&"unsolvable");
}

/// The answer to a record, or what is wrong with it.
pub type Outcome<'a> = Result<(&'a Question<'a>, &'a [Value<'a>]), &'a str>;

/// The fields that a command writes.
#[derive(Clone, Copy)]
pub struct Schema {
    pub names: &'static [&'static str],
    /// How many of them text output has.
    pub in_text: usize,
    pub has_moves: bool,
}

pub enum Writer {
    Text { fields: usize },
    Csv(csv::Writer),
    Jsonl(json::Writer),
}

impl Writer {
    /// `with_errors` adds a field for what is wrong with a bad record.
    pub fn new(
        format: Format,
        schema: Schema,
        with_errors: bool,
        input: &Kind,
        size: Size,
    ) -> Self {
        match format {
            Format::Text => Self::Text { fields: schema.in_text },
            Format::Csv => Self::Csv(csv::Writer::new(schema, with_errors, input, size)),
            Format::Jsonl => Self::Jsonl(json::Writer::new(schema, with_errors, input)),
        }
    }

    /// What comes before the first record. A byte order mark tells Excel that a CSV file is UTF-8.
    pub fn preamble(&self, input_has_bom: bool) -> Vec<u8> {
        match self {
            Self::Csv(csv) if input_has_bom && csv.is_copy() => {
                ["\u{FEFF}".as_bytes(), csv.header()].concat()
            }
            Self::Csv(csv) => csv.header().to_vec(),
            Self::Text { .. } | Self::Jsonl(_) => Vec::new(),
        }
    }

    /// Fails if the record has a field that the output has no place for.
    #[inline]
    pub fn admit(&self, origin: Origin) -> Result<(), Message> {
        if let Self::Csv(csv) = self { csv.admit(origin) } else { Ok(()) }
    }

    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, origin: Origin, outcome: Outcome) {
        match self {
            Self::Text { fields } => {
                text::write_line(out, outcome.map(|(_, values)| &values[..*fields]))
            }
            Self::Csv(csv) => csv.write(out, origin, outcome),
            Self::Jsonl(json) => json.write(out, origin, outcome),
        }
    }
}

/// The first of `name`, `name_2`, `name_3`… that is not taken. `suffix` is the last one tried.
fn free_name<'a>(
    name: &'a str,
    suffix: &mut usize,
    is_taken: impl Fn(&[u8]) -> bool,
) -> Cow<'a, str> {
    let mut free = Cow::Borrowed(name);
    while is_taken(free.as_bytes()) {
        *suffix += 1;
        free = format!("{name}_{suffix}").into();
    }
    free
}

/// Spreadsheets and databases ignore case, so `Distance` takes `distance` too.
fn has_name(names: &Fields, name: &[u8]) -> bool {
    names.iter().any(|taken| taken.trim_ascii().eq_ignore_ascii_case(name))
}

impl Schema {
    /// The schema of a command that reads no moves, and has all its fields in text output.
    pub fn of(names: &'static [&'static str]) -> Self {
        Self { names, in_text: names.len(), has_moves: false }
    }

    fn added_names(self, with_errors: bool) -> impl Iterator<Item = &'static str> {
        self.names.iter().copied().chain(with_errors.then_some("error"))
    }

    /// The fields that stand for a record that had none of its own.
    fn question_names(self) -> &'static [&'static str] {
        &["start", "goal", "moves"][..2 + usize::from(self.has_moves)]
    }
}

/// The moves of a text record, without the separator that parts them from the board.
fn moves_as_written(moves: &[u8]) -> &[u8] {
    let separators = moves.iter().take_while(|byte| b" \t,;|])}".contains(byte)).count();
    moves[separators..].trim_ascii_end()
}
