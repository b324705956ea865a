//! Answers as text, CSV or JSON Lines. Nothing here knows what an answer means.

mod column;
mod csv;
pub mod drawing;
mod json;
mod rows;

use std::{borrow::Cow, iter, ops::Range};

use clap::ValueEnum;

pub use self::column::{Column, ShortLine};
use self::rows::{BoardWriter, Joints};
use super::{
    failure::{Message, excerpt},
    input::{Batch, Fields, Kind, Origin},
};
use crate::Size;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Jsonl,
}

/// One field of an answer.
#[derive(Clone, Copy)]
pub struct Field {
    name: &'static str,
    /// Whether JSON has its values in quotes.
    holds_words: bool,
}

impl Field {
    pub const fn words(name: &'static str) -> Self {
        Self { name, holds_words: true }
    }

    /// A number, or a truth value.
    pub const fn plain(name: &'static str) -> Self {
        Self { name, holds_words: false }
    }
}

/// What a command writes.
#[derive(Clone)]
pub struct Schema {
    pub fields: Vec<Field>,
    /// Whether its records have moves.
    pub has_moves: bool,
}

impl Schema {
    /// The schema of a command that reads no moves.
    pub fn of(fields: &[Field]) -> Self {
        Self { fields: fields.into(), has_moves: false }
    }

    fn added_names(&self, with_errors: bool) -> impl Iterator<Item = &'static str> {
        self.fields.iter().map(|field| field.name).chain(with_errors.then_some("error"))
    }

    /// The fields that stand for a record that had none of its own.
    fn question_names(&self) -> &'static [&'static str] {
        &["start", "goal", "moves"][..2 + usize::from(self.has_moves)]
    }
}

/// What the answer's fields are called beside a record's own, where those differ between records.
/// It is empty if no name is taken.
pub type Renamed = Vec<String>;

pub struct Writer {
    schema: Schema,
    style: Style,
    joints: Joints,
}

enum Style {
    Text,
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
        let style = match format {
            Format::Text => Style::Text,
            Format::Csv => Style::Csv(csv::Writer::new(schema.clone(), with_errors, input, size)),
            Format::Jsonl => Style::Jsonl(json::Writer::new(schema.clone(), with_errors, input)),
        };
        let joints = match &style {
            Style::Text => {
                let spaces = iter::repeat_n(" ", schema.fields.len() - 1);
                Joints::new(iter::once("").chain(spaces).chain(["\n"]).map(Vec::from), b"")
            }
            Style::Csv(csv) => csv.joints(),
            Style::Jsonl(json) => json.joints(&json.renamed(Origin::Text)),
        };
        Self { schema, style, joints }
    }

    pub fn is_text(&self) -> bool {
        matches!(self.style, Style::Text)
    }

    pub fn has_moves(&self) -> bool {
        self.schema.has_moves
    }

    /// An empty column for each field.
    pub fn columns(&self) -> Vec<Column> {
        vec![Column::default(); self.schema.fields.len()]
    }

    /// What comes before the first record. A byte order mark tells Excel that a CSV file is UTF-8.
    pub fn preamble(&self, input_has_bom: bool) -> Vec<u8> {
        match &self.style {
            Style::Csv(csv) if input_has_bom && csv.is_copy() => {
                ["\u{FEFF}".as_bytes(), csv.header()].concat()
            }
            Style::Csv(csv) => csv.header().to_vec(),
            Style::Text | Style::Jsonl(_) => Vec::new(),
        }
    }

    /// Fails if the record has a field that the output has no place or no spelling for.
    #[inline]
    pub fn admit(&self, origin: Origin, moves: &[u8]) -> Result<(), Message> {
        match &self.style {
            Style::Text => Ok(()),
            Style::Csv(csv) => csv.admit(origin),
            Style::Jsonl(json) => json.admit(origin, moves),
        }
    }

    /// A record's own fields, if the output repeats any. They are spelt in `scratch`.
    #[inline]
    pub fn own_fields<'a>(&self, origin: Origin, scratch: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        scratch.clear();
        match &self.style {
            Style::Csv(csv) => csv.write_own_fields(scratch, origin)?,
            Style::Jsonl(json) => json.write_own_fields(scratch, origin)?,
            Style::Text => return None,
        }
        Some(scratch)
    }

    /// Whether a record's own fields stay in their format, whatever they hold.
    pub fn copies(&self, origin: Origin) -> bool {
        match (&self.style, origin) {
            (Style::Csv(csv), Origin::Row { .. }) => csv.is_copy(),
            (Style::Jsonl(_), Origin::Object { .. }) => true,
            _ => false,
        }
    }

    #[inline]
    pub fn renamed(&self, origin: Origin) -> Renamed {
        match (&self.style, origin) {
            (Style::Jsonl(json), Origin::Object { .. }) => json.renamed(origin),
            _ => Renamed::new(),
        }
    }

    /// Writes these rows of a batch. Their answers are the first lines of `columns`.
    pub fn write(
        &self,
        out: &mut Vec<u8>,
        (batch, renamed): (&Batch, &Renamed),
        rows: Range<usize>,
        columns: &[Column],
    ) {
        let answers = (&self.schema.fields[..], columns);
        let moves = |row| self.schema.has_moves.then(|| moves_as_written(batch.moves.get(row)));
        match &self.style {
            Style::Text => match columns {
                [only] => out.extend_from_slice(only.lines()),
                _ => self.joints.write(out, batch.own_fields, rows, answers, |_, _| {}),
            },
            Style::Csv(csv) => {
                let mut boards = BoardWriter::new(["", ",", ""]);
                self.joints.write(out, batch.own_fields, rows, answers, |out, row| {
                    boards.write(out, &batch.pairs, row);
                    moves(row).into_iter().for_each(|moves| csv.write_moves(out, moves));
                });
            }
            Style::Jsonl(json) => {
                let own_joints = (!renamed.is_empty()).then(|| json.joints(renamed));
                let joints = own_joints.as_ref().unwrap_or(&self.joints);
                let mut boards = BoardWriter::new(["{\"start\":\"", "\",\"goal\":\"", "\""]);
                joints.write(out, batch.own_fields, rows, answers, |out, row| {
                    boards.write(out, &batch.pairs, row);
                    moves(row).into_iter().for_each(|moves| json::write_moves(out, moves));
                });
            }
        }
    }

    /// Writes the row of a bad record.
    pub fn write_error(&self, out: &mut Vec<u8>, origin: Origin, cause: &str) {
        match &self.style {
            Style::Text => out.extend_from_slice(b"error\n"),
            Style::Csv(csv) => csv.write_error(out, origin, cause),
            Style::Jsonl(json) => json.write_error(out, origin, cause),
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

/// JSON is always UTF-8, so other bytes can neither go into it nor be understood in it.
#[inline]
fn require_utf8(text: &[u8]) -> Result<(), Message> {
    if text.is_ascii() || str::from_utf8(text).is_ok() {
        return Ok(());
    }
    let cause = format!("the encoding is not UTF-8, so this cannot be copied: {}", excerpt(text));
    Err(Message::new(cause).help("save the file as UTF-8, or use --format text"))
}

/// Spreadsheets and databases ignore case, so `Distance` takes `distance` too.
fn has_name(names: &Fields, name: &[u8]) -> bool {
    names.iter().any(|taken| taken.trim_ascii().eq_ignore_ascii_case(name))
}

/// The moves of a text record, without the separator that parts them from the board.
fn moves_as_written(moves: &[u8]) -> &[u8] {
    let separators = moves.iter().take_while(|byte| b" \t,;|])}".contains(byte)).count();
    moves[separators..].trim_ascii_end()
}
