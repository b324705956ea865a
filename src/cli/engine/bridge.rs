//! Today's reader behind the cursor's interface, until the readers have it themselves.

use std::fmt;

use crate::{
    AnyBoard, Board, Cells, Shape,
    cli::input::{self, Origin, Problem, Reader, lines},
};

#[derive(Clone)]
pub enum EitherBoard {
    Small(Board),
    #[allow(dead_code)]
    Large(AnyBoard),
}

impl EitherBoard {
    pub fn any(&self) -> AnyBoard {
        match self {
            Self::Small(board) => AnyBoard::of(board),
            Self::Large(board) => board.clone(),
        }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        match self {
            Self::Small(board) => board.shape(),
            Self::Large(board) => board.shape(),
        }
    }
}

impl fmt::Display for EitherBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.any().fmt(f)
    }
}

pub struct Record<'a> {
    pub start: EitherBoard,
    pub goal: Option<EitherBoard>,
    pub moves: Option<&'a [u8]>,
}

pub enum Stop {
    NeedMore,
    Problem(Problem),
}

pub enum Step<'a> {
    Skip,
    Record { origin: Origin<'a>, record: Result<Record<'a>, Problem> },
}

pub struct Cursor<'a> {
    text: &'a [u8],
    is_last: bool,
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], is_last: bool) -> Self {
        Self { text, is_last, offset: 0 }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn next_line(&mut self) -> Result<Option<lines::Line<'a>>, Stop> {
        let line = lines::first(self.text, self.is_last);
        self.offset = line.map_or(0, |line| line.len);
        if line.is_some() || self.is_last { Ok(line) } else { Err(Stop::NeedMore) }
    }

    #[inline]
    pub fn step<'r>(&mut self, reader: &'r mut Reader) -> Result<Step<'r>, Stop>
    where
        'a: 'r,
    {
        match reader.next(self.text, self.is_last) {
            input::Step::Incomplete => Err(Stop::NeedMore),
            input::Step::Fatal(problem) => Err(Stop::Problem(problem)),
            input::Step::Skip(len) => {
                self.offset = len;
                Ok(Step::Skip)
            }
            input::Step::Record { len, origin, record } => {
                self.offset = len;
                let record = record.map(|record| Record {
                    start: EitherBoard::Small(record.start),
                    goal: record.goal.map(EitherBoard::Small),
                    moves: Some(record.moves),
                });
                Ok(Step::Record { origin, record })
            }
        }
    }
}
