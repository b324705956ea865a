//! A board as the table sees it: a blank cell and the Lehmer code of the other tiles.

use core::hint::select_unpredictable;

use super::{
    carry::{Carry, Way},
    frame::Frame,
    weights::{boards_per_blank, entries_per_blank, full_weight, weight},
};
use crate::board::{Board, MAX_CELLS, Size};

/// The parity that a reachable board's digits add up to.
///
/// A vertical move carries a tile past `cols - 1` others, so it changes the parity only when `cols`
/// is even. A sideways move changes no digit.
#[inline]
pub(crate) const fn reachable_parity(stored: Size, blank: usize, home: usize) -> u32 {
    let cols = stored.cols();
    if cols % 2 == 1 { 0 } else { (blank / cols + home / cols) as u32 % 2 }
}

/// A board after the goal's symmetry and renaming. Moves act on the code, with no board in between.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// The Lehmer digits, four bits each, the first one lowest.
    digits: u64,
    /// The digits read as a number in the factorial base, modulo 2^32.
    rank: u32,
    blank: u32,
}

impl Position {
    /// The position of `start` as seen from a goal of the same size, and whether it is reachable.
    #[inline(always)]
    pub fn of(start: &Board, goal: &Board) -> (Self, bool) {
        goal.size().specialise(
            #[inline(always)]
            |size| Self::encode(size, start, goal),
        )
    }

    #[inline(always)]
    fn encode(size: Size, start: &Board, goal: &Board) -> (Self, bool) {
        let frame = Frame::at(size, goal.blank());
        let blank = usize::from(frame.to_stored[start.blank()]);
        let mut position = Self { digits: 0, rank: 0, blank: blank as u32 };
        let mut sum = reachable_parity(size.stored(), blank, frame.home.into());
        // For each name, four bits count the smaller names that are still to come.
        let mut smaller = 0xFEDC_BA98_7654_3210_u64;
        for place in 0..size.cells() - 2 {
            let cell = frame.from_stored[place + usize::from(place >= blank)];
            let shift = 4 * u32::from(frame.names[goal.place_of(start.tile_at(cell.into()))]);
            let digit = smaller.wrapping_shr(shift) as u32 & 15;
            smaller -= 0x1111_1111_1111_1110_u64.wrapping_shl(shift);
            position.digits |= u64::from(digit) << (4 * place);
            position.rank = position.rank.wrapping_add(digit.wrapping_mul(weight(size, place)));
            sum += digit;
        }
        (position, sum.is_multiple_of(2))
    }

    /// The position of an entry, which must lie within the section.
    #[cfg(feature = "std")]
    pub fn at(stored: Size, home: usize, index: usize) -> Self {
        Self::numbered(stored, home, index as u64)
    }

    /// The position that has this [`Position::number`].
    pub fn numbered(stored: Size, home: usize, number: u64) -> Self {
        let per_blank = boards_per_blank(stored);
        let mut position = Self { digits: 0, rank: 0, blank: (number / per_blank) as u32 };
        let mut rest = 2 * (number % per_blank);
        for place in 0..stored.cells() - 3 {
            position.set_digit(stored, place, (rest / full_weight(stored, place)) as u32);
            rest %= full_weight(stored, place);
        }
        position.restore_parity(stored, home);
        position
    }

    /// Becomes the position of the next entry, for far less than [`Position::at`] costs.
    #[cfg(feature = "std")]
    #[inline]
    pub fn advance(&mut self, stored: Size, home: usize) {
        let tiles = stored.cells() - 1;
        let mut carry = true;
        for place in (0..tiles - 2).rev() {
            let digit = self.digit(place) + 1;
            carry = digit as usize == tiles - place;
            self.set_digit(stored, place, if carry { 0 } else { digit });
            if !carry {
                break;
            }
        }
        self.blank += u32::from(carry);
        self.restore_parity(stored, home);
    }

    /// Sets the one digit that the index leaves out, since only one of its two values is reachable.
    #[inline]
    fn restore_parity(&mut self, stored: Size, home: usize) {
        let place = stored.cells() - 3;
        let odd_digits = (self.digits & 0x1111_1111_1111_1111).count_ones();
        let wrong = (odd_digits + reachable_parity(stored, self.blank as usize, home)) % 2;
        self.set_digit(stored, place, self.digit(place) ^ wrong);
    }

    /// The place of this position's entry within its section.
    #[inline]
    pub fn index(self, size: Size) -> usize {
        self.blank as usize * entries_per_blank(size) + self.rank as usize / 2
    }

    /// The same as [`Position::index`], but slower, and right for 4x4 too.
    pub fn number(self, size: Size) -> u64 {
        let worth = |place| u64::from(self.digit(place)) * full_weight(size, place);
        let rank: u64 = (0..size.cells() - 2).map(worth).sum();
        u64::from(self.blank) * boards_per_blank(size) + rank / 2
    }

    #[inline]
    pub fn is_goal(self, home: usize) -> bool {
        self.rank == 0 && self.blank as usize == home
    }

    /// The board that this position stands for, as seen from `goal`.
    pub fn board(self, goal: &Board) -> Board {
        let (frame, size) = (Frame::of(goal), goal.size());
        let mut stored_cells = [0; MAX_CELLS];
        // The names not yet given out, in rising order, four bits each.
        let mut unused = 0xFEDC_BA98_7654_3210_u64;
        for place in 0..size.cells() - 1 {
            let shift = 4 * self.digit(place);
            let name = (unused >> shift & 15) as usize;
            let before = (1 << shift) - 1;
            unused = unused & before | unused >> 4 & !before;
            let goal_cell = frame.from_stored[name + usize::from(name >= frame.home.into())];
            stored_cells[place + usize::from(place >= self.blank as usize)] =
                goal.tile_at(goal_cell.into());
        }
        Board::from_fn(size, |cell| stored_cells[usize::from(frame.to_stored[cell])])
    }

    /// The position after each move on the stored board, in the order of `Move`. A move that would
    /// leave the board leaves the position as it is. Nothing here branches.
    #[inline(always)]
    pub fn neighbours(self, stored: Size) -> [Self; 4] {
        let (blank, cols) = (self.blank as usize, stored.cols());
        let first_column = ((1_u32 << stored.cells()) - 1) / ((1 << cols) - 1);
        let (has_left, has_right) =
            (first_column >> blank & 1 == 0, first_column << (cols - 1) >> blank & 1 == 0);
        let (has_up, has_down) = (blank >= cols, blank + cols < stored.cells());

        let up = self.carry_tile(stored, blank.saturating_sub(cols), Way::Later);
        let down = self.carry_tile(stored, blank.min(stored.cells() - cols - 1), Way::Earlier);
        [
            Self::select(has_up, Self { blank: self.blank.wrapping_sub(cols as u32), ..up }, self),
            Self::select(has_down, Self { blank: self.blank + cols as u32, ..down }, self),
            Self { blank: self.blank - u32::from(has_left), ..self },
            Self { blank: self.blank + u32::from(has_right), ..self },
        ]
    }

    /// Picks field by field, which keeps both positions in registers.
    #[inline(always)]
    pub fn select(condition: bool, yes: Self, no: Self) -> Self {
        Self {
            digits: select_unpredictable(condition, yes.digits, no.digits),
            rank: select_unpredictable(condition, yes.rank, no.rank),
            blank: select_unpredictable(condition, yes.blank, no.blank),
        }
    }

    /// Carries a tile across the places from `first` on.
    #[inline(always)]
    fn carry_tile(self, stored: Size, first: usize, way: Way) -> Self {
        let Carry { flips, gain } = Carry::of(stored, way, first, self.digits >> (4 * first));
        Self {
            digits: self.digits ^ u64::from(flips) << (4 * first),
            rank: self.rank.wrapping_add(gain),
            ..self
        }
    }

    #[inline(always)]
    fn digit(self, place: usize) -> u32 {
        (self.digits >> (4 * place)) as u32 & 15
    }

    #[inline(always)]
    fn set_digit(&mut self, size: Size, place: usize, digit: u32) {
        let old = self.digit(place);
        self.digits ^= u64::from(old ^ digit) << (4 * place);
        self.rank =
            self.rank.wrapping_add(digit.wrapping_sub(old).wrapping_mul(weight(size, place)));
    }
}
