//! Passes over titles and counts, and settles the dialect from the first record.

mod halt;
mod json;
mod size;
mod table;

use self::halt::Halt;
use super::{
    dialect::Dialect,
    likeness::{is_comment, is_title, resembles_board},
    lines::{self, Line},
    options::Options,
    record::{MAX_RECORD_LEN, Problem, Step},
    text::TextReader,
};
use crate::{
    Size,
    cli::failure::Message,
    spelling::{
        Words,
        chars::{is_rule, twins},
    },
};

const MAX_COUNT_DIGITS: usize = 7;

/// What the start of the input is.
pub enum Lead {
    /// More text is needed to tell.
    Incomplete,
    /// An empty line, a rule, a comment or a count, of this length.
    Skip(usize),
    /// A line that is skipped too, but should be mentioned.
    Title(usize),
    /// The records begin after a header of this length, which may be 0.
    Records(Box<Dialect>, usize),
}

/// Reads the lines above the first record.
pub struct Detector<'o> {
    options: &'o Options,
    has_count: bool,
    /// The brackets that skipped lines have left open.
    depth: usize,
}

impl<'o> Detector<'o> {
    pub fn new(options: &'o Options) -> Self {
        Self { options, has_count: false, depth: 0 }
    }

    /// `text` follows whatever was last skipped. `is_last` says that no more will come.
    pub fn next(&mut self, text: &[u8], is_last: bool) -> Result<Lead, Problem> {
        // As with records, nothing past the limit may matter.
        let is_cut = text.len() > MAX_RECORD_LEN;
        let text = if is_cut { &text[..=MAX_RECORD_LEN] } else { text };
        match self.lead(text, is_last && !is_cut) {
            Ok(lead) => Ok(lead),
            Err(Halt::Problem(problem)) => Err(problem),
            Err(Halt::NeedMore { from }) if is_cut => Err(Problem::too_long().later_by(from)),
            Err(Halt::NeedMore { .. }) => Ok(Lead::Incomplete),
        }
    }

    fn lead(&mut self, text: &[u8], is_last: bool) -> Result<Lead, Halt> {
        let options = self.options;
        if let Some(dialect) = json::dialect(text, is_last, options)? {
            return self.records(dialect, 0);
        }
        let line = lines::first(text, is_last).ok_or(Halt::NEED_MORE)?;
        if is_rule(line.text) {
            self.depth = json::depth_after(self.depth, line.text)?;
            return Ok(Lead::Skip(line.len));
        }
        let is_prose = is_title(line.text, options.flat_size());
        if let Some(sheet) = table::with_header(line, is_prose, text, is_last, options)?
            && !(options.pairs && sheet.columns.are_plain(sheet.width))
        {
            let header_len = sheet.header.len();
            return self.records(Dialect::Sheet(sheet), header_len);
        }
        if is_prose {
            return Ok(if is_comment(line.text) {
                Lead::Skip(line.len)
            } else {
                Lead::Title(line.len)
            });
        }
        if !self.has_count && is_count(line, text, is_last, options)? {
            self.has_count = true;
            // Digits that all differ are as likely a board that lost some.
            let could_be_board =
                Size::new(2, 3).is_ok_and(|smaller| resembles_board(line.text, smaller));
            return Ok(if could_be_board { Lead::Title(line.len) } else { Lead::Skip(line.len) });
        }
        match first_record(line, text, is_last, options)? {
            Some(dialect) => self.records(dialect, 0),
            None => Ok(Lead::Skip(line.len)),
        }
    }

    fn records(&self, dialect: Dialect, header_len: usize) -> Result<Lead, Halt> {
        if self.options.pairs && dialect.columns().is_some_and(|columns| !columns.has_goal()) {
            let help =
                "put each goal in a column beside its start, or give the boards as plain text";
            return Err(Message::new("--pairs cannot join the rows of a table or JSON objects")
                .help(help)
                .into());
        }
        Ok(Lead::Records(Box::new(dialect), header_len))
    }
}

/// Whether `line` is a lone number that counts the records or gives their size.
fn is_count(line: Line, text: &[u8], is_last: bool, options: &Options) -> Result<bool, Halt> {
    let mut words = Words::new(line.text);
    let (Some(word), None) = (words.next(), words.next()) else { return Ok(false) };
    let (digits, size) = (twins(word.text).count(), options.flat_size());
    let is_short_number =
        digits <= MAX_COUNT_DIGITS && twins(word.text).all(|twin| twin.is_ascii_digit());
    if !is_short_number || digits == size.cells() || resembles_board(word.text, size) {
        return Ok(false);
    }
    let size = size::of_text(line, text, is_last, options).or_else(|halt| halt.or(size))?;
    match TextReader::new(size, &Options::default()).next(text, is_last) {
        Step::Incomplete => Err(Halt::NEED_MORE),
        step => Ok(!matches!(step, Step::Record { record: Ok(_), .. })),
    }
}

/// The dialect whose first record begins with `line`, or `None` if the line is a comment.
fn first_record(
    line: Line,
    text: &[u8],
    is_last: bool,
    options: &Options,
) -> Result<Option<Dialect>, Halt> {
    let size = size::of_text(line, text, is_last, options);
    let trial_size = size.clone().or_else(|halt| halt.or(options.flat_size()))?;
    let alone = Options { pairs: false, keep_going: false, ..options.clone() };
    let is_table = match TextReader::new(trial_size, &alone).next(text, is_last) {
        Step::Skip(_) => return Ok(None),
        _ if options.picks_columns() => true,
        Step::Incomplete if size.is_ok() => return Err(Halt::NEED_MORE),
        Step::Record { record: Ok(_), .. } => false,
        _ => table::has_other_columns(line.text, options.flat_size()),
    };
    if is_table && let Some(sheet) = table::without_header(text, is_last, options)? {
        return Ok(Some(Dialect::Sheet(sheet)));
    }
    if options.picks_columns() {
        let help = "columns are numbered from 1; for a board that spans several, give a range, such as 2-10";
        return Err(Message::new("the chosen columns hold no board").help(help).into());
    }
    Ok(Some(Dialect::Text(TextReader::new(size?, options))))
}
