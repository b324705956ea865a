//! Sets of boards to list or draw from. What a seed draws is promised for good.

pub(crate) mod any_size;
mod candidates;
pub(crate) mod fifteen;
mod levels;
pub(crate) mod population;
mod request;
mod shuffle;
#[cfg(test)]
mod tests;

use std::{fmt, ops::RangeInclusive};

pub use request::{Distances, DistancesError, Sample};
pub(crate) use {candidates::Candidates, request::Draw, shuffle::Numbers};

use self::{levels::Levels, shuffle::shuffled};
use crate::{Board, Error, index::board_at};

/// The boards of one selection, made as they are needed.
pub(crate) type Boards<'t, B> = Box<dyn Iterator<Item = Result<B, Error>> + Send + 't>;

/// One set of boards for a goal.
#[derive(Clone, PartialEq)]
pub(crate) enum Selection {
    Reachable,
    Unreachable,
    Distances(RangeInclusive<u8>),
}

impl Selection {
    /// Draws at each of several distances share a seed, but must not pick alike.
    pub(crate) fn stream(&self) -> u64 {
        match self {
            Self::Reachable => 0,
            Self::Unreachable => 1,
            Self::Distances(range) => 2 + u64::from(*range.start()),
        }
    }

    /// The board that stands for the reachable one with this number.
    pub(crate) fn board(&self, number: u64, goal: &Board) -> Board {
        let board = board_at(number, goal);
        // Exchanging two tiles pairs each reachable board with an unreachable one.
        if *self == Self::Unreachable { board.swap(1, 2) } else { board }
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reachable => f.write_str("solvable boards"),
            Self::Unreachable => f.write_str("unsolvable boards"),
            Self::Distances(range) if range.len() == 1 => write!(f, "distance {}", range.start()),
            Self::Distances(range) => write!(f, "distances {} to {}", range.start(), range.end()),
        }
    }
}

/// The numbers below `len`: all in order, or else those of a draw.
fn listed_or_drawn(
    len: usize,
    selection: &Selection,
    draw: Option<Draw>,
) -> Result<Box<dyn Iterator<Item = usize> + Send>, Error> {
    let Some(draw) = draw else { return Ok(Box::new(0..len)) };
    let members = shuffled(len as u32, draw.seed, selection.stream());
    Ok(Box::new(members.take(draw.count_among(len, selection)?).map(|member| member as usize)))
}
