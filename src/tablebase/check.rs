//! Grading answers.

use std::{cell::Cell, ops::Range};

use super::Tablebase;
use crate::{
    AnswerFormat, Board, Cells, Error, Grade, Notation, Pairs, Reason, UNREACHABLE,
    grading::{Letters, Span, exactly},
};

/// The text that a thread takes at a time. A batch can be interrupted between two such tasks.
const TASK_BYTES: usize = 1 << 18;

/// How to grade. A [`Notation`] or an [`AnswerFormat`] turns into one.
///
/// ```
/// use tilebase::{Board, Detail, Rubric, Tablebase};
///
/// let (start, goal): (Board, Board) = ("123456078".parse()?, "123456780".parse()?);
/// let rubric = Rubric { detail: Detail::Trace, ..Rubric::default() };
/// let trace = Tablebase::new().check(&start, &goal, "Right, Up", rubric)?.trace.expect("asked for");
/// assert_eq!((&trace.parsed[..], trace.distances), ("ru", vec![Some(2), Some(1), Some(2)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rubric {
    /// How the answers are written.
    pub format: AnswerFormat,
    /// How much of a grade is wanted.
    pub detail: Detail,
    /// Whether a grade may rest on bounds that have not met. Otherwise that is [`Error::Unproved`].
    pub bounds: bool,
}

/// How much of a [`Grade`] is filled in. Each level takes more distances, and past 12 cells each of
/// those is a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// All that the start's distance tells: not `left`, `first_mistake` or `trace`.
    Verdict,
    /// Also `left` and `first_mistake`, which take a few more for an answer that is not optimal.
    #[default]
    Mistakes,
    /// Also `trace`, which takes one for each move from the first mistake on.
    Trace,
}

impl From<AnswerFormat> for Rubric {
    fn from(format: AnswerFormat) -> Self {
        Self { format, ..Self::default() }
    }
}

impl From<Notation> for Rubric {
    fn from(notation: Notation) -> Self {
        AnswerFormat::new(notation).into()
    }
}

impl Tablebase {
    /// Grades an answer, at any size. Text that cannot be read is an illegal move, not an error.
    ///
    /// ```
    /// use tilebase::{AnswerFormat, Board, Notation, Reason, Tablebase, Verdict};
    ///
    /// let (start, goal): (Board, Board) = ("123456078".parse()?, "123456780".parse()?);
    /// let tablebase = Tablebase::new();
    /// assert_eq!(tablebase.check(&start, &goal, "r", Notation::Blank)?.reason, Reason::Elsewhere);
    ///
    /// let format = AnswerFormat::new(Notation::Blank).in_reply();
    /// let grade = tablebase.check(&start, &goal, "Up? No. <answer>RR</answer>", format)?;
    /// assert_eq!(grade.verdict, Verdict::Optimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check<B: Cells>(
        &self,
        start: &B,
        goal: &B,
        answer: impl AsRef<[u8]>,
        rubric: impl Into<Rubric>,
    ) -> Result<Grade<B>, Error> {
        self.grade(start, goal, Some(answer.as_ref()), &rubric.into())
    }

    /// Like [`Tablebase::check`], for an answer that may be missing. Such a one is never correct.
    pub fn grade<B: Cells>(
        &self,
        start: &B,
        goal: &B,
        answer: Option<&[u8]>,
        rubric: &Rubric,
    ) -> Result<Grade<B>, Error> {
        self.grade_given((start, goal), answer, rubric, None, &Cell::new(0))
    }

    /// Appends the grade of each pair's answer, which `answer` gives by its row.
    pub fn check_many<'a>(
        &self,
        pairs: Pairs,
        answer: impl Fn(usize) -> &'a [u8] + Sync,
        rubric: impl Into<Rubric>,
        grades: &mut Vec<Grade>,
    ) -> Result<(), Error> {
        self.grade_many(pairs, |row| Some(answer(row)), &rubric.into(), grades)
    }

    /// Like [`Tablebase::check_many`], for answers that may be missing.
    pub fn grade_many<'a>(
        &self,
        pairs: Pairs,
        answer: impl Fn(usize) -> Option<&'a [u8]> + Sync,
        rubric: &Rubric,
        grades: &mut Vec<Grade>,
    ) -> Result<(), Error> {
        if self.strategy(pairs.size().shape())?.is_slow() {
            return self.batch(pairs, grades, None, &|tablebase, row, start, goal| {
                tablebase.grade(start, goal, answer(row), rubric)
            });
        }
        // A row costs about as much as 64 bytes of its answer do.
        let bytes: usize =
            (0..pairs.len()).map(|row| 64 + answer(row).map_or(0, <[u8]>::len)).sum();
        let task_rows = pairs.len().div_ceil(bytes / TASK_BYTES + 1).max(1);
        self.spread(pairs.len(), task_rows, grades, |rows, grades| {
            self.grade_rows(pairs, rows, &answer, rubric, grades)
        })
    }

    /// Adds what its searches generate to `nodes`. `span` is that of the start, if it is known.
    pub(crate) fn grade_given<B: Cells>(
        &self,
        (start, goal): (&B, &B),
        text: Option<&[u8]>,
        rubric: &Rubric,
        span: Option<Span>,
        nodes: &Cell<u64>,
    ) -> Result<Grade<B>, Error> {
        let measure = |board: &B| self.measure(board, goal, nodes);
        let admit = |span: Span| match span {
            Some((lower, upper)) if lower < upper && !rubric.bounds => {
                Err(Error::Unproved { lower, upper })
            }
            _ => Ok(()),
        };
        let span = span.map_or_else(|| measure(start), Ok)?;
        let (candidate, style) = (rubric.format.candidate(text), &rubric.format.style);
        let answer = candidate.as_deref().map_err(|&reason| reason);
        let mut grade = Grade::new(start, goal, answer, style, span);
        admit(grade.bounds)?;
        if rubric.detail >= Detail::Mistakes {
            admit(grade.find_mistake((start, goal), answer, style, &measure)?)?;
        }
        if rubric.detail == Detail::Trace {
            grade.retrace(start, answer, style, &measure)?;
        }
        Ok(grade)
    }

    /// Appends the grades of some rows of a size that is looked up, on this thread.
    #[inline]
    pub(crate) fn grade_rows<'a>(
        &self,
        pairs: Pairs,
        rows: Range<usize>,
        answer: impl Fn(usize) -> Option<&'a [u8]>,
        rubric: &Rubric,
        grades: &mut Vec<Grade>,
    ) -> Result<(), Error> {
        let opened = self.cache.require(pairs.size().shape())?;
        self.vouch_all(opened, grades, |inner, grades| {
            let mut distances = Vec::new();
            if opened.is_own {
                // A bad row is met again below, once those before it have been graded.
                inner.distances(pairs.slice(rows.clone()), &mut distances).ok();
            }
            let letters = Letters::new(pairs.size(), rubric.format.notation())
                .filter(|_| !rubric.format.is_reply() && rubric.detail < Detail::Trace);
            let mut goal = Board::solved(pairs.size());
            for (place, row) in rows.enumerate() {
                let span = distances
                    .get(place)
                    .map(|&distance| exactly(Some(distance).filter(|&it| it != UNREACHABLE)));
                let text = answer(row);
                // Most answers in bulk are a solver's. The lookup has found the row's boards valid.
                if let (Some(letters), Some(word), Some(span @ Some((best, _)))) =
                    (&letters, text.map(<[u8]>::trim_ascii), span)
                    && word.len() == best as usize
                    && let tiles = pairs.tiles(row)
                    && letters.solves(tiles, word)
                {
                    if tiles[1] != goal.packed() {
                        goal = pairs.get(row)?.1;
                    }
                    let left = (rubric.detail == Detail::Mistakes).then_some(0);
                    grades.push(Grade {
                        left,
                        ..Grade::of_replay((Reason::Solved, word.len(), goal), span)
                    });
                    continue;
                }
                let (start, goal) = pairs.get(row)?;
                grades.push(inner.grade_given(
                    (&start, &goal),
                    text,
                    rubric,
                    span,
                    &Cell::new(0),
                )?);
            }
            Ok(())
        })
    }

    fn measure<B: Cells>(&self, start: &B, goal: &B, nodes: &Cell<u64>) -> Result<Span, Error> {
        if let Some((start, goal)) = Board::of(start).zip(Board::of(goal))
            && let Some(opened) = self.distance_table(&start, &goal)?
        {
            return self
                .walked(opened, &start, &goal, |walk| opened.sound_distance(&walk))
                .map(exactly);
        }
        let found = self.search(start, goal)?;
        nodes.set(nodes.get() + found.as_ref().map_or(0, |found| found.nodes));
        Ok(found.map(|found| (found.lower, found.upper)))
    }
}
