//! What every reader gives.

use std::fmt;

use super::{cursor::Problem, fields::Fields};
use crate::{AnyBoard, Board, BoardError, Cells, Move, Shape, board::Sealed};

/// What a reader made of the text that it moved the cursor past. Later text never changes it.
pub enum Step<'a> {
    Skip,
    Record { origin: Origin<'a>, record: Result<Record<'a>, Problem> },
}

/// One question from the input.
#[derive(Clone)]
pub struct Record<'a> {
    pub start: EitherBoard,
    /// It has the start's shape.
    pub goal: Option<EitherBoard>,
    /// `None` if there is no answer at all, or the command reads none.
    pub moves: Option<&'a [u8]>,
}

/// A record as the user wrote it, for output that keeps their fields.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Text,
    /// `raw` has no line ending.
    Row {
        raw: &'a [u8],
        values: &'a Fields,
    },
    Object {
        /// Empty if the object could not be parsed.
        raw: &'a [u8],
        names: &'a Fields,
        /// In the order of the first record's names.
        values: &'a Fields,
        /// A name that the first record does not have.
        stranger: Option<&'a [u8]>,
    },
}

/// A board of any size, which is a small one whenever it can be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EitherBoard {
    Small(Board),
    Large(AnyBoard),
}

/// Evaluates an expression for whichever board this is.
macro_rules! either {
    ($either:expr, $board:ident => $value:expr) => {
        match $either {
            EitherBoard::Small($board) => $value,
            EitherBoard::Large($board) => $value,
        }
    };
}

impl EitherBoard {
    pub fn small(&self) -> Option<Board> {
        if let Self::Small(board) = self { Some(*board) } else { None }
    }
}

impl Sealed for EitherBoard {}

impl Cells for EitherBoard {
    fn from_tiles(shape: Shape, tiles: &[u16]) -> Result<Self, BoardError> {
        match shape.size() {
            Some(_) => Board::from_tiles(shape, tiles).map(Self::Small),
            None => AnyBoard::from_tiles(shape, tiles).map(Self::Large),
        }
    }

    #[inline]
    fn shape(&self) -> Shape {
        either!(self, board => board.shape())
    }

    fn tile(&self, cell: usize) -> u16 {
        either!(self, board => board.tile(cell))
    }

    fn blank(&self) -> usize {
        either!(self, board => board.blank())
    }

    fn play(&mut self, step: Move) -> Option<u16> {
        either!(self, board => board.play(step))
    }

    fn can_reach(&self, goal: &Self) -> bool {
        AnyBoard::of(self).can_reach(&AnyBoard::of(goal))
    }
}

impl From<Board> for EitherBoard {
    #[inline]
    fn from(board: Board) -> Self {
        Self::Small(board)
    }
}

impl fmt::Display for EitherBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        either!(self, board => board.fmt(f))
    }
}
