//! The index: from a start and a goal to the place of their entry, and back.

mod frame;
mod position;
#[cfg(feature = "std")]
mod vector;

pub(crate) use frame::{Frame, homes};
#[cfg(feature = "std")]
pub(crate) use frame::{Symmetry, lay_down};
#[cfg(feature = "std")]
pub(crate) use position::reachable_parity;
pub(crate) use position::{Position, section_len};

use crate::board::{Board, SizeMismatch};

/// Numbers the `cells! / 2` boards that can reach `goal`, from 0 and with no gaps. Gives `None` for
/// a board that cannot, which parity alone decides.
///
/// The number is the place of the board's entry in its section of a table file.
///
/// ```
/// use tilebase::{Board, rank, unrank};
///
/// let goal: Board = "123456780".parse()?;
/// let start: Board = "234150768".parse()?;
/// let index = rank(&start, &goal)?.expect("this start is solvable");
/// assert_eq!(unrank(index, &goal), Some(start));
/// assert_eq!(rank(&"213456780".parse()?, &goal)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the boards differ in size.
pub fn rank(start: &Board, goal: &Board) -> Result<Option<usize>, SizeMismatch> {
    SizeMismatch::check(goal.size(), start.size())?;
    let (position, reachable) = Position::of(start, goal);
    Ok(reachable.then(|| position.index(goal.size())))
}

/// The board that [`rank`] gives this number, or `None` from `cells! / 2` on.
pub fn unrank(index: usize, goal: &Board) -> Option<Board> {
    let home = Frame::of(goal).home.into();
    (index < section_len(goal.size()))
        .then(|| Position::at(goal.size().stored(), home, index).board(goal))
}

/// Where the section that serves `goal` begins among a table's entries.
#[inline]
pub(crate) fn section_start(goal: &Board) -> usize {
    usize::from(Frame::of(goal).section) * section_len(goal.size())
}

/// Where a pair's entry lies among a table's entries, and whether the goal is reachable.
///
/// An unreachable pair gets some place too. Half of all pairs are, so reading it and throwing the
/// byte away is cheaper than a branch.
#[inline(always)]
pub(crate) fn locate(start: &Board, goal: &Board) -> (usize, bool) {
    #[cfg(feature = "std")]
    return vector::locate(start, goal);
    #[cfg(not(feature = "std"))]
    {
        let (position, reachable) = Position::of(start, goal);
        (section_start(goal) + position.index(goal.size()), reachable)
    }
}
