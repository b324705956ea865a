//! Plain text: a board or a pair on a line, or a grid over several.

use super::{
    likeness::{is_comment, resembles_board},
    lines::{self, Line},
    options::Options,
    record::{Origin, Problem, Record, Step, explain},
};
use crate::{
    BoardError, Notation, Size,
    cli::failure::Message,
    spelling::{
        BoardReader, Word, Words,
        chars::{is_rule, twins},
    },
};

#[derive(Clone, Copy)]
pub struct TextReader {
    boards: BoardReader,
    pairs: bool,
    keep_going: bool,
    ignore_goals: bool,
    moves: Option<Notation>,
}

fn finished<'a>(len: usize, record: Result<Record<'a>, Problem>) -> Step<'a> {
    Step::Record { len, origin: Origin::Text, record }
}

impl TextReader {
    pub fn new(size: Size, options: &Options) -> Self {
        let Options { pairs, keep_going, moves, .. } = *options;
        Self {
            boards: options.boards(size),
            pairs,
            keep_going,
            ignore_goals: options.ignores_goals(),
            moves,
        }
    }

    pub fn size(&self) -> Size {
        self.boards.size
    }

    #[inline]
    pub fn next<'a>(&self, text: &'a [u8], is_last: bool) -> Step<'a> {
        let mut step = self.entry(text, is_last, !self.pairs);
        if self.pairs {
            step = self.pair_up(step, text, is_last);
        }
        if let (true, Step::Record { record: Ok(record), .. }) = (self.ignore_goals, &mut step) {
            record.goal = None;
        }
        step
    }

    /// Joins a lone board to the one after it.
    fn pair_up<'a>(&self, first: Step<'a>, text: &'a [u8], is_last: bool) -> Step<'a> {
        let Step::Record { len: mut at, record: start, .. } = first else { return first };
        let is_alone = match &start {
            Ok(record) => record.goal.is_none(),
            // A mistyped start takes its goal with it, so that later pairs stay in step.
            Err(_) => {
                self.keep_going && 2 * self.count_cells(&text[..at]) < 3 * self.size().cells()
            }
        };
        if !is_alone {
            return finished(at, start);
        }
        let (first_len, help) = (at, "with --pairs, boards come as start, goal, start, goal");
        let no_goal = || Problem::from(Message::new("this start has no goal after it").help(help));
        loop {
            match self.entry(&text[at..], is_last, true) {
                Step::Skip(len) => at += len,
                Step::Incomplete if !is_last => return Step::Incomplete,
                Step::Record { len, record: second, .. }
                    if !second.as_ref().is_ok_and(|second| second.goal.is_some()) =>
                {
                    let pair = start.and_then(|start| {
                        let second = second.map_err(|problem| problem.later_by(at))?;
                        if Words::new(start.moves).next().is_some() {
                            return Err(Message::new("the moves belong after the goal")
                                .help(help)
                                .into());
                        }
                        Ok(Record {
                            start: start.start,
                            goal: Some(second.start),
                            moves: second.moves,
                        })
                    });
                    return finished(at + len, pair);
                }
                _ => return finished(first_len, start.and_then(|_| Err(no_goal()))),
            }
        }
    }

    /// One line, or one grid. `may_have_moves` is false where a goal is still to come.
    #[inline]
    fn entry<'a>(&self, text: &'a [u8], is_last: bool, may_have_moves: bool) -> Step<'a> {
        let Some(line) = lines::first(text, is_last) else { return Step::Incomplete };
        if line.text.is_empty() {
            return Step::Skip(line.len);
        }
        let error = match self.parse(line.text) {
            Ok(record) => return finished(line.len, Ok(record)),
            Err(error) => error,
        };
        let cols = self.size().cols();
        let width = self.row_width(line.text);
        // When the run will go on, a bad first row takes the rest of its grid with it.
        if width.is_some_and(|width| width == cols || self.keep_going && width.abs_diff(cols) == 1)
            && let Some(step) = self.grid(line, text, is_last, may_have_moves)
        {
            return step;
        }
        if self.is_skipped(line.text) {
            Step::Skip(line.len)
        } else {
            finished(line.len, Err(self.blame(line.text, error)))
        }
    }

    /// Whether a line that is not a board is passed over.
    pub fn is_skipped(&self, line: &[u8]) -> bool {
        is_rule(line) || Words::new(line).next().is_none() || self.is_remark(line)
    }

    /// Whether text is a comment, and not a mistyped board whose first cell is `#`.
    fn is_remark(&self, text: &[u8]) -> bool {
        let is_board_sized = || {
            let cells = self.size().cells();
            let first = Words::new(text).next().map_or(0, |word| twins(word.text).count());
            let all =
                Words::new(text).map(|word| self.boards.cells_in(word)).sum::<Option<usize>>();
            all.is_some_and(|all| all == cells || all == 2 * cells)
                || first == cells && resembles_board(text, self.size())
        };
        is_comment(text) && !is_board_sized()
    }

    /// A board, perhaps a second, and then moves or nothing.
    #[inline]
    fn parse<'a>(&self, text: &'a [u8]) -> Result<Record<'a>, BoardError> {
        let mut words = Words::new(text);
        let mut record = Record { start: self.boards.read(&mut words)?, goal: None, moves: &[] };
        if words.has_only_separators() {
            return Ok(record);
        }
        match self.boards.read(&mut words) {
            Ok(goal) => record.goal = Some(goal),
            Err(error) if self.is_mistyped_goal(text, words) => return Err(error),
            Err(_) => {}
        }
        if words.has_only_separators() {
            return Ok(record);
        }
        let rest = words.rest();
        match words.next() {
            None => {}
            Some(word) if is_comment(word.text) => {}
            Some(_) if self.moves.is_some() => record.moves = rest,
            Some(word) => return Err(BoardError::NotACell { found: word.culprit() }),
        }
        Ok(record)
    }

    /// Whether the words after a start, which are no board, were meant as one.
    fn is_mistyped_goal(&self, line: &[u8], after: Words) -> bool {
        let Some(first) = { after }.next() else { return false };
        if is_comment(first.text) {
            return !self.is_remark(after.rest().trim_ascii_start());
        }
        let Some(notation) = self.moves else { return true };
        let size = self.size();
        let cells = after.map_while(|word| Some((word, self.boards.cells_in(word)?)));
        let count: usize = cells.clone().map(|(_, cells)| cells).sum();
        // No list of tiles to move has the blank in it.
        let could_be_tiles =
            notation == Notation::Number && cells.clone().all(|(word, _)| word.number() > Some(0));
        let is_board_sized = count.abs_diff(size.cells()) <= 1
            && !could_be_tiles
            && resembles_board(after.rest(), size);
        let is_larger_board = || {
            let tiles = Words::new(line).map_while(Word::number).take(64);
            let (count, seen) = tiles
                .fold((0, 0_u128), |(count, seen), tile| (count + 1, seen | 1 << tile.min(127)));
            count > size.cells() && seen == (1 << count) - 1
        };
        resembles_board(first.text, size) || is_board_sized || is_larger_board()
    }

    fn count_cells(&self, text: &[u8]) -> usize {
        Words::new(text)
            .map(|word| self.boards.cells_in(word).unwrap_or_else(|| twins(word.text).count()))
            .sum()
    }

    /// The number of cells in a line, if it could be a row of a grid, typing errors and all.
    fn row_width(&self, line: &[u8]) -> Option<usize> {
        let cols = self.size().cols();
        let words = Words::new(line);
        let width = match words.take(cols + 2).count() {
            1 => words.map(|word| twins(word.text).count()).sum(),
            _ if words.clone().any(|word| {
                word.number().is_none_or(|tile| tile > 99) && twins(word.text).count() > 2
            }) =>
            {
                return None;
            }
            count => count,
        };
        let with_empty_cells = words.with_empty_cells(true).take(cols + 2).count();
        let width = if width < cols && with_empty_cells >= cols { cols } else { width };
        (width <= cols + 1 && twins(line).any(|twin| twin.is_ascii_digit())).then_some(width)
    }

    /// The grid that begins with the line `first`. Gives `None` if that line had better stand alone.
    fn grid<'a>(
        &self,
        first: Line<'a>,
        text: &'a [u8],
        is_last: bool,
        may_have_moves: bool,
    ) -> Option<Step<'a>> {
        let size = self.size();
        let is_exact = |row: &[u8]| {
            self.row_width(row) == Some(size.cols())
                && Words::new(row).all(|word| self.boards.cells_in(word).is_some())
        };
        let mut first_odd_row = (!is_exact(first.text)).then_some(0);
        let (mut rows, mut len, mut content_len) = (1, first.len, first.text.len());
        // Empty lines may part the rows, but only evenly: one more ends a grid that lacks a row.
        let (mut at, mut empty_lines, mut spacing) = (len, 0, None);
        while rows < size.rows() {
            let Some(line) = lines::first(&text[at..], is_last) else {
                if is_last {
                    break;
                }
                return Some(Step::Incomplete);
            };
            let start = at;
            at += line.len;
            if is_rule(line.text) {
                empty_lines += usize::from(line.text.trim_ascii().is_empty());
                continue;
            }
            let ends_in_moves =
                rows + 1 == size.rows() && self.moves.is_some() && self.parse(line.text).is_err();
            if *spacing.get_or_insert(empty_lines) != empty_lines
                || self.row_width(line.text).is_none() && !ends_in_moves
            {
                break;
            }
            first_odd_row =
                first_odd_row.or((!ends_in_moves && !is_exact(line.text)).then_some(start));
            (rows, len, content_len, empty_lines) = (rows + 1, at, start + line.text.len(), 0);
        }
        if rows == 1 && (is_comment(first.text) || first_odd_row.is_some()) {
            return None;
        }
        if rows < size.rows() {
            let message = Message::new(format!(
                "the grid ends after {rows} of the {} rows of a {size} board",
                size.rows()
            ));
            return Some(finished(
                len,
                Err(message.help("for a grid that is not square, use --size ROWSxCOLS").into()),
            ));
        }
        let grid = &text[..content_len];
        Some(match self.parse(grid) {
            Ok(record) if self.moves.is_some() && may_have_moves && record.moves.is_empty() => {
                self.moves_below(record, len, text, is_last)
            }
            Ok(record) => finished(len, Ok(record)),
            Err(error) => {
                finished(len, Err(self.blame(grid, error).later_by(first_odd_row.unwrap_or(0))))
            }
        })
    }

    /// Takes the line below a grid as its moves, unless that is empty or begins the next record.
    fn moves_below<'a>(
        &self,
        record: Record<'a>,
        len: usize,
        text: &'a [u8],
        is_last: bool,
    ) -> Step<'a> {
        let Some(line) = lines::first(&text[len..], is_last) else {
            return if is_last { finished(len, Ok(record)) } else { Step::Incomplete };
        };
        let is_numbers = Words::new(line.text).all(|word| self.boards.cells_in(word).is_some());
        let is_row = is_numbers
            && self.row_width(line.text) == Some(self.size().cols())
            && self.moves != Some(Notation::Number);
        if self.is_skipped(line.text) || is_row || self.parse(line.text).is_ok() {
            return finished(len, Ok(record));
        }
        finished(len + line.len, Ok(Record { moves: line.text, ..record }))
    }

    #[cold]
    fn blame(&self, text: &[u8], error: BoardError) -> Problem {
        let mut words = Words::new(text);
        let miscount = self
            .boards
            .miscount(words, 2)
            .filter(|_| self.moves.is_none() || words.count() > self.size().cells());
        let has_start = self.boards.read(&mut words).is_ok();
        let message = match (miscount, error) {
            _ if is_rule(
                &text.iter().copied().filter(|&byte| byte != b'.').collect::<Vec<_>>(),
            ) =>
            {
                Message::new("boards were left out here")
                    .help("save the array with numpy.savetxt instead of printing it")
            }
            (Some(BoardError::CellCount { found, .. }), _)
                if found > 0 && found.is_multiple_of(self.size().cells()) =>
            {
                Message::new("the line has more than two boards")
                    .help("put one board, or a start and its goal, on each line")
            }
            (Some(miscount), _) => explain("", miscount),
            (_, BoardError::NotACell { found }) if has_start && found != '\0' => {
                explain("after the start: ", error)
                    .help("if the line has other columns, pick the board's with --start-col")
            }
            _ => explain(if has_start { "in the goal: " } else { "" }, error),
        };
        message.into()
    }
}
