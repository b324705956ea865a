//! Plain text: a board or a pair on a line, or a grid over several, each perhaps with a heading.

mod answer;
mod blame;
mod element;
mod grid;
mod heading;
mod line;
mod pair;
mod prose;

pub use heading::Label;
pub use line::before_arrow;

use super::{
    boards::Boards,
    json::Framing,
    likeness::is_overflow,
    lines::{self, Line},
    names::Role,
    notes::Seen,
    options::Options,
    record::{Origin, Problem, Record, Step},
};
use crate::{BoardError, Notation, Size};

#[derive(Clone)]
pub struct TextReader {
    pub boards: Boards,
    /// Set where the records are JSON values, and not lines.
    pub framing: Option<Framing>,
    /// The lengths of a line of `#` that stands for a board, as in a spreadsheet's column.
    pub overflow_lens: std::ops::Range<usize>,
    pub pairs: bool,
    /// The size as a size line gives it, which `--column-major` does not transpose.
    stated_size: Size,
    keep_going: bool,
    skip_text: bool,
    ignore_goals: bool,
    is_goal_file: bool,
    moves: Option<Notation>,
    whole: bool,
}

/// One board or pair with its heading, or one line that is skipped.
struct Entry<'a> {
    step: Step<'a>,
    nature: Nature,
}

#[derive(Clone, Copy, PartialEq)]
enum Nature {
    Plain,
    /// Its label names it as a start or a goal.
    Named(Role),
    SizeLine,
    /// Text that `--skip-text` passes over.
    Text,
}

impl<'a> From<Step<'a>> for Entry<'a> {
    #[inline]
    fn from(step: Step<'a>) -> Self {
        Self { step, nature: Nature::Plain }
    }
}

#[inline]
fn finished<'a>(len: usize, record: Result<Record<'a>, Problem>) -> Step<'a> {
    Step::Record { len, origin: Origin::Text, record }
}

impl TextReader {
    pub fn new(size: Size, options: &Options) -> Self {
        let Options { pairs, keep_going, skip_text, is_goal_file, moves, whole, .. } = *options;
        Self {
            boards: options.boards(size),
            framing: None,
            overflow_lens: 0..0,
            pairs,
            stated_size: options.as_written(size),
            keep_going,
            skip_text,
            ignore_goals: options.ignores_goals(),
            is_goal_file,
            moves,
            whole,
        }
    }

    pub fn of_json(self, framing: Framing) -> Self {
        Self { framing: Some(framing), ..self }
    }

    fn size(&self) -> Size {
        self.boards.size()
    }

    #[inline]
    pub fn next<'a>(&'a self, text: &'a [u8], is_last: bool, seen: &mut Seen) -> Step<'a> {
        let Entry { mut step, nature } = self.entry(text, is_last);
        match nature {
            Nature::SizeLine => seen.size_lines = true,
            Nature::Text => seen.text_lines += 1,
            Nature::Plain if !self.pairs => {}
            Nature::Plain | Nature::Named(_) => {
                step = self.pair_up(Entry { step, nature }, text, is_last, seen)
            }
        }
        if let Some(notation) = self.moves.filter(|_| self.framing.is_none()) {
            step = self.with_answer(notation, step, text, is_last);
        }
        if let Step::Record { len, record: Ok(record), .. } = &mut step {
            if self.ignore_goals {
                record.goal = None;
            } else if record.goal.is_none()
                && self.moves.is_none()
                && has_empty_field(&text[..*len])
            {
                pair::note_empty_goal(seen);
            }
        }
        step
    }

    /// What the first entry of `text` is, without a goal or moves that come after it.
    pub fn first_entry<'a>(&'a self, text: &'a [u8], is_last: bool) -> Step<'a> {
        self.entry(text, is_last).step
    }

    #[inline]
    fn entry<'a>(&'a self, text: &'a [u8], is_last: bool) -> Entry<'a> {
        if let Some(framing) = self.framing {
            return self.element(framing, text, is_last).into();
        }
        let Some(line) = lines::first(text, is_last) else { return Step::Incomplete.into() };
        if line.text.is_empty() {
            return Step::Skip(line.len).into();
        }
        match self.parse(line.text, None) {
            Ok(record) => finished(line.len, Ok(record)).into(),
            Err(error) => self.entry_of_other_line(line, error, text, is_last),
        }
    }

    /// The entry that begins with `line`, which is no record by itself because of `error`.
    fn entry_of_other_line<'a>(
        &'a self,
        line: Line<'a>,
        error: BoardError,
        text: &'a [u8],
        is_last: bool,
    ) -> Entry<'a> {
        // What reads as a board is a board, before it is anything else.
        let bad_grid = match self.grid(line, text, is_last) {
            Some(step @ (Step::Incomplete | Step::Record { record: Ok(_), .. })) => {
                return step.into();
            }
            bad_grid => bad_grid,
        };
        if bad_grid.is_none() && self.skips(line.text) {
            return Step::Skip(line.len).into();
        }
        if let Some(entry) = self.headed(line, text, is_last) {
            return entry;
        }
        match bad_grid {
            Some(step) => step.into(),
            None => self.refuse(line, error),
        }
    }

    fn skips(&self, line: &[u8]) -> bool {
        let is_board = is_overflow(line) && self.overflow_lens.contains(&line.len());
        !is_board && self.boards.skips_line(line)
    }

    /// The entry of a line that begins with no board.
    fn refuse<'a>(&'a self, line: Line<'a>, error: BoardError) -> Entry<'a> {
        let as_text = if self.skip_text { self.amid_text(line) } else { None };
        as_text
            .unwrap_or_else(|| finished(line.len, Err(self.blame(line.text, error).into())).into())
    }
}

/// Whether a lone board has an empty field beside it, as a pair has that lost one of its boards.
#[inline]
fn has_empty_field(line: &[u8]) -> bool {
    let is_delimiter = |byte: Option<&u8>| matches!(byte, Some(b',' | b';' | b'\t' | b'|'));
    is_delimiter(line.first()) != is_delimiter(lines::without_ending(line).last())
}
