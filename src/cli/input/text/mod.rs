//! Plain text: a board or a pair on a line, or a grid over several.

mod grid;
mod line;
mod moves;

use super::{
    lines,
    options::Options,
    record::{Origin, Problem, Record, Step},
};
use crate::{Notation, Size, cli::failure::Message, spelling::BoardReader};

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
        let mut step = self.entry(text, is_last);
        if self.pairs {
            step = self.pair_up(step, text, is_last);
        }
        if let (
            Some(notation),
            &Step::Record { len, record: Ok(record @ Record { moves: [], .. }), .. },
        ) = (self.moves, &step)
        {
            step = self.with_moves_below(notation, record, len, text, is_last);
        }
        if let (true, Step::Record { record: Ok(record), .. }) = (self.ignore_goals, &mut step) {
            record.goal = None;
        }
        step
    }

    /// One line, or one grid.
    #[inline]
    fn entry<'a>(&self, text: &'a [u8], is_last: bool) -> Step<'a> {
        let Some(line) = lines::first(text, is_last) else { return Step::Incomplete };
        if line.text.is_empty() {
            return Step::Skip(line.len);
        }
        let error = match self.parse(line.text) {
            Ok(record) => return finished(line.len, Ok(record)),
            Err(error) => error,
        };
        match self.grid(line, text, is_last) {
            Some(step) => step,
            None if self.is_skipped(line.text) => Step::Skip(line.len),
            None => finished(line.len, Err(self.blame(line.text, error).into())),
        }
    }

    /// Joins a lone board to the one after it.
    fn pair_up<'a>(&self, first: Step<'a>, text: &'a [u8], is_last: bool) -> Step<'a> {
        let Step::Record { len: first_len, record: start, .. } = first else { return first };
        let is_alone = match &start {
            Ok(record) => record.goal.is_none(),
            // A mistyped start takes its goal with it, so that later pairs stay in step.
            Err(_) => {
                self.keep_going
                    && 2 * self.count_cells(&text[..first_len]) < 3 * self.size().cells()
            }
        };
        if !is_alone {
            return finished(first_len, start);
        }
        let misplaced = |cause| {
            Problem::from(
                Message::new(cause).help("with --pairs, boards come as start, goal, start, goal"),
            )
        };
        let mut at = first_len;
        loop {
            match self.entry(&text[at..], is_last) {
                Step::Skip(len) => at += len,
                Step::Incomplete if !is_last => return Step::Incomplete,
                Step::Fatal(problem) => return Step::Fatal(problem.later_by(at)),
                Step::Incomplete
                | Step::Record { record: Ok(Record { goal: Some(_), .. }), .. } => {
                    return finished(
                        first_len,
                        start.and(Err(misplaced("this start has no goal after it"))),
                    );
                }
                Step::Record { len, record: second, .. } => {
                    let pair = start.and_then(|start| {
                        let second = second.map_err(|problem| problem.later_by(at))?;
                        let pair = Record {
                            start: start.start,
                            goal: Some(second.start),
                            moves: second.moves,
                        };
                        if start.moves.is_empty() {
                            Ok(pair)
                        } else {
                            Err(misplaced("the moves belong after the goal"))
                        }
                    });
                    return finished(at + len, pair);
                }
            }
        }
    }
}
