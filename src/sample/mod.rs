//! Sets of boards to list or draw from.

mod candidates;
mod levels;
mod request;
mod shuffle;
#[cfg(test)]
mod tests;

use std::{fmt, ops::RangeInclusive, sync::Arc};

pub use request::{Distances, DistancesError, Sample};
pub(crate) use {
    candidates::Candidates,
    levels::Levels,
    request::Draw,
    shuffle::{Numbers, shuffled},
};

use crate::{
    board::{Board, SizeMismatch},
    index::board_at,
    table::Table,
};

/// The entries for each running count. It trades a short scan for each draw against 4 bytes.
const STRETCH: usize = 2048;

/// Which boards make up a [`Population`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// Those that can reach the goal.
    Reachable,
    /// Those that cannot.
    Unreachable,
    /// Those whose distance lies in this range.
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

/// The boards that a [`Selection`] picks for one goal.
#[derive(Clone)]
pub struct Population<'t> {
    goal: Board,
    section: &'t [u8],
    selection: Selection,
    len: usize,
    /// When selecting by distance, the members that come before each stretch of the section.
    members_before: Arc<[u32]>,
}

impl Table<'_> {
    /// The boards that `selection` picks for `goal`, to count, list or draw from.
    ///
    /// ```
    /// use tilebase::{Board, Selection, Size, Table};
    ///
    /// let (table, goal) = (Table::builtin(), Board::solved(Size::default()));
    /// let hard = table.population(&goal, Selection::Distances(30..=31))?;
    /// assert_eq!(hard.len(), 223);
    /// for board in hard.sample(10, 2024)? {
    ///     assert!(table.distance(&board, &goal)? >= Some(30));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table is for another size, or the size is 4x4: see [`Tablebase::sample`](crate::Tablebase::sample).
    pub fn population(
        &self,
        goal: &Board,
        selection: Selection,
    ) -> Result<Population<'_>, SizeMismatch> {
        let section = self.section(goal)?;
        let (mut len, mut members_before) = (section.len(), Vec::new());
        if let Selection::Distances(range) = &selection {
            len = 0;
            for stretch in section.chunks(STRETCH) {
                members_before.push(len as u32);
                len += count_within(range, stretch);
            }
        }
        Ok(Population {
            goal: *goal,
            section,
            selection,
            len,
            members_before: members_before.into(),
        })
    }
}

/// Counts in bytes, a few at a time, which the compiler turns into vector code.
fn count_within(range: &RangeInclusive<u8>, distances: &[u8]) -> usize {
    let (&low, &high) = (range.start(), range.end());
    let count = |few: &[u8]| {
        few.iter().map(|&distance| u8::from((low <= distance) & (distance <= high))).sum::<u8>()
    };
    distances.chunks(128).map(|few| usize::from(count(few))).sum()
}

impl<'t> Population<'t> {
    /// How many boards there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Every board, in a fixed order and in constant memory.
    pub fn iter(&self) -> impl Iterator<Item = Board> + use<'t> {
        let (goal, selection) = (self.goal, self.selection.clone());
        let (near, far) = match &selection {
            Selection::Distances(range) => (*range.start(), *range.end()),
            Selection::Reachable | Selection::Unreachable => (0, u8::MAX),
        };
        let members =
            (0..).zip(self.section).filter(move |(_, distance)| (near..=far).contains(distance));
        members.map(move |(index, _)| selection.board(index, &goal))
    }

    /// Draws `count` boards, uniformly and without repeats.
    ///
    /// A seed gives the same boards on every platform and in every release, and a larger `count`
    /// only adds boards at the end.
    ///
    /// # Errors
    ///
    /// If there are fewer than `count` boards.
    pub fn sample(
        &self,
        count: usize,
        seed: u64,
    ) -> Result<impl ExactSizeIterator<Item = Board>, TooFewBoards> {
        if count > self.len {
            return Err(TooFewBoards { wanted: count, available: self.len });
        }
        Ok(self.shuffled(seed).take(count))
    }

    /// Every board, in the order of a seed.
    pub(crate) fn shuffled(&self, seed: u64) -> impl ExactSizeIterator<Item = Board> + use<'t> {
        let population = self.clone();
        let members = shuffled(self.len as u32, seed, self.selection.stream());
        members.map(move |member| {
            population.selection.board(population.index_of(member) as u64, &population.goal)
        })
    }

    /// The index of the entry that has `member` members before it.
    fn index_of(&self, member: u32) -> usize {
        let Selection::Distances(range) = &self.selection else { return member as usize };
        let stretch = self.members_before.partition_point(|&before| before <= member) - 1;
        let (mut index, mut left) =
            (stretch * STRETCH, (member - self.members_before[stretch]) as usize);
        for stride in [128, 16, 1] {
            for distances in self.section[index..].chunks(stride) {
                let Some(rest) = left.checked_sub(count_within(range, distances)) else { break };
                (index, left) = (index + stride, rest);
            }
        }
        index
    }
}

impl fmt::Debug for Population<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Population")
            .field("goal", &self.goal)
            .field("selection", &self.selection)
            .finish_non_exhaustive()
    }
}

/// A sample cannot be larger than its population.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooFewBoards {
    /// The boards asked for.
    pub wanted: usize,
    /// The boards that exist.
    pub available: usize,
}

impl fmt::Display for TooFewBoards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "asked for {} boards, but the number available is {}",
            self.wanted, self.available
        )
    }
}

impl core::error::Error for TooFewBoards {}
