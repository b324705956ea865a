//! Grading answers.

use super::{Error, Tablebase};
use crate::{Board, Grade, Notation, Pairs, paths::grade};

impl Tablebase {
    /// Grades an answer, given as text. Text that cannot be read is an illegal move, not an error.
    pub fn check(
        &self,
        start: &Board,
        goal: &Board,
        answer: impl AsRef<[u8]>,
        notation: Notation,
    ) -> Result<Grade, Error> {
        grade(|board| self.distance(board, goal), start, goal, answer.as_ref(), notation)
    }

    /// Appends the grade of each pair's answer, which `answer` gives by its row.
    pub fn check_many<'a>(
        &self,
        pairs: Pairs,
        answer: impl Fn(usize) -> &'a [u8] + Sync,
        notation: Notation,
        grades: &mut Vec<Grade>,
    ) -> Result<(), Error> {
        self.batch(pairs, grades, None, &|row, start, goal| {
            self.check(start, goal, answer(row), notation)
        })
    }
}
