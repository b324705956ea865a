//! The ways to write moves.

use core::{
    fmt::{self, Write},
    str::FromStr,
};

use crate::board::{Cells, Move, padded};

/// How moves are written. People disagree on what `u` means, so it is always explicit.
///
/// ```
/// use tilebase::{Board, Notation, Order, Table};
///
/// let (start, goal): (Board, Board) = ("123456078".parse()?, "123456780".parse()?);
/// let solution = Table::builtin().solve(&start, &goal, Order::default())?.expect("solvable");
/// assert_eq!(solution.display(Notation::Blank).to_string(), "rr");
/// assert_eq!(solution.display(Notation::Tile).to_string(), "L2");
/// assert_eq!(solution.display("number".parse()?).to_string(), "7 8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `udlr`: the way the blank goes.
    #[default]
    Blank,
    /// `UDLR`: the way the tile goes, with run lengths, such as `R2D`.
    Tile,
    /// The tiles that move, such as `5 8`.
    Number,
    /// The boards passed through, such as `123456708 -> 123456780`. A solution begins with its start,
    /// and a hint gives the boards that are one optimal move on, parted by `or`.
    Boards,
}

impl Notation {
    /// Every notation, in the order above.
    pub const ALL: &[Self] = &[Self::Blank, Self::Tile, Self::Number, Self::Boards];

    /// The name in lower case, which [`str::parse`] reads.
    pub const fn name(self) -> &'static str {
        ["blank", "tile", "number", "boards"][self as usize]
    }

    /// Moves that are legal one after another from `start`, as text. Tiles and boards end at a move
    /// that is not.
    pub fn display_path(self, start: &impl Cells, path: &[Move]) -> impl fmt::Display {
        fmt::from_fn(move |f| padded(f, |out| self.write_path(start, path, out)))
    }

    /// Moves that are each legal from `start`, such as those of a hint, as text.
    pub fn display_choices(self, start: &impl Cells, choices: &[Move]) -> impl fmt::Display {
        let between = ["", "", " ", " or "][self as usize];
        let write = move |out: &mut dyn Write, (number, &step): (usize, &Move)| {
            out.write_str(if number == 0 { "" } else { between })?;
            let mut board = start.clone();
            board.play(step);
            if self == Self::Boards {
                write!(out, "{board}")
            } else {
                self.write_path(start, &[step], out)
            }
        };
        fmt::from_fn(move |f| {
            padded(f, |out| choices.iter().enumerate().try_for_each(|it| write(out, it)))
        })
    }

    fn write_path(self, start: &impl Cells, path: &[Move], out: &mut dyn Write) -> fmt::Result {
        match self {
            Self::Blank => path.iter().try_for_each(|step| out.write_char(step.letter())),
            Self::Tile => path.chunk_by(|a, b| a == b).try_for_each(|run| {
                out.write_char(run[0].opposite().letter().to_ascii_uppercase())?;
                if run.len() > 1 { write!(out, "{}", run.len()) } else { Ok(()) }
            }),
            Self::Number => {
                let mut board = start.clone();
                let mut tiles = path.iter().map_while(|&step| board.play(step)).enumerate();
                tiles.try_for_each(|(number, tile)| {
                    write!(out, "{}{tile}", if number == 0 { "" } else { " " })
                })
            }
            Self::Boards => {
                let mut board = start.clone();
                write!(out, "{board}")?;
                path.iter()
                    .map_while(|&step| board.play(step).map(|_| write!(out, " -> {board}")))
                    .collect()
            }
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::ALL.iter().copied().find(|notation| notation.name() == text).ok_or(NotationError)
    }
}

/// The text does not name a [`Notation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotationError;

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a notation is blank, tile, number or boards")
    }
}

impl core::error::Error for NotationError {}
