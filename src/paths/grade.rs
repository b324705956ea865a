//! Grades somebody's moves by replaying them.

use core::{fmt, iter};

use crate::{
    board::{Board, Move, SizeMismatch},
    spelling::{
        Notation,
        answer::{Instruction, claims_unsolvable, instructions},
    },
    table::Table,
};

/// How an answer did. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It ends on the goal, in the fewest moves.
    Optimal,
    /// It ends on the goal, in more moves than needed.
    Longer,
    /// It ends somewhere else, or wrongly claims that there is no solution.
    Unfinished,
    /// It has a move that cannot be made or cannot be read.
    Illegal,
    /// No moves lead to the goal, whatever the answer says.
    Unsolvable,
}

#[cfg(feature = "cli")]
impl Verdict {
    pub(crate) const ALL: [Self; 5] =
        [Self::Optimal, Self::Longer, Self::Unfinished, Self::Illegal, Self::Unsolvable];
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["optimal", "longer", "unfinished", "illegal", "unsolvable"][*self as usize])
    }
}

/// What [`Table::check`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// The legal moves played. An illegal one ends the replay; reaching the goal does not.
    pub played: usize,
    /// The distance from the start, or `None` if the goal is unreachable.
    pub best: Option<u8>,
    /// The distance from where the replay ended, or `None` if the goal is unreachable.
    pub left: Option<u8>,
    /// The number, from 1, of the first move that was illegal or did not lead closer.
    pub first_mistake: Option<usize>,
    /// The board where the replay ended.
    pub end: Board,
}

impl Table<'_> {
    /// Grades an answer, given as text.
    ///
    /// It may have letters in any case, run lengths, words, a numbered list, or, under
    /// [`Notation::Number`], tiles. `unsolvable` and `-1` claim that there is no solution. Text that
    /// cannot be read is an illegal move, not an error.
    ///
    /// ```
    /// use tilebase::{Board, Notation, Table, Verdict};
    ///
    /// let (start, goal): (Board, Board) = ("123456078".parse()?, "123456780".parse()?);
    /// let grade = Table::builtin().check(&start, &goal, "1. Up 2. Down 3. Right 4. Right", Notation::Blank)?;
    /// assert_eq!((grade.verdict, grade.played, grade.best), (Verdict::Longer, 4, Some(2)));
    /// assert_eq!(grade.first_mistake, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match.
    pub fn check(
        &self,
        start: &Board,
        goal: &Board,
        answer: &str,
        notation: Notation,
    ) -> Result<Grade, SizeMismatch> {
        grade(|board| self.distance(board, goal), start, goal, answer.as_bytes(), notation)
    }
}

/// `distance` gives that of a board from the goal.
pub(crate) fn grade<E>(
    distance: impl Fn(&Board) -> Result<Option<u8>, E>,
    start: &Board,
    goal: &Board,
    answer: &[u8],
    notation: Notation,
) -> Result<Grade, E> {
    let best = distance(start)?;
    let is_claim = claims_unsolvable(answer);
    let (mut end, mut played, mut first_mistake, mut illegal) = (*start, 0, None, false);
    let single_moves =
        instructions(if is_claim { &[] } else { answer }, notation).flat_map(|instruction| {
            iter::repeat_n(
                instruction,
                if let Instruction::Go(_, times) = instruction { times } else { 1 },
            )
        });
    for instruction in single_moves {
        let next = play(&end, instruction);
        if let (Some(best), None) = (best, first_mistake) {
            let left = next.as_ref().map(&distance).transpose()?.flatten();
            let is_optimal =
                left.is_some_and(|left| usize::from(left) + played + 1 == usize::from(best));
            first_mistake = (!is_optimal).then_some(played + 1);
        }
        let Some(next) = next else {
            illegal = true;
            break;
        };
        (end, played) = (next, played + 1);
    }
    let verdict = match best {
        None => Verdict::Unsolvable,
        _ if illegal => Verdict::Illegal,
        _ if is_claim || end != *goal => Verdict::Unfinished,
        Some(best) if played == usize::from(best) => Verdict::Optimal,
        _ => Verdict::Longer,
    };
    Ok(Grade { verdict, played, best, left: distance(&end)?, first_mistake, end })
}

fn play(board: &Board, instruction: Instruction) -> Option<Board> {
    match instruction {
        Instruction::Go(step, _) => board.slide(step),
        Instruction::Slide(tile) => {
            let moves_it = |&step: &Move| board.tile_moved_by(step).map(usize::from) == Some(tile);
            board.slide(Move::ALL.into_iter().find(moves_it)?)
        }
        Instruction::Unreadable => None,
    }
}
