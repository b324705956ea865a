//! Answers as text, CSV or JSON Lines. Nothing here knows what an answer means.

mod buffer;
mod column;
mod csv;
pub mod drawing;
mod json;
mod rows;

use std::borrow::Cow;

use clap::ValueEnum;

use self::rows::{Joints, StandIn};
pub use self::{
    buffer::Buffer,
    column::{Column, ShortLine},
    csv::Layout,
};
use super::{
    console::inert,
    failure::{Message, excerpt},
    input::{Batch, Dialect, Echo, Fields, Origin, OwnFields, Renamed},
};
use crate::AnyBoard;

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
    holds: Values,
}

#[derive(Clone, Copy, PartialEq)]
enum Values {
    Plain,
    Words,
    Text,
}

impl Field {
    /// What JSON has no quotes round: a number, a truth value or a list. An empty one is `null`.
    pub const fn plain(name: &'static str) -> Self {
        Self { name, holds: Values::Plain }
    }

    /// Our own words, which need no escaping in any format.
    pub const fn words(name: &'static str) -> Self {
        Self { name, holds: Values::Words }
    }

    /// Any text, such as the user's. Records with such a field are answered one by one.
    pub const fn text(name: &'static str) -> Self {
        Self { name, holds: Values::Text }
    }
}

/// What a command writes.
#[derive(Clone, Default)]
pub struct Schema {
    pub fields: Vec<Field>,
    /// Whether its records have moves.
    pub has_moves: bool,
    /// Whether a record may have several lines of text, so that an empty one must part records.
    pub has_paragraphs: bool,
    /// The input's name, if each row gives it.
    pub file: Option<String>,
    /// Whether there is a field for what is wrong with a bad record.
    pub with_errors: bool,
}

impl Schema {
    /// The schema of a command that reads no moves.
    pub fn of(fields: &[Field]) -> Self {
        Self { fields: fields.into(), ..Self::default() }
    }

    fn added_names(&self) -> impl Iterator<Item = &'static str> {
        let file = self.file.iter().map(|_| "file");
        file.chain(self.fields.iter().map(|field| field.name))
            .chain(self.with_errors.then_some("error"))
    }

    /// The fields that stand for a record that had none of its own.
    fn question_names(&self) -> &'static [&'static str] {
        &["start", "goal", "moves"][..2 + usize::from(self.has_moves)]
    }
}

/// The beginning of one record's row: its own fields, or those that stand for them.
pub struct Lead {
    fields: Vec<u8>,
    renamed: Renamed,
}

impl Lead {
    pub fn len(&self) -> usize {
        self.fields.len()
    }
}

pub struct Writer {
    schema: Schema,
    style: Style,
    /// Those of rows that rename no field.
    joints: Joints,
}

enum Style {
    Text,
    Csv(csv::Writer),
    Jsonl(json::Writer),
}

impl Style {
    /// Begins a field. Text and CSV have its name elsewhere, if at all.
    fn write_name(&self, out: &mut Vec<u8>, name: &str) {
        match self {
            Self::Text => out.push(b' '),
            Self::Csv(csv) => out.push(csv.delimiter),
            Self::Jsonl(_) => out.extend([b",\"", name.as_bytes(), b"\":"].into_iter().flatten()),
        }
    }

    /// Writes any text so that it stays one field, and stays text.
    fn write_text(&self, out: &mut Vec<u8>, text: Option<&[u8]>) {
        match (self, text) {
            (_, None) => out.extend_from_slice(self.null()),
            (Self::Text, Some(text)) => {
                out.extend(inert(&String::from_utf8_lossy(text)).replace('\n', "\\n").bytes());
            }
            (Self::Csv(csv), Some(text)) => csv.write_text(out, text),
            (Self::Jsonl(_), Some(text)) => json::write_string(out, text),
        }
    }

    fn quote(&self, field: &Field) -> &'static [u8] {
        if matches!(self, Self::Jsonl(_)) && field.holds == Values::Words { b"\"" } else { b"" }
    }

    fn null(&self) -> &'static [u8] {
        if let Self::Jsonl(_) = self { b"null" } else { b"" }
    }

    fn row_end(&self) -> &'static [u8] {
        match self {
            Self::Text => b"\n",
            Self::Csv(csv) => csv.line_end,
            Self::Jsonl(_) => b"}\n",
        }
    }

    /// What goes before each field's value, and then what ends the row.
    fn frame(&self, schema: &Schema, renamed: &Renamed, error: Option<&str>) -> Vec<Vec<u8>> {
        let usual = schema.added_names().enumerate();
        let mut names = usual.map(|(at, name)| renamed.get(at).map_or(name, String::as_str));
        let mut name = || {
            let mut out = Vec::new();
            self.write_name(&mut out, names.next().expect("a name for each field"));
            out
        };
        let mut file = Vec::new();
        if let Some(path) = &schema.file {
            file = name();
            self.write_text(&mut file, Some(path.as_bytes()));
        }
        let mut frame: Vec<_> = schema.fields.iter().map(|_| name()).collect();
        frame[0] = match self {
            Self::Text if file.is_empty() => file,
            Self::Text => [&file[1..], b":"].concat(),
            _ => [&file[..], &frame[0]].concat(),
        };
        let mut end = Vec::new();
        if schema.with_errors && !matches!(self, Self::Text) {
            end = name();
            self.write_text(&mut end, error.map(str::as_bytes));
        }
        frame.push([&end, self.row_end()].concat());
        frame
    }

    fn joints(&self, schema: &Schema, renamed: &Renamed) -> Joints {
        let mut pieces = self.frame(schema, renamed, None);
        for (at, field) in schema.fields.iter().enumerate() {
            pieces[at].extend_from_slice(self.quote(field));
            pieces[at + 1] = [self.quote(field), &pieces[at + 1]].concat();
        }
        let null = |field: &Field| if field.holds == Values::Plain { self.null() } else { b"" };
        Joints::new(pieces, schema.fields.iter().map(null))
    }
}

impl Writer {
    /// `input` is `None` where the records come from no input.
    pub fn new(format: Format, schema: Schema, input: Option<&Dialect>) -> Self {
        let style = match format {
            Format::Text => Style::Text,
            Format::Csv => Style::Csv(csv::Writer::new(&schema, input)),
            Format::Jsonl => Style::Jsonl(json::Writer::new(&schema, input)),
        };
        let usual_names = match &style {
            Style::Jsonl(json) => json.renamed(Origin::Text),
            _ => Renamed::new(),
        };
        Self { joints: style.joints(&schema, &usual_names), schema, style }
    }

    fn is_text(&self) -> bool {
        matches!(self.style, Style::Text)
    }

    pub fn has_moves(&self) -> bool {
        self.schema.has_moves
    }

    pub fn has_paragraphs(&self) -> bool {
        self.schema.has_paragraphs && self.is_text()
    }

    /// A column cannot part values that may hold line endings.
    pub fn takes_batches(&self) -> bool {
        self.schema.fields.iter().all(|field| field.holds != Values::Text)
    }

    /// Whether the rows are just the lines of the one column.
    pub fn is_bare_column(&self) -> bool {
        self.is_text() && self.schema.fields.len() == 1 && self.schema.file.is_none()
    }

    /// An empty column for each field.
    pub fn columns(&self) -> Vec<Column> {
        vec![Column::new(self.is_text()); self.schema.fields.len()]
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

    /// What must be the same for the rows of two inputs to go under one preamble.
    pub fn layout(&self) -> Option<Layout> {
        if let Style::Csv(csv) = &self.style { Some(csv.layout()) } else { None }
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

    /// How rows repeat records like this `example`. Gives `None` if they spell its fields anew.
    pub fn echo(&self, origin: Origin, example: &[u8]) -> Option<Echo> {
        let is_copied = match (&self.style, origin) {
            (Style::Csv(csv), Origin::Row { .. }) => csv.is_copy(),
            (Style::Jsonl(_), Origin::Object { .. }) => true,
            _ => false,
        };
        let cut = match self.own_fields(origin, &mut Vec::new()) {
            None => None,
            Some(spelt) => Some(example.strip_prefix(spelt).filter(|_| is_copied)?.len()),
        };
        let needs_utf8 = matches!(self.style, Style::Jsonl(_));
        Some(Echo { cut, needs_utf8, renamed: self.renamed(origin) })
    }

    #[inline]
    pub fn renamed(&self, origin: Origin) -> Renamed {
        match (&self.style, origin) {
            (Style::Jsonl(json), Origin::Object { .. }) => json.renamed(origin),
            _ => Renamed::new(),
        }
    }

    /// Writes the first `rows` of a batch. Their answers are the lines of `columns`.
    pub fn write_batch(&self, out: &mut Buffer, batch: &Batch, rows: usize, columns: &[Column]) {
        let Self { schema, style, .. } = self;
        let own_joints = (!batch.renamed.is_empty()).then(|| style.joints(schema, batch.renamed));
        let joints = own_joints.as_ref().unwrap_or(&self.joints);
        let around = match style {
            Style::Text => None,
            Style::Csv(_) => Some(["", ",", ""]),
            Style::Jsonl(_) => Some(["{\"start\":\"", "\",\"goal\":\"", "\""]),
        };
        let stand_in =
            around.filter(|_| matches!(batch.own_fields, OwnFields::None)).map(|around| {
                let (mut moves, mut field) = (Fields::default(), Vec::new());
                for row in 0..if schema.has_moves { rows } else { 0 } {
                    style.write_name(&mut field, "moves");
                    style.write_text(&mut field, batch.moves.get(row).map(moves_as_written));
                    moves.push(&field);
                    field.clear();
                }
                StandIn { pairs: batch.pairs.slice(0..rows), around, moves }
            });
        joints.write(out, (batch.own_fields, stand_in), rows, columns);
    }

    /// `question` is a good record's start, goal and moves.
    pub fn lead(
        &self,
        origin: Origin,
        question: Option<(&AnyBoard, &AnyBoard, Option<&[u8]>)>,
    ) -> Lead {
        let mut fields = Vec::new();
        if self.own_fields(origin, &mut fields).is_none() && !self.is_text() {
            let boards =
                question.map(|(start, goal, _)| [start, goal].map(|board| format!("{board:#}")));
            let [start, goal] = [0, 1].map(|side| Some(boards.as_ref()?[side].as_bytes()));
            let moves = question.and_then(|(.., moves)| moves).map(moves_as_written);
            for (name, text) in self.schema.question_names().iter().zip([start, goal, moves]) {
                self.style.write_name(&mut fields, name);
                self.style.write_text(&mut fields, text);
            }
            fields.splice(..1, matches!(self.style, Style::Jsonl(_)).then_some(b'{'));
        }
        Lead { fields, renamed: self.renamed(origin) }
    }

    /// Writes a row from columns of one value each, and gives the place where the first value ends.
    pub fn write_one(&self, out: &mut Vec<u8>, lead: &Lead, columns: &[Column]) -> usize {
        let Self { schema, style, .. } = self;
        let frame = style.frame(schema, &lead.renamed, None);
        let mut first_end = None;
        out.extend_from_slice(&lead.fields);
        for ((before, field), column) in frame.iter().zip(&schema.fields).zip(columns) {
            out.extend_from_slice(before);
            match (column.only_value(), field.holds) {
                (None, _) | (Some([]), Values::Plain) => style.write_text(out, None),
                (text, Values::Text) => style.write_text(out, text),
                (Some(value), _) => {
                    out.extend([style.quote(field), value].into_iter().flatten());
                    first_end.get_or_insert(out.len());
                    out.extend_from_slice(style.quote(field));
                }
            }
        }
        out.extend_from_slice(&frame[columns.len()]);
        first_end.unwrap_or(out.len())
    }

    /// The row of a bad record.
    pub fn error_row(&self, lead: &Lead, cause: &str) -> Vec<u8> {
        let frame = self.style.frame(&self.schema, &lead.renamed, Some(cause));
        let answer = frame.join(self.style.null());
        match self.style {
            Style::Text => [&frame[0][..], b"error\n"].concat(),
            Style::Csv(_) => [&lead.fields[..], &answer].concat(),
            // The encoding may be what is wrong with the record's own fields, or it may have none.
            Style::Jsonl(_) => {
                let fields = String::from_utf8_lossy(&lead.fields);
                [fields.as_bytes(), &answer[usize::from(fields == "{")..]].concat()
            }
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
