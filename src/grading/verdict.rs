//! The words of a grade.

use core::fmt;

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
    /// It ends on the goal, and no shorter solution is known, but one may exist. Only a grade that
    /// may rest on bounds has this verdict.
    Solved,
}

impl Verdict {
    /// Every verdict, in the order above.
    pub const ALL: &[Self] = &[
        Self::Optimal,
        Self::Longer,
        Self::Unfinished,
        Self::Illegal,
        Self::Unsolvable,
        Self::Solved,
    ];

    /// The name in lower case.
    #[inline]
    pub const fn name(self) -> &'static str {
        ["optimal", "longer", "unfinished", "illegal", "unsolvable", "solved"][self as usize]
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
    /// It is empty, or missing.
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
