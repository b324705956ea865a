//! What to draw.

use std::{
    fmt,
    ops::{RangeFrom, RangeInclusive},
    str::FromStr,
};

use super::Selection;
use crate::Error;

/// Which boards [`Tablebase::sample`](crate::Tablebase::sample) gives. They are those that can
/// reach the goal, unless the last of [`within`](Self::within), [`at_each`](Self::at_each),
/// [`unreachable`](Self::unreachable) and [`scrambled`](Self::scrambled) says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Sample {
    /// `None` for all, in a fixed order.
    pub(crate) draw: Option<Draw>,
    scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Draw {
    pub count: usize,
    pub seed: u64,
    /// Whether fewer boards will do.
    pub up_to: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    Reachable,
    Unreachable,
    Within(Distances),
    AtEach(Distances),
    Scrambled(u32),
}

impl Draw {
    /// How many boards to draw, of the `available` ones that `selection` has.
    pub fn count_among(self, available: usize, selection: &Selection) -> Result<usize, Error> {
        if self.up_to || self.count <= available {
            return Ok(self.count.min(available));
        }
        Err(Error::TooFewBoards { selection: selection.to_string(), wanted: self.count, available })
    }
}

impl Sample {
    /// `count` boards, uniformly and without repeats. A seed gives the same boards on every platform
    /// and in every release, and a larger `count` only adds boards at the end.
    pub fn of(count: usize, seed: u64) -> Self {
        Self { draw: Some(Draw { count, seed, up_to: false }), scope: Scope::Reachable }
    }

    /// Every board, in a fixed order.
    pub fn all() -> Self {
        Self { draw: None, scope: Scope::Reachable }
    }

    /// From the boards at these distances, taken together.
    pub fn within(self, distances: impl Into<Distances>) -> Self {
        Self { scope: Scope::Within(distances.into()), ..self }
    }

    /// The whole count at each of these distances, nearest first.
    pub fn at_each(self, distances: impl Into<Distances>) -> Self {
        Self { scope: Scope::AtEach(distances.into()), ..self }
    }

    /// From the boards that cannot reach the goal.
    pub fn unreachable(self) -> Self {
        Self { scope: Scope::Unreachable, ..self }
    }

    /// Each board is where `moves` random moves from the goal end, none of which undoes the last. Such
    /// boards are not uniform, may be nearer than that, and may repeat. They cannot be listed.
    pub fn scrambled(self, moves: u32) -> Self {
        Self { scope: Scope::Scrambled(moves), ..self }
    }

    /// Where there are fewer boards than the count, all that there are instead of an error.
    pub fn up_to(self) -> Self {
        Self { draw: self.draw.map(|draw| Draw { up_to: true, ..draw }), ..self }
    }

    /// The moves of each board, if they are scrambles.
    pub(crate) fn scramble(&self) -> Option<u32> {
        if let Scope::Scrambled(moves) = self.scope { Some(moves) } else { None }
    }

    /// The sets to draw from, one after another. `farthest` is asked only if it matters.
    pub(crate) fn selections<E>(
        &self,
        farthest: impl Fn() -> Result<u8, E>,
    ) -> Result<Vec<Selection>, E> {
        Ok(match self.scope {
            Scope::Reachable | Scope::Scrambled(_) => vec![Selection::Reachable],
            Scope::Unreachable => vec![Selection::Unreachable],
            Scope::Within(Distances { near, far }) => {
                let far = far.or(near.map(|_| u8::MAX));
                let near = near.map_or_else(farthest, Ok)?;
                vec![Selection::Distances(near..=far.unwrap_or(near))]
            }
            // An empty range has no boards, which is an error wherever some are asked for.
            Scope::AtEach(Distances { near: Some(near), far: Some(far) }) if far < near => {
                vec![Selection::Distances(near..=far)]
            }
            Scope::AtEach(Distances { near, far }) => {
                let near = near.map_or_else(&farthest, Ok)?;
                let far = far.map_or_else(|| Ok(farthest()?.max(near)), Ok)?;
                (near..=far).map(|distance| Selection::Distances(distance..=distance)).collect()
            }
        })
    }
}

/// A range of distances, which may end at the farthest that a goal has. The default is all of them.
///
/// ```
/// use tilebase::Distances;
///
/// assert_eq!("20..25".parse(), Ok(Distances::from(20..=25)));
/// assert_eq!("25..max".parse(), Ok(Distances::from(25..)));
/// assert_eq!("max".parse(), Ok(Distances::FARTHEST));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distances {
    /// At either end, `None` is the farthest.
    near: Option<u8>,
    far: Option<u8>,
}

impl Distances {
    /// Only the farthest distance.
    pub const FARTHEST: Self = Self { near: None, far: None };
}

impl Default for Distances {
    fn default() -> Self {
        Self::from(0..)
    }
}

impl From<RangeInclusive<u8>> for Distances {
    fn from(range: RangeInclusive<u8>) -> Self {
        Self { near: Some(*range.start()), far: Some(*range.end()) }
    }
}

impl From<RangeFrom<u8>> for Distances {
    fn from(range: RangeFrom<u8>) -> Self {
        Self { near: Some(range.start), far: None }
    }
}

/// Reads `20`, `max`, or `20..25`, which includes both ends. Either end may be left out.
impl FromStr for Distances {
    type Err = DistancesError;

    fn from_str(text: &str) -> Result<Self, DistancesError> {
        let end = |text: &str, left_out| match text {
            "" => Ok(left_out),
            "max" => Ok(None),
            number => number.parse().map(Some).map_err(|_| DistancesError),
        };
        let (near, far) = text.split_once("..").unwrap_or((text, text));
        let (near, far) = (end(near, Some(0))?, end(far, None)?);
        let is_rising = far.is_none_or(|far| near.is_some_and(|near| near <= far));
        if is_rising && !text.is_empty() { Ok(Self { near, far }) } else { Err(DistancesError) }
    }
}

/// The text is not a range of [`Distances`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DistancesError;

impl fmt::Display for DistancesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("give a distance from 0 to 255, such as 20, or a range, such as 20..25 or 20..; max is the farthest")
    }
}

impl std::error::Error for DistancesError {}
