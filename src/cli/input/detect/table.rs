//! Finds out whether a line begins a table, with a header or without.

use super::halt::{Halt, PATIENCE};
use crate::{
    Size,
    cli::input::{
        columns::{Columns, choose},
        delimited::{Delimiter, Sheet, Splitter},
        fields::Fields,
        likeness::{is_comment, is_missing, is_title, resembles_board},
        lines::{self, Line},
        names::Name,
        options::Options,
    },
    spelling::{
        Word, Words,
        chars::{is_letter, is_rule, twins},
    },
};

/// The cells of the smallest board.
const MIN_CELLS: usize = 4;

/// The most lines that quoted names may spread a header over.
const MAX_HEADER_LINES: usize = 8;

/// The table whose header begins with `line`, the first line of `text`. `is_prose` says that the line
/// has words and no board.
pub fn with_header(
    line: Line,
    is_prose: bool,
    text: &[u8],
    is_last: bool,
    options: &Options,
) -> Result<Option<Sheet>, Halt> {
    let header = if is_prose { close_quotes(line, text, is_last)? } else { line };
    let candidate = |delimiter| {
        let mut splitter = Splitter::new(delimiter);
        splitter.split(header.text, true).ok()??;
        Some(Candidate { header, delimiter, names: splitter.fields, options })
    };
    let delimited = Delimiter::BYTES.into_iter().filter_map(candidate).filter(Candidate::is_full);
    if let Some(widest) = delimited.rev().max_by_key(|candidate| candidate.names.len()) {
        let is_header = if is_comment(header.text) {
            names_a_board(&widest.names)
        } else {
            is_prose || widest.numbers_its_columns()
        };
        return if is_header { widest.prove(text, is_last) } else { Ok(None) };
    }

    // Whatever else can be a header can be a title too, so the text reader has the first claim.
    let spaced = candidate(Delimiter::Spaces).filter(|_| is_prose && !is_comment(header.text));
    let weak = spaced.and_then(|spaced| {
        if spaced.names.len() == 1 { candidate(Delimiter::Byte(b',')) } else { Some(spaced) }
    });
    match weak {
        Some(weak) if options.picks_columns() => weak.prove(text, is_last),
        Some(weak) if names_a_board(&weak.names) && options.moves.is_none() => {
            let adds_to_text = |sheet: &Sheet| match sheet.width {
                1 => options.keep_fields,
                width => !sheet.columns.are_plain(width),
            };
            Ok(weak.prove(text, is_last).or_else(|halt| halt.or(None))?.filter(adds_to_text))
        }
        _ => Ok(None),
    }
}

/// `first`, with the lines after it that a quoted name runs on into.
fn close_quotes<'a>(first: Line<'a>, text: &'a [u8], is_last: bool) -> Result<Line<'a>, Halt> {
    let opens_field = first.text.starts_with(b"\"")
        || first.text.windows(2).any(|pair| b",;\t".contains(&pair[0]) && pair[1] == b'"');
    let mut header = first;
    for _ in 0..MAX_HEADER_LINES {
        if !opens_field || memchr::memchr_iter(b'"', header.text).count().is_multiple_of(2) {
            return Ok(header);
        }
        match lines::first(&text[header.len..], is_last) {
            Some(next) => {
                header =
                    Line { text: &text[..header.len + next.text.len()], len: header.len + next.len }
            }
            None if is_last => break,
            None => return Err(Halt::NEED_MORE),
        }
    }
    Ok(first)
}

fn names_a_board(fields: &Fields) -> bool {
    fields.iter().any(|field| Name::new(field).says_board())
}

fn has_letters(field: &[u8]) -> bool {
    twins(field).any(is_letter)
}

fn lone_number(field: &[u8]) -> Option<u64> {
    let mut words = Words::new(field);
    words.next().and_then(Word::number).filter(|_| words.next().is_none())
}

struct Candidate<'a> {
    header: Line<'a>,
    delimiter: Delimiter,
    names: Fields,
    options: &'a Options,
}

impl Candidate<'_> {
    /// A title in a spreadsheet is padded with empty fields.
    fn is_full(&self) -> bool {
        self.names.len() > 1
            && 2 * self.names.iter().filter(|name| !name.is_empty()).count() >= self.names.len()
    }

    /// Whether the header has the digits of a board only because it numbers its columns.
    fn numbers_its_columns(&self) -> bool {
        let names: Vec<Name> = self.names.iter().map(Name::new).collect();
        let are_alike =
            |run: &[Name]| run.iter().all(|name| name.is_label() && name.is_sibling_of(&run[0]));
        names.windows(MIN_CELLS).any(are_alike) || self.counts_up()
    }

    /// Whether the names are 0, 1, 2… or 1, 2, 3…, beside something that no board has.
    fn counts_up(&self) -> bool {
        let numbers: Vec<u64> = self.names.iter().filter_map(lone_number).collect();
        let has_word =
            self.names.iter().any(|name| lone_number(name).is_none() && has_letters(name));
        let counts_from =
            |first| numbers.iter().zip(first..).all(|(&number, expected)| number == expected);
        // pandas heads its index with nothing, and its columns with numbers from 0.
        let is_pandas = self.names.get(0).is_empty() && self.names.get(1) == b"0" && counts_from(0);
        is_pandas || has_word && numbers.len() >= MIN_CELLS && (counts_from(0) || counts_from(1))
    }

    /// Whether this line is the first row of the table rather than its header, going by a later row.
    fn is_row_like(&self, columns: &Columns, values: &Fields) -> bool {
        if self.counts_up() {
            // A board that counts up is a board, unless a name or a number below shows otherwise.
            let heads_something = |(name, value): (&[u8], &[u8])| {
                let name_says = Name::new(name).says_id() || Name::new(name).says_moves();
                name.is_empty() || lone_number(name).is_none() && (name_says || !has_letters(value))
            };
            return !self.names.iter().zip(values.iter()).any(heads_something);
        }
        // A name has letters. A board that is mangled, or missing, does not.
        let is_name = has_letters(columns.start_name()) && !is_missing(columns.start_name());
        !is_name && !names_a_board(&self.names)
    }

    fn fits(&self, values: &Fields) -> bool {
        match self.names.len() {
            width if self.is_weak() => values.len() == width,
            // A row may stop right after its start.
            _ if values.len() == 1 => Name::new(self.names.get(0)).says_only_start(),
            width => values.used_len() <= width,
        }
    }

    fn is_weak(&self) -> bool {
        self.delimiter == Delimiter::Spaces || self.names.len() == 1
    }

    /// Looks below the header for a row that fits it and has a board.
    fn prove(&self, text: &[u8], is_last: bool) -> Result<Option<Sheet>, Halt> {
        let (mut splitter, mut at) = (Splitter::new(self.delimiter), self.header.len);
        let mut passed_prose = false;
        for _ in 0..if self.is_weak() { 1 } else { PATIENCE } {
            at = self.next_row(text, at, is_last)?;
            if at == text.len() {
                break;
            }
            let len =
                splitter.split(&text[at..], is_last).map_err(|problem| problem.later_by(at))?;
            at += len.ok_or(Halt::NeedMore { from: at })?;
            let values = &splitter.fields;
            if !self.fits(values) {
                break;
            }
            if let Some(columns) = choose(&self.names, values, self.options)? {
                if self.is_row_like(&columns, values) {
                    return headerless(self.delimiter, values, self.options);
                }
                let is_its_header = !passed_prose || Name::new(columns.start_name()).says_board();
                let (delimiter, header, width) =
                    (self.delimiter, text[..self.header.len].to_vec(), self.names.len());
                return Ok(is_its_header.then_some(Sheet { delimiter, header, width, columns }));
            }
            // This row is either a bad record, or the real header below a line of notes.
            let has_data = values
                .iter()
                .any(|value| value.trim_ascii().first().is_some_and(u8::is_ascii_digit));
            if !has_data && (names_a_board(values) || !names_a_board(&self.names)) {
                break;
            }
            passed_prose |= !has_data;
        }
        Ok(None)
    }

    /// Passes over rules and comments. Gives the length of `text` if the input ends first.
    fn next_row(&self, text: &[u8], mut at: usize, is_last: bool) -> Result<usize, Halt> {
        while let Some(line) = lines::first(&text[at..], is_last) {
            let is_note =
                is_comment(line.text) && !resembles_board(line.text, self.options.flat_size());
            if !is_rule(line.text) && !is_note {
                return Ok(at);
            }
            at += line.len;
        }
        if is_last { Ok(at) } else { Err(Halt::NeedMore { from: at }) }
    }
}

fn headerless(
    delimiter: Delimiter,
    row: &Fields,
    options: &Options,
) -> Result<Option<Sheet>, Halt> {
    let columns = choose(&Fields::default(), row, options)?;
    Ok(columns.map(|columns| Sheet { delimiter, header: Vec::new(), width: row.len(), columns }))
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
        let Ok(len) = splitter.split(text, is_last) else { continue };
        len.ok_or(Halt::NEED_MORE)?;
        if splitter.fields.len() > 1 || delimiter == Delimiter::Spaces {
            match headerless(delimiter, &splitter.fields, options) {
                Ok(None) => {}
                Err(problem) => _ = first_problem.get_or_insert(problem),
                found => return found,
            }
        }
    }
    first_problem.map_or(Ok(None), Err)
}

/// Whether a line has something that is clearly not part of a board, mistyped or not: a word, or a
/// short number beside a long one.
pub fn has_other_columns(line: &[u8], size: Size) -> bool {
    let lengths = || Words::new(line).map(|word| twins(word.text).count());
    let has_word = Words::new(line).any(|word| word.text.len() > 1 && is_title(word.text, size));
    let is_quoted_or_compact = line.contains(&b'"') || lengths().any(|len| len + 1 >= size.cells());
    has_word || is_quoted_or_compact && lengths().any(|len| len < size.cells() / 2)
}
