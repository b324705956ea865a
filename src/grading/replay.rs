//! All that can be said of an answer with no table.

use core::fmt;

use super::{
    letters::play_letters,
    play::{Fault, Player},
};
use crate::{
    board::{Board, Cells, SizeMismatch},
    grading::answer::claims_unsolvable,
    spelling::Notation,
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

impl Verdict {
    /// Every verdict, in the order above.
    pub const ALL: &[Self] =
        &[Self::Optimal, Self::Longer, Self::Unfinished, Self::Illegal, Self::Unsolvable];

    /// The name in lower case.
    #[inline]
    pub const fn name(self) -> &'static str {
        ["optimal", "longer", "unfinished", "illegal", "unsolvable"][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why an answer is right or wrong. It displays as its name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It ends on the goal.
    Solved,
    /// It says that there is no solution, and there is none.
    RightClaim,
    /// It says that there is no solution, but there is one.
    FalseClaim,
    /// It gives moves, but there is no solution.
    NoClaim,
    /// It ends on another board.
    Elsewhere,
    /// It has a move that cannot be made.
    Impossible,
    /// It has something that is no move.
    Unreadable,
    /// It is empty.
    Empty,
}

impl Reason {
    /// Whether the answer is right: it solves the board, or says truly that nothing does.
    #[inline]
    pub const fn is_correct(self) -> bool {
        matches!(self, Self::Solved | Self::RightClaim)
    }

    /// The name in snake case.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::RightClaim => "right_claim",
            Self::FalseClaim => "false_claim",
            Self::NoClaim => "no_claim",
            Self::Elsewhere => "elsewhere",
            Self::Impossible => "impossible",
            Self::Unreadable => "unreadable",
            Self::Empty => "empty",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An answer played out. It needs no table and no search, so it is as quick on 4x4 as on 3x3.
///
/// It tells whether the answer is right. Only whether it is the shortest takes a distance.
///
/// ```
/// use tilebase::{Board, Notation, Reason, Replay, Verdict};
///
/// let (start, goal): (Board, Board) = ("123456078".parse()?, "123456780".parse()?);
/// let replay = Replay::new(&start, &goal, "Answer: Up, Down, Right, Right", Notation::Blank)?;
/// assert_eq!((replay.reason, replay.played), (Reason::Solved, 4));
/// assert_eq!(replay.verdict(Some(2)), Verdict::Longer);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// Why the answer is right or wrong.
    pub reason: Reason,
    /// The legal moves played. An illegal one ends the replay; reaching the goal does not.
    pub played: usize,
    /// The board where the replay ended.
    pub end: Board,
}

impl Replay {
    /// Reads an answer and makes its moves. Bytes that are not UTF-8 are letters of no move.
    ///
    /// # Errors
    ///
    /// If the boards differ in size.
    #[inline]
    pub fn new(
        start: &Board,
        goal: &Board,
        answer: impl AsRef<[u8]>,
        notation: Notation,
    ) -> Result<Self, SizeMismatch> {
        SizeMismatch::check(goal.size(), start.size())?;
        Ok(Self::of(start, goal, answer.as_ref(), notation))
    }

    /// The boards must have one size.
    #[inline]
    pub(crate) fn of(start: &Board, goal: &Board, answer: &[u8], notation: Notation) -> Self {
        let word = answer.trim_ascii();
        let Some((played, end)) = play_letters(start, word, notation) else {
            return Self::read_in_full(start, goal, answer, notation);
        };
        let fault = (played < word.len()).then_some(Fault::Impossible);
        Self { reason: reason_for(&end, goal, fault, word.is_empty()), played, end }
    }

    fn read_in_full(start: &Board, goal: &Board, answer: &[u8], notation: Notation) -> Self {
        if claims_unsolvable(answer) {
            let is_false = start.can_reach(goal);
            let reason = if is_false { Reason::FalseClaim } else { Reason::RightClaim };
            return Self { reason, played: 0, end: *start };
        }
        let mut player = Player::new(start, answer, notation);
        player.by_ref().for_each(drop);
        let Player { board: end, played, fault, is_empty, .. } = player;
        Self { reason: reason_for(&end, goal, fault, is_empty), played, end }
    }

    /// The verdict, given the start's distance from the goal.
    #[inline]
    pub fn verdict(&self, best: Option<u8>) -> Verdict {
        match (self.reason, best) {
            (_, None) => Verdict::Unsolvable,
            (Reason::Solved, Some(best)) if self.played == usize::from(best) => Verdict::Optimal,
            (Reason::Solved, _) => Verdict::Longer,
            (Reason::Impossible | Reason::Unreadable, _) => Verdict::Illegal,
            _ => Verdict::Unfinished,
        }
    }
}

/// The reason of an answer that makes no claim.
#[inline]
fn reason_for(end: &Board, goal: &Board, fault: Option<Fault>, is_empty: bool) -> Reason {
    match fault {
        None if end == goal => Reason::Solved,
        None if is_empty => Reason::Empty,
        Some(Fault::Unreadable) => Reason::Unreadable,
        _ if !end.can_reach(goal) => Reason::NoClaim,
        Some(Fault::Impossible) => Reason::Impossible,
        None => Reason::Elsewhere,
    }
}
