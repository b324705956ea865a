//! A board as the table sees it: a blank cell and the Lehmer code of the other tiles.

use super::frame::Frame;
use crate::board::{Board, MAX_CELLS, Move, Size};

const FACTORIALS: [u32; MAX_CELLS + 1] = {
    let mut factorials = [1; MAX_CELLS + 1];
    let mut n = 1;
    while n <= MAX_CELLS {
        factorials[n] = factorials[n - 1] * n as u32;
        n += 1;
    }
    factorials
};

/// The entries in one section: half of all boards.
#[inline]
pub(crate) const fn section_len(size: Size) -> usize {
    FACTORIALS[size.cells()] as usize / 2
}

/// The entries that share a blank cell.
#[inline]
pub(crate) const fn entries_per_blank(size: Size) -> usize {
    FACTORIALS[size.cells() - 1] as usize / 2
}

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
    /// The digits read as a number in the factorial base.
    rank: u32,
    blank: u8,
}

impl Position {
    /// The position of `start` as seen from a goal of the same size, and whether it is reachable.
    #[inline(always)]
    pub fn of(start: &Board, goal: &Board) -> (Self, bool) {
        // A constant size unrolls the loop, which halves the time for the size that most people use.
        match goal.size() {
            Size::EIGHT_PUZZLE => Self::encode(Size::EIGHT_PUZZLE, start, goal),
            size => Self::encode(size, start, goal),
        }
    }

    #[inline(always)]
    fn encode(size: Size, start: &Board, goal: &Board) -> (Self, bool) {
        let frame = Frame::at(size, goal.blank());
        let blank = usize::from(frame.to_stored[start.blank()]);
        let mut position = Self { digits: 0, rank: 0, blank: blank as u8 };
        let mut sum = reachable_parity(size.stored(), blank, frame.home.into());
        // For each name, four bits count the smaller names that are still to come.
        let mut smaller = 0xFEDC_BA98_7654_3210_u64;
        for place in 0..size.cells() - 2 {
            let cell = frame.from_stored[place + usize::from(place >= blank)];
            let shift = 4 * u32::from(frame.names[goal.place_of(start.tile_at(cell.into()))]);
            let digit = smaller.wrapping_shr(shift) as u32 & 15;
            smaller -= 0x1111_1111_1111_1110_u64.wrapping_shl(shift);
            position.digits |= u64::from(digit) << (4 * place);
            position.rank += digit * weight(size, place);
            sum += digit;
        }
        (position, sum.is_multiple_of(2))
    }

    /// The position of an entry, which must lie within the section.
    pub fn at(stored: Size, home: usize, index: usize) -> Self {
        let per_blank = entries_per_blank(stored);
        let mut position = Self { digits: 0, rank: 0, blank: (index / per_blank) as u8 };
        let mut rest = 2 * (index % per_blank) as u32;
        for place in 0..stored.cells() - 3 {
            position.set_digit(stored, place, rest / weight(stored, place));
            rest %= weight(stored, place);
        }
        position.restore_parity(stored, home);
        position
    }

    /// Becomes the position of the next entry, for far less than [`Position::at`] costs.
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
        self.blank += u8::from(carry);
        self.restore_parity(stored, home);
    }

    /// Sets the one digit that the index leaves out, since only one of its two values is reachable.
    #[inline]
    fn restore_parity(&mut self, stored: Size, home: usize) {
        let place = stored.cells() - 3;
        let odd_digits = (self.digits & 0x1111_1111_1111_1111).count_ones();
        let wrong = (odd_digits + reachable_parity(stored, self.blank.into(), home)) % 2;
        self.set_digit(stored, place, self.digit(place) ^ wrong);
    }

    /// The place of this position's entry within its section.
    #[inline]
    pub fn index(self, size: Size) -> usize {
        usize::from(self.blank) * entries_per_blank(size) + self.rank as usize / 2
    }

    #[inline]
    pub fn is_goal(self, home: usize) -> bool {
        self.rank == 0 && usize::from(self.blank) == home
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
            stored_cells[place + usize::from(place >= self.blank.into())] =
                goal.tile_at(goal_cell.into());
        }
        Board::from_fn(size, |cell| stored_cells[usize::from(frame.to_stored[cell])])
    }

    /// The position after a move on the stored board, or `None` if the blank would leave it.
    #[inline(always)]
    pub fn step(mut self, stored: Size, step: Move) -> Option<Self> {
        let target = step.target(self.blank.into(), stored)?;
        match step {
            Move::Up => self.carry_later(stored, target),
            Move::Down => self.carry_earlier(stored, self.blank.into()),
            Move::Left | Move::Right => {}
        }
        self.blank = target as u8;
        Some(self)
    }

    /// Carries the tile at `first` past the next `cols - 1`.
    ///
    /// Of two neighbours in the list, the earlier is the larger tile exactly when it has the larger
    /// digit. When they trade places, the larger tile's digit counts the other or stops counting it.
    #[inline(always)]
    fn carry_later(&mut self, stored: Size, first: usize) {
        let mut carried = self.digit(first);
        for offset in 0..stored.cols() - 1 {
            let passed = self.digit(first + offset + 1);
            let carried_is_larger = carried > passed;
            self.set_digit(stored, first + offset, passed + u32::from(!carried_is_larger));
            carried -= u32::from(carried_is_larger);
        }
        self.set_digit(stored, first + stored.cols() - 1, carried);
    }

    /// Undoes [`Position::carry_later`].
    #[inline(always)]
    fn carry_earlier(&mut self, stored: Size, first: usize) {
        let mut carried = self.digit(first + stored.cols() - 1);
        for offset in (0..stored.cols() - 1).rev() {
            let passed = self.digit(first + offset);
            let passed_is_larger = passed > carried;
            self.set_digit(stored, first + offset + 1, passed - u32::from(passed_is_larger));
            carried += u32::from(!passed_is_larger);
        }
        self.set_digit(stored, first, carried);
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

/// What one unit of a digit adds to the rank.
#[inline(always)]
const fn weight(size: Size, place: usize) -> u32 {
    FACTORIALS[size.cells() - 2 - place]
}
