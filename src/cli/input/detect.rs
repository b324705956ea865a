//! Passes over titles and counts, and settles the dialect from the first record.

use super::{
    columns::choose,
    dialect::Dialect,
    header::{self, Halt, PATIENCE},
    json::{Frame, Framing, Members, object_len},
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

const MAX_TITLES: usize = 100;
const MAX_COUNT_DIGITS: usize = 7;

pub enum Detection {
    /// More text is needed. The first `skipped` bytes will not matter again.
    Pending {
        skipped: usize,
    },
    Found(Box<Found>),
    /// The input has nothing but empty lines, rules and comments.
    Nothing,
}

pub struct Found {
    pub dialect: Dialect,
    /// Where the records begin.
    pub start: usize,
    /// Where each skipped title begins.
    pub titles: Vec<usize>,
}

pub fn detect(text: &[u8], is_last: bool, options: &Options) -> Result<Detection, Problem> {
    let mut preamble = Preamble { options, at: 0, titles: Vec::new(), count: None };
    let outcome = preamble.pass(text, is_last);
    let first_text = preamble.titles.first().copied().into_iter().chain(preamble.count).min();
    match outcome {
        Ok(Some((dialect, start))) => {
            Ok(Detection::Found(Box::new(Found { dialect, start, titles: preamble.titles })))
        }
        Ok(None) => first_text
            .map_or(Ok(Detection::Nothing), |offset| Err(no_board(options).later_by(offset))),
        Err(Halt::Problem(problem)) => Err(problem.later_by(preamble.at)),
        Err(Halt::NeedMore) => match first_text.unwrap_or(preamble.at) {
            skipped if text.len() - skipped > 2 * MAX_RECORD_LEN => {
                Err(Problem::too_long().later_by(preamble.at))
            }
            skipped => Ok(Detection::Pending { skipped }),
        },
    }
}

fn no_board(options: &Options) -> Problem {
    let help =
        "a board looks like 123456780 or 1 2 3/4 5 6/7 8 0; for other sizes, use --size ROWSxCOLS";
    Message::new(format!("found no {} board here or further on", options.flat_size()))
        .help(help)
        .into()
}

/// The lines above the first record.
struct Preamble<'o> {
    options: &'o Options,
    at: usize,
    titles: Vec<usize>,
    count: Option<usize>,
}

impl Preamble<'_> {
    /// Gives the dialect and where its records begin, or `None` if the input ends first.
    fn pass(&mut self, all: &[u8], is_last: bool) -> Result<Option<(Dialect, usize)>, Halt> {
        let options = self.options;
        loop {
            let text = &all[self.at..];
            if let Some(framing) = json_framing(text, is_last)? {
                return Ok(Some((json_dialect(framing, text, is_last, options)?, self.at)));
            }
            let line = match lines::first(text, is_last) {
                Some(line) if line.text.len() <= MAX_RECORD_LEN => line,
                None if is_last => return Ok(None),
                None if text.len() <= MAX_RECORD_LEN => return Err(Halt::NeedMore),
                _ => return Err(Problem::too_long().into()),
            };
            if is_rule(line.text) {
                self.at += line.len;
                continue;
            }

            let is_prose = is_title(line.text, options.flat_size());
            if (is_prose || header::is_numbered(line.text))
                && let Some(sheet) = header::with_header(line, text, is_last, options)?
                && (!options.pairs || sheet.columns.has_goal() || options.picks_columns())
            {
                return Ok(Some((Dialect::Sheet(sheet), self.at + line.len)));
            }
            if is_prose && !is_comment(line.text) {
                self.titles.push(self.at);
                if self.titles.len() > MAX_TITLES {
                    return Ok(None);
                }
            } else if self.count.is_none() && is_count(line, text, is_last, options)? {
                self.count = Some(self.at);
            } else if let Some(dialect) = first_record(line, text, is_last, options)? {
                return Ok(Some((dialect, self.at)));
            }
            self.at += line.len;
        }
    }
}

/// Whether `line` is a lone number that counts the records or gives their size.
fn is_count(line: Line, text: &[u8], is_last: bool, options: &Options) -> Result<bool, Halt> {
    let mut words = Words::new(line.text);
    let (Some(word), None) = (words.next(), words.next()) else { return Ok(false) };
    let digits = twins(word.text).count();
    if digits > MAX_COUNT_DIGITS || !twins(word.text).all(|twin| twin.is_ascii_digit()) {
        return Ok(false);
    }
    let size = options.flat_size();
    if digits == size.cells() || resembles_board(word.text, size) {
        return Ok(false);
    }
    let size = grid_size(line, text, is_last, options).unwrap_or(size);
    match TextReader::new(size, &Options::default()).next(text, is_last) {
        Step::Incomplete => Err(Halt::NeedMore),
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
    let size = grid_size(line, text, is_last, options);
    let alone = Options { pairs: false, keep_going: false, ..options.clone() };
    let as_text =
        TextReader::new(*size.as_ref().unwrap_or(&options.flat_size()), &alone).next(text, is_last);
    if matches!(as_text, Step::Skip(_)) {
        return Ok(None);
    }
    if options.picks_columns() {
        let missing = || {
            Message::new("the chosen columns hold no board").help("columns are numbered from 1; give a range, such as 2-10, for a board that spans several")
        };
        return Ok(Some(Dialect::Sheet(
            header::without_header(text, is_last, options)?.ok_or_else(missing)?,
        )));
    }
    match as_text {
        Step::Incomplete if size.is_ok() => return Err(Halt::NeedMore),
        Step::Record { record: Ok(_), .. } => {}
        _ if has_other_columns(line.text, options.flat_size()) && !options.pairs => {
            if let Some(sheet) = header::without_header(text, is_last, options)? {
                return Ok(Some(Dialect::Sheet(sheet)));
            }
        }
        _ => {}
    }
    Ok(Some(Dialect::Text(TextReader::new(size?, options))))
}

/// Whether a line has something that is clearly not part of a board, mistyped or not: a word, or a
/// short number beside a long one.
fn has_other_columns(line: &[u8], size: Size) -> bool {
    let lengths = || Words::new(line).map(|word| twins(word.text).count());
    let has_word = Words::new(line).any(|word| word.text.len() > 1 && is_title(word.text, size));
    let is_quoted_or_compact = line.contains(&b'"') || lengths().any(|len| len + 1 >= size.cells());
    has_word || is_quoted_or_compact && lengths().any(|len| len < size.cells() / 2)
}

/// The run's size, if its first board begins with `line`.
fn grid_size(line: Line, text: &[u8], is_last: bool, options: &Options) -> Result<Size, Halt> {
    let size = options.size_for(line.text).map_err(Message::new)?;
    let cells = |text| {
        Words::new(text).map(|word| options.boards(size).cells_in(word)).sum::<Option<usize>>()
    };
    let is_row = |width: &usize| {
        (2..=6).contains(width) && *width != size.cells() && Words::new(line.text).count() <= *width
    };
    let Some(width) = cells(line.text).filter(is_row).filter(|_| options.size.is_none()) else {
        return Ok(size);
    };
    if size != options.flat_size() {
        return Ok(size);
    }
    if line.text.contains(&b']') {
        // A nested list shows its rows, up to the two brackets that close it.
        let mut brackets = text
            .iter()
            .enumerate()
            .filter(|(_, byte)| !byte.is_ascii_whitespace() && **byte != b',')
            .take(1024);
        let mut previous = 0;
        match brackets
            .find(|&(_, &byte)| std::mem::replace(&mut previous, byte) == b']' && byte == b']')
        {
            Some((end, _)) => return Ok(options.size_for(&text[..=end]).map_err(Message::new)?),
            None if !is_last
                && text.len() < 1024
                && lines::count(text) < size.cells() as u64
                && line.text.iter().filter(|&&byte| byte == b'[').count() > 1 =>
            {
                return Err(Halt::NeedMore);
            }
            None => {}
        }
    }
    // A bare grid is square, once a second row shows that it is a grid.
    if options.table_size.is_some() || width == size.cols() || width > 4 {
        return Ok(size);
    }
    match lines::first(&text[line.len..], is_last) {
        None if !is_last => Err(Halt::NeedMore),
        Some(second) if cells(second.text) == Some(width) => {
            let help = "a bare grid is square; for another shape, use --size ROWSxCOLS";
            Size::new(width, width).map_err(|error| Message::new(error).help(help).into())
        }
        _ => Ok(size),
    }
}

/// How the JSON that `text` begins with is framed, if it is JSON. `{1, 2, 3}` and `[1, 2, 3]` are not.
fn json_framing(text: &[u8], is_last: bool) -> Result<Option<Framing>, Halt> {
    let text = &text[text.iter().take_while(|byte| b" \t".contains(byte)).count()..];
    let next_mark = text.get(1..).and_then(|rest| rest.trim_ascii_start().first());
    Ok(match (text.first(), next_mark) {
        (Some(b'[' | b'{'), None) if !is_last => return Err(Halt::NeedMore),
        (Some(b'['), Some(b'{')) => Some(Framing::Array),
        (Some(b'{'), Some(b'"' | b'}')) => {
            let Some(line) = lines::first(text, is_last) else { return Ok(None) };
            let is_open = object_len(line.text)?.is_none()
                && matches!(line.text.trim_ascii_end().last(), Some(b'{' | b'[' | b','));
            Some(if is_open { Framing::Sequence } else { Framing::Lines })
        }
        _ => None,
    })
}

/// Takes the columns from the first object, or under `--keep-going` from the first good one.
fn json_dialect(
    framing: Framing,
    text: &[u8],
    is_last: bool,
    options: &Options,
) -> Result<Dialect, Halt> {
    let (mut members, mut at, mut first_problem) = (Members::default(), 0, None);
    let mut objects_left = if options.keep_going { PATIENCE } else { 1 };
    while objects_left > 0 && (at < text.len() || !is_last) {
        let here = |problem: Problem| problem.later_by(at);
        at += match framing.next(&text[at..], is_last).map_err(|message| here(message.into()))? {
            Frame::Incomplete | Frame::Skip(0) => return Err(Halt::NeedMore),
            Frame::Skip(len) => len,
            Frame::Object { len, raw } => {
                let problem = match members.parse(raw) {
                    Ok(()) => match choose(&members.names, &members.values, options)
                        .map_err(|message| here(message.into()))?
                    {
                        Some(columns) => return Ok(Dialect::Json(framing, columns)),
                        None => {
                            let cause = format!("no field holds a {} board", options.flat_size());
                            Message::new(cause)
                                .help("name the field with --start-col, or the size with --size")
                                .into()
                        }
                    },
                    Err(problem) => problem,
                };
                first_problem.get_or_insert(here(problem));
                objects_left -= 1;
                len
            }
        };
    }
    Err(first_problem.unwrap_or_else(|| no_board(options)).into())
}
