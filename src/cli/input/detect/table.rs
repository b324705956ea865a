//! Cuts a line into the first row of a table, and looks below it for proof that it is a header.

use super::{
    halt::{Ahead, Halt},
    header::{self, FirstRow, names_a_board},
    witness::{Search, Witness},
};
use crate::cli::input::{
    columns::{Columns, Evidence, choose},
    delimited::{Delimiter, Splitter},
    fields::Fields,
    likeness::{has_letters, number},
    lines::Line,
    names::{Claim, Name, Role},
    notes::Guess,
    options::Options,
    sheet::Sheet,
    skipped::begins_with_hash,
};

/// The most lines that quoted names may spread a header over.
const MAX_HEADER_LINES: usize = 8;

/// A first row, cut into fields in one way.
pub struct Table<'a> {
    first: Line<'a>,
    pub delimiter: Delimiter,
    pub fields: Fields,
    ahead: Ahead<'a>,
    pub options: Options,
}

impl<'a> Table<'a> {
    pub fn new(
        first: Line<'a>,
        delimiter: Delimiter,
        ahead: Ahead<'a>,
        options: &Options,
    ) -> Option<Self> {
        let delimiter = delimiter.as_used_in(first.text);
        let fields = delimiter.split_line(first.text)?;
        let options =
            if delimiter == Delimiter::Markdown { options.for_markdown() } else { options.clone() };
        Some(Self { first, delimiter, fields, ahead, options })
    }

    /// `line`, the first of `ahead`, cut at whichever of `delimiters` gives the most fields.
    pub fn widest(
        line: Line<'a>,
        delimiters: &[Delimiter],
        ahead: Ahead<'a>,
        options: &Options,
    ) -> Result<Option<Self>, Halt> {
        let first = if options.flat_boards().is_prose(line.text) {
            close_quotes(line, ahead)?
        } else {
            line
        };
        let all =
            delimiters.iter().filter_map(|&delimiter| Self::new(first, delimiter, ahead, options));
        Ok(all.filter(Self::is_full).rev().max_by_key(|table| table.fields.len()))
    }

    /// `line` as names parted by spaces, or as the name of the only column.
    pub fn spaced(line: Line<'a>, ahead: Ahead<'a>, options: &Options) -> Option<Self> {
        let mut table = Self::new(line, Delimiter::SPACES, ahead, options)?;
        let width = table.fields.len();
        if width == 1 {
            return Self::new(line, Delimiter::Byte(b','), ahead, options);
        }
        if Name::new(table.fields.get(width - 1)).answer_rank().is_some() {
            table.delimiter = Delimiter::Spaces { max_fields: width };
        }
        Some(table)
    }

    /// A title in a spreadsheet is padded with empty fields.
    fn is_full(&self) -> bool {
        let filled = self.fields.iter().filter(|field| !field.is_empty()).count();
        (self.fields.len() > 1 || self.delimiter == Delimiter::Markdown)
            && 2 * filled >= self.fields.len()
    }

    /// Whether the first row could as well be a title, so that only the very next can prove it.
    fn is_weak(&self) -> bool {
        let is_numbers = self.fields.iter().all(|field| number(field).is_some());
        matches!(self.delimiter, Delimiter::Spaces { .. })
            || self.fields.len() == 1
            || is_numbers && self.options.header.is_none()
    }

    fn fits(&self, values: &Fields) -> bool {
        match self.fields.len() {
            width if self.is_weak() => values.len() == width,
            // A row may stop right after its start.
            _ if values.len() == 1 => {
                Name::new(self.fields.get(0)).claim_to(Role::Start) >= Claim::Plain
            }
            width => values.used_len() <= width,
        }
    }

    /// The table, if a row below the first fits it and has a board, or should have.
    pub fn with_header(&self) -> Result<Option<Sheet>, Halt> {
        let Some(witness) = self.witness_below()? else { return Ok(None) };
        let has_board = witness.choice.evidence > Evidence::NoBoard;
        let first_row = match self.options.header {
            Some(true) => FirstRow::Header,
            Some(false) => FirstRow::Record,
            None => header::judge(&self.fields, &witness),
        };
        if first_row == FirstRow::Record {
            return if has_board { self.headerless(&witness.values) } else { Ok(None) };
        }
        let mut columns = witness.choice.columns;
        let is_sure = first_row == FirstRow::Header || self.options.picks_by_name();
        columns.guesses.extend((!is_sure).then_some(Guess::UnusualHeader));
        let header = self.ahead.text[..self.first.len].to_vec();
        Ok(Some(Sheet { header, ..self.sheet(columns, self.fields.len())? }))
    }

    fn witness_below(&self) -> Result<Option<Witness>, Halt> {
        let mut search = Search::default();
        let mut rows = self.rows_from(self.first.len);
        let mut passed_prose = false;
        while !search.is_over()
            && let Some(values) = rows.next()?
        {
            if !self.fits(values) {
                return Ok(search.with_board());
            }
            search.ask(&self.fields, values, &self.options)?;
            if self.is_weak() {
                let boards = self.options.flat_boards();
                let is_damaged = values.len() > 1
                    && values.iter().any(|value| boards.is_spreadsheet_damage(value));
                return Ok(if is_damaged { search.best } else { search.with_board() });
            }
            // A row of words is either a bad record, or the real header below a line of notes.
            let has_data = values.iter().any(|value| {
                !has_letters(value) && !value.is_empty()
                    || value.trim_ascii().first().is_some_and(u8::is_ascii_digit)
            });
            if search.evidence() <= Some(Evidence::NoBoard) && !has_data {
                if names_a_board(values)
                    || !names_a_board(&self.fields) && self.options.header.is_none()
                {
                    return Ok(None);
                }
                passed_prose = true;
            }
        }
        let is_its_header = |witness: &Witness| {
            // Small numbers are the rows of a grid, and a lone field is a line of text, below a title.
            let is_cell = |value: &[u8]| number(value).is_some_and(|tile| tile < 100.0);
            let is_text = witness.values.len() == 1 || witness.values.iter().all(is_cell);
            let start = Name::new(self.fields.get(witness.choice.columns.start_column()));
            (witness.choice.evidence > Evidence::NoBoard || !is_text)
                && (!passed_prose || start.role.is_some())
        };
        Ok(search.best.filter(is_its_header))
    }

    fn headerless(&self, values: &Fields) -> Result<Option<Sheet>, Halt> {
        let choice = choose(&Fields::default(), values, &self.options)?;
        choice.map(|choice| self.sheet(choice.columns, values.len())).transpose()
    }

    /// A table with no header.
    pub fn sheet(&self, columns: Columns, width: usize) -> Result<Sheet, Halt> {
        let Ahead { text, is_last } = self.ahead;
        // The output copies the line ending, and an LF may be still to come.
        if self.options.keep_fields
            && !is_last
            && text.len() == self.first.len
            && text.ends_with(b"\r")
        {
            return Err(Halt::NEED_MORE);
        }
        let has_crlf = text[..self.first.len].ends_with(b"\r\n");
        Ok(Sheet {
            delimiter: self.delimiter,
            is_declared: false,
            header: Vec::new(),
            has_crlf,
            width,
            columns,
            skip_text: self.options.skip_text,
        })
    }

    pub fn rows_from(&self, at: usize) -> Rows<'_> {
        Rows { table: self, splitter: Splitter::new(self.delimiter), at }
    }
}

/// The rows of a table that are not skipped.
pub struct Rows<'t> {
    table: &'t Table<'t>,
    splitter: Splitter,
    at: usize,
}

impl Rows<'_> {
    pub fn next(&mut self) -> Result<Option<&Fields>, Halt> {
        let Table { first, fields, ahead, options, .. } = self.table;
        let boards = options.flat_boards();
        while ahead.line_at(self.at)?.is_some() {
            let rest = &ahead.text[self.at..];
            let len = self.splitter.split_row(rest, ahead.is_last, &boards, fields.len());
            let len = len
                .map_err(|problem| problem.later_by(self.at))?
                .ok_or(Halt::NeedMore { from: self.at })?;
            self.at += len;
            let values = &self.splitter.fields;
            // Of several comments that could be the header, the last is.
            if begins_with_hash(first.text)
                && begins_with_hash(rest)
                && names_a_board(values)
                && !boards.resembles(&rest[..len])
            {
                break;
            }
            if !boards.skips_row(rest[..len].trim_ascii_end(), values, fields.len()) {
                return Ok(Some(&self.splitter.fields));
            }
        }
        Ok(None)
    }
}

/// `first`, with the lines after it that a quoted name runs on into.
fn close_quotes<'a>(first: Line<'a>, ahead: Ahead<'a>) -> Result<Line<'a>, Halt> {
    let opens_field = first.text.starts_with(b"\"")
        || first.text.windows(2).any(|pair| b",;\t".contains(&pair[0]) && pair[1] == b'"');
    let mut header = first;
    for _ in 0..MAX_HEADER_LINES {
        if !opens_field || memchr::memchr_iter(b'"', header.text).count().is_multiple_of(2) {
            return Ok(header);
        }
        let Some(next) = ahead.line_at(header.len)? else { break };
        header =
            Line { text: &ahead.text[..header.len + next.text.len()], len: header.len + next.len };
    }
    Ok(first)
}
