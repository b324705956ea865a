//! Grading answers.

use super::Tablebase;
use crate::{AnswerFormat, Board, Error, Grade, Order, Pairs, Replay, UNREACHABLE, grading::grade};

impl Tablebase {
    /// Grades an answer, given as text. Text that cannot be read is an illegal move, not an error.
    ///
    /// `format` is a [`Notation`](crate::Notation), or an [`AnswerFormat`] for a model's whole reply.
    ///
    /// ```
    /// use tilebase::{AnswerFormat, Notation, Reason, Tablebase, Verdict};
    ///
    /// let (tablebase, start, goal) = (Tablebase::new(), "123456078".parse()?, "123456780".parse()?);
    /// assert_eq!(tablebase.check(&start, &goal, "r", Notation::Blank)?.reason, Reason::Elsewhere);
    ///
    /// let format = AnswerFormat::new(Notation::Blank).in_reply();
    /// let grade = tablebase.check(&start, &goal, "Up? No. <answer>RR</answer>", format)?;
    /// assert_eq!(grade.verdict, Verdict::Optimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(
        &self,
        start: &Board,
        goal: &Board,
        answer: impl AsRef<[u8]>,
        format: impl Into<AnswerFormat>,
    ) -> Result<Grade, Error> {
        self.grade(start, goal, answer.as_ref(), &format.into())
    }

    /// Appends the grade of each pair's answer, which `answer` gives by its row.
    pub fn check_many<'a>(
        &self,
        pairs: Pairs,
        answer: impl Fn(usize) -> &'a [u8] + Sync,
        format: impl Into<AnswerFormat>,
        grades: &mut Vec<Grade>,
    ) -> Result<(), Error> {
        let format = format.into();
        self.batch(pairs, grades, None, &|tablebase, row, start, goal| {
            tablebase.grade(start, goal, answer(row), &format)
        })
    }

    /// Appends the replay of each pair's answer, and the pair's distance: all that
    /// [`Replay::verdict`] needs. It takes one distance a pair, where [`Tablebase::check_many`] takes
    /// up to nine to find a first mistake. On 4x4, each is a search.
    pub fn replay_many<'a>(
        &self,
        pairs: Pairs,
        answer: impl Fn(usize) -> &'a [u8] + Sync,
        format: impl Into<AnswerFormat>,
        replays: &mut Vec<(Replay, Option<u8>)>,
    ) -> Result<(), Error> {
        let format = format.into();
        let mut looked_up = Vec::new();
        if self.cache.get(pairs.size().shape())?.is_some_and(|opened| opened.is_own) {
            // A bad row is met again below, once those before it have been replayed.
            if let Err(Error::Interrupted) = self.distances(pairs, &mut looked_up) {
                return Err(Error::Interrupted);
            }
        }
        self.batch(pairs, replays, None, &|tablebase, row, start, goal| {
            let best = match looked_up.get(row) {
                Some(&distance) => (distance != UNREACHABLE).then_some(distance),
                None => tablebase.sound_distance(start, goal)?,
            };
            let answer = format.answer_in_bytes(answer(row));
            Ok((Replay::of(start, goal, &answer, format.notation()), best))
        })
    }

    fn grade(
        &self,
        start: &Board,
        goal: &Board,
        text: &[u8],
        format: &AnswerFormat,
    ) -> Result<Grade, Error> {
        let answer = format.answer_in_bytes(text);
        grade(|board| self.sound_distance(board, goal), start, goal, &answer, format.notation())
    }

    /// A file with sound checksums may still have been written wrong, and no verdict may rest on an
    /// entry that its neighbours contradict.
    #[inline]
    fn sound_distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>, Error> {
        match self.distance_table(start, goal)? {
            Some(opened) if !opened.is_own => self.walked(opened, start, goal, |walk| {
                walk.hint(Order::default()).map(|_| walk.distance)
            }),
            _ => self.distance(start, goal),
        }
    }
}
