//! Finds out whether a line begins a table, with a header or without.

use super::{
    columns::choose,
    delimited::{Delimiter, Sheet, Splitter},
    fields::Fields,
    likeness::{is_comment, resembles_board},
    lines::{self, Line},
    names::Name,
    options::Options,
    record::Problem,
};
use crate::spelling::{Word, Words, chars::is_rule};

/// How many rows with no board may come before the one that shows the columns.
pub const PATIENCE: usize = 20;

const MIN_CELLS: usize = 4;

/// Why detection cannot go on.
pub enum Halt {
    NeedMore,
    Problem(Problem),
}

impl<P: Into<Problem>> From<P> for Halt {
    fn from(problem: P) -> Self {
        Self::Problem(problem.into())
    }
}

fn fields_of(line: &[u8], delimiter: Delimiter) -> Option<Fields> {
    let mut splitter = Splitter::new(delimiter);
    splitter.split(line, true).ok()??;
    Some(splitter.fields)
}

fn names_a_board(fields: &Fields) -> bool {
    fields.iter().any(|field| Name::new(field).says_board())
}

/// Whether `line` heads a column for each cell, and so has the digits of a board without being one:
/// `Cell 1,Cell 2,…`, or `,0,1,2,…` as pandas writes it.
pub fn is_numbered(line: &[u8]) -> bool {
    let fields: Vec<&[u8]> = line.split(|byte| b",;\t".contains(byte)).take(64).collect();
    let names: Vec<Name> = fields.iter().map(|field| Name::new(field)).collect();
    let counting = fields[1..]
        .iter()
        .zip(0..)
        .take_while(|&(field, label)| Words::new(field).map(Word::number).eq([Some(label)]));
    let is_pandas = (fields[0].is_empty() || names[0].says_id()) && counting.count() >= MIN_CELLS;
    let are_alike =
        |run: &[Name]| run.iter().all(|name| name.is_label() && name.is_sibling_of(&run[0]));
    is_pandas || names.windows(MIN_CELLS).any(are_alike)
}

/// The table that has `header`, the first line of `text`, as its header.
pub fn with_header(
    header: Line,
    text: &[u8],
    is_last: bool,
    options: &Options,
) -> Result<Option<Sheet>, Halt> {
    let splits = Delimiter::BYTES
        .into_iter()
        .filter_map(|delimiter| Some((delimiter, fields_of(header.text, delimiter)?)));
    // A title in a spreadsheet is padded with empty fields.
    let is_full =
        |names: &Fields| 2 * names.iter().filter(|name| !name.is_empty()).count() >= names.len();
    let widest = splits
        .filter(|(_, names)| names.len() > 1 && is_full(names))
        .rev()
        .max_by_key(|(_, names)| names.len());
    let attempt = |delimiter, names: &Fields| {
        Candidate { header, delimiter, names, options }.prove(text, is_last)
    };
    if let Some((delimiter, names)) = widest {
        return if is_comment(header.text) && !names_a_board(&names) {
            Ok(None)
        } else {
            attempt(delimiter, &names)
        };
    }

    // Whatever else can be a header can be a title too, so the text reader has the first claim.
    let Some(words) =
        fields_of(header.text, Delimiter::Spaces).filter(|_| !is_comment(header.text))
    else {
        return Ok(None);
    };
    let delimiter = if words.len() == 1 { Delimiter::Byte(b',') } else { Delimiter::Spaces };
    let names = fields_of(header.text, delimiter).unwrap_or(words);
    if options.picks_columns() {
        return attempt(delimiter, &names);
    }
    if !names_a_board(&names) || options.moves.is_some() {
        return Ok(None);
    }
    match attempt(delimiter, &names) {
        Ok(sheet) => Ok(sheet.filter(|sheet| match sheet.width {
            1 => options.keep_fields,
            width => !sheet.columns.are_plain(width),
        })),
        Err(Halt::Problem(_)) => Ok(None),
        Err(Halt::NeedMore) => Err(Halt::NeedMore),
    }
}

struct Candidate<'a> {
    header: Line<'a>,
    delimiter: Delimiter,
    names: &'a Fields,
    options: &'a Options,
}

impl Candidate<'_> {
    /// Looks below the header for a row that fits it and has a board.
    fn prove(&self, text: &[u8], is_last: bool) -> Result<Option<Sheet>, Halt> {
        let (names, mut splitter) = (self.names, Splitter::new(self.delimiter));
        let is_weak = self.delimiter == Delimiter::Spaces || names.len() == 1;
        let (mut at, mut passed_prose) = (self.header.len, false);
        let mut rows_left = if is_weak { 1 } else { PATIENCE };
        while rows_left > 0 {
            let Some(line) = lines::first(&text[at..], is_last) else {
                return if is_last { Ok(None) } else { Err(Halt::NeedMore) };
            };
            let is_note =
                is_comment(line.text) && !resembles_board(line.text, self.options.flat_size());
            if is_rule(line.text) || is_note {
                at += line.len;
                continue;
            }
            let len = splitter
                .split(&text[at..], is_last)
                .map_err(|problem| problem.later_by(at))?
                .ok_or(Halt::NeedMore)?;
            let values = &splitter.fields;
            let fits = if is_weak {
                values.len() == names.len()
            } else {
                values.len() > 1 && values.used_len() <= names.len()
            };
            // A row that stops early, after its start, still lies under a header that names it.
            if !fits && (is_weak || values.len() > 1 || !Name::new(names.get(0)).says_only_start())
            {
                return Ok(None);
            }
            if let Some(columns) = choose(names, values, self.options)? {
                if passed_prose && !columns.names_its_start() {
                    return Ok(None);
                }
                let header = text[..self.header.len].to_vec();
                return Ok(Some(Sheet {
                    delimiter: self.delimiter,
                    header,
                    width: names.len(),
                    columns,
                }));
            }
            // This row is either a bad record, or the real header below a line of notes.
            let has_data = values
                .iter()
                .any(|value| value.trim_ascii().first().is_some_and(u8::is_ascii_digit));
            if !has_data && (names_a_board(values) || !names_a_board(names)) {
                return Ok(None);
            }
            passed_prose |= !has_data;
            (at, rows_left) = (at + len, rows_left - 1);
        }
        Ok(None)
    }
}

/// The table with no header whose first row begins `text`.
pub fn without_header(
    text: &[u8],
    is_last: bool,
    options: &Options,
) -> Result<Option<Sheet>, Halt> {
    let spaces = options.picks_columns().then_some(Delimiter::Spaces);
    let mut first_problem = None;
    for delimiter in Delimiter::BYTES.into_iter().chain(spaces) {
        let mut splitter = Splitter::new(delimiter);
        let Ok(split) = splitter.split(text, is_last) else { continue };
        split.ok_or(Halt::NeedMore)?;
        let values = &splitter.fields;
        if values.len() > 1 || delimiter == Delimiter::Spaces {
            match choose(&Fields::default(), values, options) {
                Ok(Some(columns)) => {
                    return Ok(Some(Sheet {
                        delimiter,
                        header: Vec::new(),
                        width: values.len(),
                        columns,
                    }));
                }
                Ok(None) => {}
                Err(message) => _ = first_problem.get_or_insert(message),
            }
        }
    }
    first_problem.map_or(Ok(None), |message| Err(message.into()))
}
