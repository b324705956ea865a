//! Passes over titles and counts, and settles the dialect from the first record.

mod above;
mod first;
mod grid;
mod halt;
mod header;
mod headerless;
mod json;
mod size;
mod table;
mod witness;

use self::halt::{Ahead, Halt};
use super::{
    delimited::Delimiter,
    dialect::{Dialect, Form},
    lines::Line,
    notes::{Count, Guess, Seen},
    options::Options,
    record::{MAX_RECORD_LEN, Problem},
};
use crate::cli::failure::Message;

/// What the start of the input is.
pub enum Lead {
    /// More text is needed to tell.
    Incomplete,
    /// An empty line, a rule, a comment, a heading or a count, of this length.
    Skip(usize),
    /// A line of words that is skipped too, but should be mentioned.
    Title(usize),
    /// The records begin after a header of this length, which may be 0.
    Records(Box<Dialect>, usize),
}

/// Reads the lines above the first record.
pub struct Detector {
    /// A size line sets the size here.
    options: Options,
    /// Excel's `sep=;` leaves only one.
    delimiters: Vec<Delimiter>,
    count: Option<u64>,
    /// Whether a line of words has been passed, which `--header` may mean.
    has_title: bool,
    /// Whether a line has named the only column, so that the next word is one of its values.
    has_column_name: bool,
    /// The brackets that skipped lines have left open.
    depth: usize,
}

/// `None` leaves the line to the next test.
type Verdict = Result<Option<Lead>, Halt>;

/// What a line may be, in the order in which it is asked. If it is none of these, it begins a record.
const TESTS: [fn(&mut Detector, Line, Ahead) -> Verdict; 7] = [
    Detector::rule,
    Detector::excel_delimiter,
    Detector::labelled_board,
    Detector::header,
    Detector::title,
    Detector::size_line,
    Detector::count,
];

impl Detector {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            delimiters: Delimiter::BYTES.into(),
            count: None,
            has_title: false,
            has_column_name: false,
            depth: 0,
        }
    }

    /// `text` follows whatever was last skipped. `is_last` says that no more will come.
    pub fn next(&mut self, text: &[u8], is_last: bool) -> Result<Lead, Problem> {
        // As with records, nothing past the limit may matter.
        let is_cut = text.len() > MAX_RECORD_LEN;
        let text = if is_cut { &text[..=MAX_RECORD_LEN] } else { text };
        match self.lead(Ahead { text, is_last: is_last && !is_cut }) {
            Ok(lead) => Ok(lead),
            Err(Halt::Problem(problem)) => Err(problem),
            Err(Halt::NeedMore { from }) if is_cut => Err(Problem::too_long().later_by(from)),
            Err(Halt::NeedMore { .. }) => Ok(Lead::Incomplete),
        }
    }

    fn lead(&mut self, ahead: Ahead) -> Result<Lead, Halt> {
        // JSON comes first, since it need not have lines.
        if let Some((form, at)) = json::form(ahead, self.depth, &self.options)? {
            return self.records(form, at, None);
        }
        let line = ahead.line_at(0)?.ok_or(Halt::NEED_MORE)?;
        for test in TESTS {
            if let Some(lead) = test(self, line, ahead)? {
                return Ok(lead);
            }
        }
        self.first_record(line, ahead)
    }

    fn records(&self, form: Form, header_len: usize, guess: Option<Guess>) -> Result<Lead, Halt> {
        let options = &self.options;
        if options.pairs && form.columns().is_some_and(|columns| !columns.has_goal()) {
            let help =
                "put each goal in a column beside its start, or give the boards as plain text";
            return Err(Message::new("--pairs cannot join the rows of a table or JSON objects")
                .help(help)
                .into());
        }
        let size = form.boards().size();
        let is_side = |number: u64| [size.rows(), size.cols()] == [number as usize; 2];
        let count = self
            .count
            .filter(|_| !options.whole)
            .map(|number| Count { number, is_side: is_side(number) });
        let guesses = form
            .columns()
            .into_iter()
            .flat_map(|columns| columns.guesses.clone())
            .chain(guess)
            .collect();
        let seen = Seen { count, ..Seen::default() };
        let dialect = Dialect { form, column_major: options.column_major, guesses, seen };
        Ok(Lead::Records(Box::new(dialect), header_len))
    }
}
