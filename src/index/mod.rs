//! The index: from a start and a goal to the place of their entry, and back.

mod carry;
mod frame;
mod position;
#[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod vector;
mod weights;

use core::hint::select_unpredictable;

pub(crate) use frame::{Frame, homes};
#[cfg(feature = "std")]
pub(crate) use frame::{Symmetry, lay_down};
pub(crate) use position::Position;
#[cfg(feature = "std")]
pub(crate) use position::reachable_parity;
pub(crate) use weights::{reachable_boards, section_len};

use crate::board::{Board, Shape, SizeMismatch};

/// Numbers the `cells! / 2` boards that can reach `goal`, from 0 and with no gaps. Gives `None` for
/// a board that cannot, which parity alone decides.
///
/// Up to 12 cells, the number is the place of the board's entry in its section of a table file.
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
/// If the boards differ in size, or if the number of a 4x4 board does not fit a 32-bit `usize`.
pub fn rank(start: &Board, goal: &Board) -> Result<Option<usize>, SizeMismatch> {
    SizeMismatch::check(goal.size(), start.size())?;
    let (position, reachable) = Position::of(start, goal);
    let size = goal.size();
    if size.is_tabled() {
        return Ok(reachable.then(|| position.index(size)));
    }
    let number = reachable.then(|| usize::try_from(position.number(size)));
    let largest_that_fits = Shape::new(3, 4).expect("3x4 is a shape");
    number
        .transpose()
        .map_err(|_| SizeMismatch { expected: largest_that_fits, found: size.shape() })
}

/// The board that [`rank`] gives this number, or `None` from `cells! / 2` on.
pub fn unrank(index: usize, goal: &Board) -> Option<Board> {
    let number = index as u64;
    (number < reachable_boards(goal.size())).then(|| board_at(number, goal))
}

/// [`unrank`], for a number that is known to be in range.
pub(crate) fn board_at(number: u64, goal: &Board) -> Board {
    Position::numbered(goal.size().stored(), Frame::of(goal).home.into(), number).board(goal)
}

/// Where the section that serves `goal` begins among a table's entries.
#[inline]
pub(crate) fn section_start(goal: &Board) -> usize {
    usize::from(Frame::of(goal).section) * section_len(goal.size())
}

/// Where a pair's entry lies among a table's entries, and whether the goal is reachable.
///
/// An unreachable pair gets place 0. Half of all pairs are, and reading a byte that is always in the
/// cache, only to throw it away, is cheaper than a branch.
#[inline(always)]
pub(crate) fn locate(start: &Board, goal: &Board) -> (usize, bool) {
    let zeroed = |(index, reachable)| (select_unpredictable(reachable, index, 0), reachable);
    #[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
    if let Some(located) = vector::locate(start, goal) {
        return zeroed(located);
    }
    zeroed(scalar_locate(start, goal))
}

fn scalar_locate(start: &Board, goal: &Board) -> (usize, bool) {
    let (position, reachable) = Position::of(start, goal);
    (section_start(goal) + position.index(goal.size()), reachable)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Size, oracle::Random};

    /// The offset of docs/format.md, step by step, and whether the goal is reachable.
    fn as_specified(start: &[u8], goal: &[u8]) -> (usize, bool) {
        let mut boards = [start.to_vec(), goal.to_vec()];
        let blank = |board: &[u8]| board.iter().position(|&tile| tile == 0).unwrap();
        let mut turn_if = |is_needed: fn(usize) -> bool, sources: [usize; 9]| {
            if is_needed(blank(&boards[1])) {
                boards = boards.each_ref().map(|board| sources.map(|cell| board[cell]).to_vec());
            }
        };
        turn_if(|cell| cell / 3 == 0, [6, 7, 8, 3, 4, 5, 0, 1, 2]);
        turn_if(|cell| cell % 3 == 0, [2, 1, 0, 5, 4, 3, 8, 7, 6]);
        turn_if(|cell| cell / 3 < cell % 3, [0, 3, 6, 1, 4, 7, 2, 5, 8]);
        let [start, goal] = boards;
        let section = [8, 7, 4].iter().position(|&home| home == blank(&goal)).unwrap();
        let name = |tile| goal.iter().position(|other| other == tile);
        let names: Vec<_> = start.iter().filter(|&&tile| tile != 0).map(name).collect();
        let digit = |place: usize| names[place..].iter().filter(|&&n| n < names[place]).count();
        let rank = (0..8).fold(0, |rank, place| rank * (8 - place) + digit(place));
        let is_reachable = (0..8).map(digit).sum::<usize>() % 2 == 0;
        (section * 181_440 + blank(&start) * 20_160 + rank / 2, is_reachable)
    }

    #[test]
    fn the_chosen_code_and_the_scalar_code_locate_as_specified() {
        let mut random = Random(14);
        for _ in 0..5000 {
            let [start, goal] =
                [(); 2].map(|()| Board::new(Size::EIGHT_PUZZLE, &random.board(9)).unwrap());
            let (index, reachable) = as_specified(start.cells(), goal.cells());
            assert_eq!(scalar_locate(&start, &goal), (index, reachable), "{start:#} {goal:#}");
            let expected = (if reachable { index } else { 0 }, reachable);
            assert_eq!(locate(&start, &goal), expected, "{start:#} {goal:#}");
        }
    }
}
